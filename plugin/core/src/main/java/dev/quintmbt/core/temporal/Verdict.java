package dev.quintmbt.core.temporal;

import dev.quintmbt.core.transition.CheckFailure;

/** The result of checking a temporal property. */
public sealed interface Verdict {
    record Holds() implements Verdict {}

    record Violated(Counterexample counterexample) implements Verdict {}

    /** No behaviour satisfies the fairness conditions that the property assumes. */
    record Vacuous() implements Verdict {}

    /** The property cannot be evaluated at the end of {@code path}. */
    record EvaluationFailed(CheckFailure.EvaluationError error, Counterexample path) implements Verdict {}

    /** No counterexample was found, but one may exist. */
    record Inconclusive(Limit limit) implements Verdict {}

    /** What ended an inconclusive check. */
    enum Limit {
        /** The search did not visit every state. */
        SEARCH,
        /** The budget for evaluating the property in each state and step. */
        EVALUATION_COST,
        /** The property needs the elements of a set that is too large to list. */
        VALUE_SIZE,
        /** The size of the automaton, or of its product with the state graph. */
        PRODUCT_SIZE
    }
}
