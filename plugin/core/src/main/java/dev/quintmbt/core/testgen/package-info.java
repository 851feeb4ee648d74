/** Directed test generation: coverage-guided and beam search find paths, and greedy set cover selects the suite. */
@NullMarked
package dev.quintmbt.core.testgen;

import org.jspecify.annotations.NullMarked;
