/** Traces, and the Informal Trace Format (ITF) in which they are stored. */
@NullMarked
package dev.quintmbt.core.trace;

import org.jspecify.annotations.NullMarked;
