/** Quint's values: immutable, totally ordered, and equal whatever their representation. */
@NullMarked
package dev.quintmbt.core.value;

import org.jspecify.annotations.NullMarked;
