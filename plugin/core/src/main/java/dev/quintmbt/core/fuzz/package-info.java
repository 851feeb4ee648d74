/** Generates traces and concurrent scenarios inside a test, by coverage-guided swarm testing of a model. */
@NullMarked
package dev.quintmbt.core.fuzz;

import org.jspecify.annotations.NullMarked;
