/** Collects a spec's traces into its test suite, with the coverage data of each. */
@NullMarked
package dev.quintmbt.pipeline.suite;

import org.jspecify.annotations.NullMarked;
