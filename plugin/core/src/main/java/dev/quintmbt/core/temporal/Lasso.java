package dev.quintmbt.core.temporal;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An infinite behaviour in a state graph.
 *
 * @param states the last equals the one at {@code loopIndex}, which is a lower index
 */
record Lasso(List<Integer> states, int loopIndex) {
    /** Bounds the number of steps that shrinking evaluates, which is quadratic in the length. */
    private static final int MAX_EVALUATED_STEPS = 2_000_000;

    /** Removes the stuttering steps and detours that {@code formula}, which this lasso satisfies, does not need. */
    Lasso shrink(Formula formula, StateGraph graph) {
        Lasso best = this;
        long evaluatedSteps = 0;
        for (int end = states.size() - 1; end > 0 && evaluatedSteps < MAX_EVALUATED_STEPS; end--) {
            // A detour lies entirely in the prefix or in the loop, and leaves a step in the loop.
            int lowerBound = end <= best.loopIndex ? 0 : best.loopIndex;
            int start = lowerBound + best.states.subList(lowerBound, end + 1).indexOf(best.states.get(end));
            evaluatedSteps += (end - lowerBound) / 64;
            for (int from : new int[] {start, end - 1}) {
                boolean isWholeLoop = from == best.loopIndex && end == best.states.size() - 1;
                if (from < end && !isWholeLoop && best.states.get(from).equals(best.states.get(end))) {
                    Lasso candidate = best.withoutSteps(from, end);
                    evaluatedSteps += candidate.states.size();
                    if (candidate
                            .evaluate(formula, candidate.listValuations(graph))
                            .get(0)) {
                        best = candidate;
                        end = from + 1;
                        break;
                    }
                }
            }
        }
        return best.rotateLoop();
    }

    private Lasso withoutSteps(int start, int end) {
        List<Integer> remaining = new ArrayList<>(states);
        remaining.subList(start, end).clear();
        return new Lasso(remaining, end <= loopIndex ? loopIndex - (end - start) : loopIndex);
    }

    /** Starts the loop as early as possible, which leaves the behaviour unchanged. */
    private Lasso rotateLoop() {
        int shift = 0;
        while (shift < loopIndex && states.get(loopIndex - shift - 1).equals(states.get(states.size() - shift - 2))) {
            shift++;
        }
        return new Lasso(states.subList(0, states.size() - shift), loopIndex - shift);
    }

    private List<BitSet> listValuations(StateGraph graph) {
        return IntStream.range(1, states.size())
                .mapToObj(i -> graph.getValuation(states.get(i - 1), states.get(i)))
                .toList();
    }

    /** Returns the steps from which {@code formula} holds. */
    private BitSet evaluate(Formula formula, List<BitSet> valuations) {
        int length = valuations.size();
        BitSet result = new BitSet();
        List<BitSet> operands = formula.getChildren().stream()
                .map(child -> evaluate(child, valuations))
                .toList();
        switch (formula) {
            case Formula.Literal literal -> {
                for (int i = 0; i < length; i++) {
                    result.set(i, literal.evaluate(valuations.get(i)::get));
                }
            }
            case Formula.And _, Formula.NegatedPair _ -> {
                result.set(0, length);
                operands.forEach(result::and);
            }
            case Formula.Or _ -> operands.forEach(result::or);
            case Formula.Always _ -> {
                int start = operands.getFirst().previousClearBit(length - 1) + 1;
                result.set(start, length, start <= loopIndex);
            }
            case Formula.Eventually _ -> {
                int end = operands.getFirst().length();
                result.set(0, end > loopIndex ? length : end);
            }
            case Formula.StreettPair _ ->
                result.set(
                        0,
                        length,
                        operands.get(0).length() <= loopIndex || operands.get(1).length() > loopIndex);
        }
        return result;
    }
}
