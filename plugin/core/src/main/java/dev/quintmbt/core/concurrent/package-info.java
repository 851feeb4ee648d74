/** Runs tasks on all cores and returns their results in submission order, so that output is deterministic. */
@NullMarked
package dev.quintmbt.core.concurrent;

import org.jspecify.annotations.NullMarked;
