/** The Maven-independent implementation of the goals, with the shared project layout, log and plugin version. */
@NullMarked
package dev.quintmbt.pipeline;

import org.jspecify.annotations.NullMarked;
