/** Seeded random simulation and {@code run} tests, behind the interface that both backends implement. */
@NullMarked
package dev.quintmbt.core.simulation;

import org.jspecify.annotations.NullMarked;
