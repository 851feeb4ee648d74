package dev.quintmbt.pipeline.oracle;

import java.util.EnumSet;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/**
 * A generated state machine, and the reference results for it.
 *
 * @param name the main module in {@code text}
 * @param violationDepth the step count of a shortest counterexample; empty if the invariant holds
 * @param executed the constructs that the reference interpretation evaluated
 */
record Machine(
        String name,
        String text,
        Expression invariant,
        ReferenceGraph graph,
        OptionalInt violationDepth,
        Set<Construct> executed) {
    static final String INVARIANT_NAME = "inv";

    boolean satisfiesInvariant(Map<String, Object> state) {
        return invariant.evaluateBoolean(new Environment(state, EnumSet.noneOf(Construct.class)));
    }

    @Override
    public String toString() {
        return name;
    }
}
