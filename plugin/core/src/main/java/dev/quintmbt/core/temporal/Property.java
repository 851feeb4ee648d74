package dev.quintmbt.core.temporal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A temporal property, split into the conjuncts that one state or step decides, and the rest.
 *
 * @param isExpectedViolation whether the property must not hold
 * @param initial holds in every initial state; propositional, as are the next three
 * @param initialStep holds on every step from an initial state, including a stuttering step
 * @param invariant holds in every state
 * @param stepInvariant holds on every step, including stuttering steps
 * @param liveness the conjuncts that need the state graph
 */
record Property(
        String name,
        boolean isExpectedViolation,
        Formula initial,
        Formula initialStep,
        Formula invariant,
        Formula stepInvariant,
        Formula liveness) {

    static Property of(String name, boolean isExpectedViolation, Formula formula, Atoms atoms) {
        List<Formula> initial = new ArrayList<>();
        List<Formula> initialStep = new ArrayList<>();
        List<Formula> invariant = new ArrayList<>();
        List<Formula> stepInvariant = new ArrayList<>();
        List<Formula> liveness = new ArrayList<>();
        for (Formula conjunct : formula.listConjuncts()) {
            if (conjunct instanceof Formula.Always(Formula operand) && operand.isPropositional()) {
                (atoms.hasStepAtom(operand) ? stepInvariant : invariant).add(operand);
            } else if (conjunct.isPropositional()) {
                (atoms.hasStepAtom(conjunct) ? initialStep : initial).add(conjunct);
            } else {
                liveness.add(conjunct);
            }
        }
        return new Property(
                name,
                isExpectedViolation,
                Formula.and(initial),
                Formula.and(initialStep),
                Formula.and(invariant),
                Formula.and(stepInvariant),
                Formula.and(liveness));
    }

    boolean needsGraph() {
        return !liveness.listConjuncts().isEmpty();
    }

    boolean hasSafetyPart() {
        return !Formula.and(List.of(initial, initialStep, invariant, stepInvariant))
                .equals(Formula.And.TRUE);
    }

    /** Returns the conjunctions of fairness conditions under which parts of this property are claimed. */
    Set<Formula> listFairnessAssumptions() {
        Set<Formula> assumptions = new LinkedHashSet<>();
        collectAssumptions(liveness.negate(), Formula.And.TRUE, assumptions);
        return assumptions;
    }

    private static void collectAssumptions(Formula negation, Formula outerAssumption, Set<Formula> assumptions) {
        Map<Boolean, List<Formula>> byFairness =
                negation.listConjuncts().stream().collect(Collectors.partitioningBy(Property::isFairness));
        Formula assumption = Formula.and(outerAssumption, Formula.and(requireNonNull(byFairness.get(true))));
        if (!assumption.equals(Formula.And.TRUE)) {
            assumptions.add(assumption);
        }
        for (Formula conjunct : requireNonNull(byFairness.get(false))) {
            if (conjunct instanceof Formula.Or or) {
                or.operands().forEach(operand -> collectAssumptions(operand, assumption, assumptions));
            }
        }
    }

    private static boolean isFairness(Formula formula) {
        return switch (formula) {
            case Formula.StreettPair pair -> pair.isFairness();
            case Formula.And _, Formula.Or _ ->
                !formula.getChildren().isEmpty()
                        && formula.getChildren().stream().allMatch(Property::isFairness);
            default -> false;
        };
    }
}
