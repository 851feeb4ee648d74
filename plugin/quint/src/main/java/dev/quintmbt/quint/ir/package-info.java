/** Quint's typed IR as the bridge returns it, and its canonical text for hashing. */
@NullMarked
package dev.quintmbt.quint.ir;

import org.jspecify.annotations.NullMarked;
