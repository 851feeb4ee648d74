/** Checks observed calls against a model by subset construction: it tracks the set of states that they allow. */
@NullMarked
package dev.quintmbt.core.conformance;

import org.jspecify.annotations.NullMarked;
