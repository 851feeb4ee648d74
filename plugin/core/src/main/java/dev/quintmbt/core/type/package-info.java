/** Quint's types, and first-order unification of them. */
@NullMarked
package dev.quintmbt.core.type;

import org.jspecify.annotations.NullMarked;
