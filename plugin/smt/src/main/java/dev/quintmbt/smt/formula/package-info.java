/** Quantifier-free formulas over integers and booleans. */
@NullMarked
package dev.quintmbt.smt.formula;

import org.jspecify.annotations.NullMarked;
