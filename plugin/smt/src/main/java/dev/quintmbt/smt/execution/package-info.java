/** Symbolic execution of terms and actions. */
@NullMarked
package dev.quintmbt.smt.execution;

import org.jspecify.annotations.NullMarked;
