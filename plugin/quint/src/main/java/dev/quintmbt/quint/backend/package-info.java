/** The {@code typescript} backend: Quint's own evaluator, whose traces the engine cross-validates. */
@NullMarked
package dev.quintmbt.quint.backend;

import org.jspecify.annotations.NullMarked;
