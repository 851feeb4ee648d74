/** One entry point for each goal that loads specs. */
@NullMarked
package dev.quintmbt.pipeline.goal;

import org.jspecify.annotations.NullMarked;
