package dev.quintmbt.smt.solver;

import dev.quintmbt.smt.formula.Assignment;

/** The solver's answer to a query. */
public sealed interface Answer {
    record Satisfiable(Assignment model) implements Answer {}

    record Unsatisfiable() implements Answer {}

    /** A limit was reached, or the solver is incomplete for the query. */
    record Unknown() implements Answer {}
}
