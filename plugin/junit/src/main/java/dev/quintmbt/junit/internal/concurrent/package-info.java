/** Records concurrent histories, schedules scenarios, and reports races. Not part of the API. */
@NullMarked
package dev.quintmbt.junit.internal.concurrent;

import org.jspecify.annotations.NullMarked;
