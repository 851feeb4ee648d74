/** The engine, and the error and string utilities that all its packages share. */
@NullMarked
package dev.quintmbt.core;

import org.jspecify.annotations.NullMarked;
