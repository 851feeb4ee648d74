/** Bounded model checking, induction and test generation. */
@NullMarked
package dev.quintmbt.smt.check;

import org.jspecify.annotations.NullMarked;
