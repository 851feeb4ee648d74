/** Checks concurrent histories by Wing and Gong's search, with Lowe's memoisation. */
@NullMarked
package dev.quintmbt.core.linearizability;

import org.jspecify.annotations.NullMarked;
