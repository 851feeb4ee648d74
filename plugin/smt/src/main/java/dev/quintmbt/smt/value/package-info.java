/** Symbolic Quint values, and the operations on them. */
@NullMarked
package dev.quintmbt.smt.value;

import org.jspecify.annotations.NullMarked;
