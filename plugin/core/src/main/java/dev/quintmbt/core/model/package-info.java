/** The immutable {@link dev.quintmbt.core.model.Model}: variables, transition system, invariants and tests. */
@NullMarked
package dev.quintmbt.core.model;

import org.jspecify.annotations.NullMarked;
