/** A tree-walking evaluator. Terms compile to nodes, and actions enumerate their choices by backtracking. */
@NullMarked
package dev.quintmbt.core.eval;

import org.jspecify.annotations.NullMarked;
