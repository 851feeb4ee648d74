/** Shrinks a failing trace by delta debugging over its steps, then minimises its arguments. */
@NullMarked
package dev.quintmbt.core.shrink;

import org.jspecify.annotations.NullMarked;
