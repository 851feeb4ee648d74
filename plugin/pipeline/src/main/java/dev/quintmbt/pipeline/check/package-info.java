/** Checks one spec: tests, sampling, search, pinned traces and vacuity. */
@NullMarked
package dev.quintmbt.pipeline.check;

import org.jspecify.annotations.NullMarked;
