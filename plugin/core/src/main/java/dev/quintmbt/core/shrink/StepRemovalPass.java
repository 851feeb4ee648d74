package dev.quintmbt.core.shrink;

import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.IntValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Delta debugging over the steps of a failing trace. The remaining steps keep their choices where possible. */
final class StepRemovalPass {
    private static final int MAX_LENGTH_FOR_PAIR_REMOVAL = 24;
    private static final int MAX_LENGTH_FOR_REORDERING = 13;
    private static final int MAX_REPLACED_RANGE_LENGTH = 4;

    private final TransitionReplayer replayer;
    private final TraceRebuilder rebuilder;
    private final ShrinkState shrinkState;

    StepRemovalPass(TransitionReplayer replayer, TraceRebuilder rebuilder, ShrinkState shrinkState) {
        this.replayer = replayer;
        this.rebuilder = rebuilder;
        this.shrinkState = shrinkState;
    }

    void run() {
        do {
            removeRanges();
        } while (removeStepAndDecrementIds() || removeStepPair());
    }

    /** If a spec allocates sequential ids, removing an allocating step decrements all later ids. */
    private boolean removeStepAndDecrementIds() {
        List<Transition> best = shrinkState.getBest();
        for (int removedIndex = 1; removedIndex < best.size() - 1 && !shrinkState.isExhausted(); removedIndex++) {
            List<Transition> suffix = best.subList(removedIndex + 1, best.size());
            for (Step.Choice threshold : findIntegerNondets(suffix)) {
                if (tryIfSameLastPath(best.subList(0, removedIndex), decrementNondets(suffix, threshold))) {
                    return true;
                }
            }
        }
        return false;
    }

    private List<Step.Choice> findIntegerNondets(List<Transition> transitions) {
        return transitions.stream()
                .flatMap(transition -> replayer.getConverter().extractNondetChoices(transition).stream())
                .filter(nondet -> nondet.value() instanceof IntValue)
                .distinct()
                .toList();
    }

    /** Decrements each integer nondet that has the name of {@code threshold} and at least its value. */
    private List<Transition> decrementNondets(List<Transition> transitions, Step.Choice threshold) {
        return rebuilder.replaceNondetValues(
                transitions,
                choice -> threshold.name().equals(replayer.getConverter().getNondetName(choice))
                                && choice.value() instanceof IntValue number
                                && number.compareTo(threshold.value()) >= 0
                        ? number.minus(IntValue.of(1))
                        : choice.value());
    }

    /** Removes two non-adjacent steps. If one undoes the other, neither can be removed alone. */
    private boolean removeStepPair() {
        List<Transition> best = shrinkState.getBest();
        for (int first = 1; best.size() <= MAX_LENGTH_FOR_PAIR_REMOVAL && first < best.size() - 1; first++) {
            for (int second = first + 2; second < best.size() - 1 && !shrinkState.isExhausted(); second++) {
                List<Transition> suffix = new ArrayList<>(best.subList(first + 1, best.size()));
                suffix.remove(second - first - 1);
                if (tryIfSameLastPath(best.subList(0, first), suffix)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Removes one step and moves another, which may substitute for it at a different index. */
    boolean removeStepAndReorder() {
        List<Transition> best = shrinkState.getBest();
        int last = best.size() - 1;
        for (int removedIndex = 1; best.size() <= MAX_LENGTH_FOR_REORDERING && removedIndex < last; removedIndex++) {
            for (int from = 1; from < last - 1; from++) {
                for (int to = 1; to < last - 1 && !shrinkState.isExhausted(); to++) {
                    List<Transition> transitions = new ArrayList<>(best);
                    transitions.remove(removedIndex);
                    transitions.add(to, transitions.remove(from));
                    int prefixLength = Math.min(removedIndex, Math.min(from, to));
                    if (tryIfSameLastPath(
                            transitions.subList(0, prefixLength), transitions.subList(prefixLength, last))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** Replaces a range of steps with a single step, such as an explicit failure instead of a timeout. */
    boolean replaceRangeWithStep(SuccessorCache successorCache, BooleanSupplier shouldStop) {
        List<Transition> best = shrinkState.getBest();
        for (int size = MAX_REPLACED_RANGE_LENGTH; best.size() <= MAX_LENGTH_FOR_REORDERING && size >= 2; size--) {
            for (int start = 1; start + size < best.size() && !shouldStop.getAsBoolean(); start++) {
                for (Transition replacement : successorCache.findTransitionsToDistinctStates(
                        best.get(start - 1).state())) {
                    List<Transition> prefix = new ArrayList<>(best.subList(0, start));
                    prefix.add(replacement);
                    if (tryIfSameLastPath(prefix, best.subList(start + size, best.size()))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /**
     * Runs the candidate only if its last step has the control-flow path of the failing step, to limit oracle calls.
     */
    private boolean tryIfSameLastPath(List<Transition> prefix, List<Transition> suffix) {
        List<Transition> candidate = rebuilder.replaySuffix(prefix, suffix);
        return rebuilder.computeLastPathHash(candidate) == rebuilder.computeLastPathHash(shrinkState.getBest())
                && shrinkState.tryCandidate(candidate);
    }

    private void removeRanges() {
        boolean shrunk = true;
        while (shrunk) {
            shrunk = false;
            for (int size = Math.max(1, shrinkState.getBest().size() / 2);
                    size >= 1;
                    size = size > 3 ? size / 2 : size - 1) {
                for (int start = 1; start + size < shrinkState.getBest().size() && !shrinkState.isExhausted(); ) {
                    List<Transition> best = shrinkState.getBest();
                    boolean fails = shrinkState.tryCandidate(
                            rebuilder.replaySuffix(best.subList(0, start), best.subList(start + size, best.size())));
                    shrunk |= fails;
                    start += fails ? 0 : size > 3 ? size : 1;
                }
            }
        }
    }
}
