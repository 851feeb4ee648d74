package dev.quintmbt.core.transition;

import dev.quintmbt.core.eval.Condition;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.TermCompiler;
import dev.quintmbt.core.model.Model;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A model's invariants and observations, compiled. */
public final class PropertyCheck {
    private final Model model;
    private final Condition[] invariants;
    private final Condition[] observations;
    private final int cost;

    public PropertyCheck(Model model, TermCompiler compiler) {
        this.model = model;
        this.invariants = compileConditions(model.requireStateMachine().invariants(), compiler);
        this.observations = compileConditions(model.requireStateMachine().observations(), compiler);
        this.cost = 5 * (invariants.length + observations.length);
    }

    private static Condition[] compileConditions(List<Model.NamedTerm> namedTerms, TermCompiler compiler) {
        return namedTerms.stream()
                .map(namedTerm -> compiler.compileCondition(namedTerm.term()))
                .toArray(Condition[]::new);
    }

    public boolean isEmpty() {
        return cost == 0;
    }

    /**
     * Checks the current state of {@code frame}. Returns null if no property fails.
     *
     * @param observed receives the indexes of the observations that hold
     */
    public @Nullable CheckFailure checkState(Frame frame, BitSet observed) {
        try {
            return evaluateProperties(frame, observed);
        } catch (EvaluationException e) {
            return CheckFailure.EvaluationError.of(e, model);
        }
    }

    /** Returns the names of all invariants that are false in the current state of {@code frame}. */
    public List<String> listViolatedInvariants(Frame frame) {
        List<String> names = new ArrayList<>();
        for (int i = 0; i < invariants.length; i++) {
            try {
                if (!frame.evaluatePredicate(invariants[i])) {
                    names.add(model.requireStateMachine().invariants().get(i).name());
                }
            } catch (EvaluationException _) {
                // An invariant may be undefined in a state that violates an earlier one.
            }
        }
        return names;
    }

    /** Like {@link #checkState}, but throws an {@link EvaluationException} instead of returning it as a failure. */
    public CheckFailure.@Nullable InvariantViolation evaluateProperties(Frame frame, BitSet observed) {
        frame.addCost(cost);
        for (int i = 0; i < invariants.length; i++) {
            if (!frame.evaluatePredicate(invariants[i])) {
                return new CheckFailure.InvariantViolation(
                        model.requireStateMachine().invariants().get(i).name());
            }
        }
        for (int i = 0; i < observations.length; i++) {
            if (frame.evaluatePredicate(observations[i])) {
                observed.set(i);
            }
        }
        return null;
    }
}
