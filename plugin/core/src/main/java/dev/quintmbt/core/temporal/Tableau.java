package dev.quintmbt.core.temporal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A transition-based Streett automaton for a formula, built on demand for the valuations that occur in a graph. A state
 * is the set of subformulas that must hold from the current step on. An accepted cycle has a response for each of its
 * requests, which are the postponed {@code eventually} formulas and the requests of the state's Streett pairs.
 */
final class Tableau {
    static final int INITIAL_STATE = 0;
    private static final long MAX_COMPARISONS = 200_000_000;

    private final List<BitSet> valuations;
    private final List<Formula> formulas = new ArrayList<>();
    private final Map<Formula, Integer> formulaIndexes = new HashMap<>();
    private final List<BitSet> states = new ArrayList<>();
    private final Map<BitSet, Integer> stateIndexes = new HashMap<>();
    private final List<Transition @Nullable [][]> transitionsByState = new ArrayList<>();
    private final List<Transition> transitions = new ArrayList<>();
    private long comparisonCount;

    /** {@code requests} and {@code responses} are sets of subformula indexes. */
    record Transition(int index, int target, BitSet requests, BitSet responses) {}

    /** Thrown when the automaton or its product is too large to build. */
    static final class SizeLimitException extends RuntimeException {
        SizeLimitException() {
            super("The automaton exceeds its size limit", null, false, false);
        }
    }

    Tableau(Formula formula, List<BitSet> valuations) {
        this.valuations = valuations;
        BitSet initial = new BitSet();
        formula.listConjuncts().forEach(conjunct -> initial.set(addFormula(conjunct)));
        addState(initial);
    }

    private int addFormula(Formula formula) {
        formula.getChildren().forEach(this::addFormula);
        return formulaIndexes.computeIfAbsent(formula, _ -> {
            formulas.add(formula);
            return formulas.size() - 1;
        });
    }

    private int addState(BitSet state) {
        return stateIndexes.computeIfAbsent(state, _ -> {
            states.add(state);
            transitionsByState.add(new Transition[valuations.size()][]);
            comparisonCount += valuations.size();
            return states.size() - 1;
        });
    }

    Transition getTransition(int index) {
        return transitions.get(index);
    }

    /** Returns the transitions from {@code state} on an edge with the valuation at index {@code label}. */
    Transition[] getTransitions(int state, int label) {
        Transition[][] byLabel = requireNonNull(transitionsByState.get(state));
        if (byLabel[label] == null) {
            byLabel[label] = computeTransitions(states.get(state), valuations.get(label));
        }
        return byLabel[label];
    }

    private Transition[] computeTransitions(BitSet state, BitSet valuation) {
        List<BitSet> expansions =
                expandAll(state.stream().mapToObj(formulas::get).toList(), valuation);
        Transition[] result = new Transition[expansions.size()];
        for (int i = 0; i < result.length; i++) {
            BitSet expansion = expansions.get(i);
            BitSet target = expansion.get(0, formulas.size());
            BitSet requests = expansion.get(formulas.size(), 2 * formulas.size());
            BitSet responses = new BitSet();
            for (int index = 0; index < formulas.size(); index++) {
                if (formulas.get(index) instanceof Formula.Eventually) {
                    responses.set(index, !requests.get(index));
                } else if (target.get(index) && formulas.get(index) instanceof Formula.StreettPair pair) {
                    requests.set(index, pair.request().evaluate(valuation::get));
                    responses.set(index, pair.response().evaluate(valuation::get));
                }
            }
            comparisonCount += formulas.size();
            result[i] = new Transition(transitions.size(), addState(target), requests, responses);
            transitions.add(result[i]);
        }
        return result;
    }

    /**
     * Returns the minimal alternatives that satisfy {@code formula} on a step with {@code valuation}. In each, bit i
     * requires subformula i from the next step on, and bit {@code formulas.size() + i} marks it as postponed.
     */
    private List<BitSet> expand(Formula formula, BitSet valuation) {
        List<BitSet> alternatives = new ArrayList<>();
        switch (formula) {
            case Formula.Literal literal -> {
                if (literal.evaluate(valuation::get)) {
                    alternatives.add(new BitSet());
                }
            }
            case Formula.And _, Formula.NegatedPair _ ->
                alternatives.addAll(expandAll(formula.getChildren(), valuation));
            case Formula.Or or ->
                or.operands()
                        .forEach(operand -> expand(operand, valuation).forEach(each -> addMinimal(alternatives, each)));
            case Formula.Always always ->
                alternatives.addAll(combine(expand(always.operand(), valuation), List.of(defer(formula, false))));
            case Formula.Eventually eventually -> {
                alternatives.addAll(expand(eventually.operand(), valuation));
                addMinimal(alternatives, defer(formula, true));
            }
            case Formula.StreettPair _ -> alternatives.add(defer(formula, false));
        }
        return alternatives;
    }

    private List<BitSet> expandAll(List<Formula> conjuncts, BitSet valuation) {
        List<BitSet> alternatives = List.of(new BitSet());
        for (Formula conjunct : conjuncts) {
            alternatives = combine(alternatives, expand(conjunct, valuation));
        }
        return alternatives;
    }

    private BitSet defer(Formula formula, boolean isPostponed) {
        int index = requireNonNull(formulaIndexes.get(formula));
        BitSet alternative = new BitSet();
        alternative.set(index);
        alternative.set(formulas.size() + index, isPostponed);
        return alternative;
    }

    private List<BitSet> combine(List<BitSet> first, List<BitSet> second) {
        List<BitSet> unions = new ArrayList<>();
        for (BitSet left : first) {
            for (BitSet right : second) {
                BitSet union = (BitSet) left.clone();
                union.or(right);
                addMinimal(unions, union);
            }
        }
        return unions;
    }

    private void addMinimal(List<BitSet> alternatives, BitSet candidate) {
        comparisonCount += 1 + 2L * alternatives.size();
        if (comparisonCount > MAX_COMPARISONS) {
            throw new SizeLimitException();
        }
        if (alternatives.stream().noneMatch(alternative -> isSubset(alternative, candidate))) {
            alternatives.removeIf(alternative -> isSubset(candidate, alternative));
            alternatives.add(candidate);
        }
    }

    private static boolean isSubset(BitSet subset, BitSet superset) {
        for (int bit = subset.nextSetBit(0); bit >= 0; bit = subset.nextSetBit(bit + 1)) {
            if (!superset.get(bit)) {
                return false;
            }
        }
        return true;
    }
}
