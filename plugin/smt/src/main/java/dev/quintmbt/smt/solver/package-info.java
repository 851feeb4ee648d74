/** The SMT solver's child process, its queries and canonical models. */
@NullMarked
package dev.quintmbt.smt.solver;

import org.jspecify.annotations.NullMarked;
