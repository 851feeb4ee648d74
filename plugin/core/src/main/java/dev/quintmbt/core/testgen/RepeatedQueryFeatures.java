package dev.quintmbt.core.testgen;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Extracts features of calls that repeat an earlier call but have a different output. These expose caching bugs. */
final class RepeatedQueryFeatures {
    private static final int MAX_EFFECTFUL_STEPS_BETWEEN = 2;

    private RepeatedQueryFeatures() {}

    /** Sets the contexts of {@code node} that depend on the outputs of earlier queries. */
    static void setQueryContexts(PathNode node) {
        long[] interveningFeatures = BitSets.EMPTY;
        long[] disjointArgumentFeatures = BitSets.EMPTY;
        PathNode earlierQuery = findPreviousEqualCall(node);
        if (earlierQuery != null
                && !earlierQuery.hasEffect
                && (node.hasEffect || earlierQuery.output.valueHash() != node.output.valueHash())) {
            for (PathNode intervening : requireNonNull(node.parent).getPathAfter(earlierQuery)) {
                if (intervening.hasEffect) {
                    interveningFeatures = BitSets.addAll(interveningFeatures, intervening.getContext(ContextKind.OWN));
                    if (node.output.isQuery() && Collections.disjoint(intervening.arguments, node.arguments)) {
                        disjointArgumentFeatures =
                                BitSets.addAll(disjointArgumentFeatures, intervening.getContext(ContextKind.OWN));
                    }
                }
            }
        }
        node.setContext(ContextKind.CHANGED_ANSWER, interveningFeatures);
        node.setContext(ContextKind.CHANGED_FROM_AFAR, disjointArgumentFeatures);
        node.setContext(
                ContextKind.OTHER_QUESTION, node.output.isQuery() ? findDecisiveArguments(node) : BitSets.EMPTY);
    }

    /**
     * Returns variants of the path to {@code query} in which the query is also called before the steps that changed its
     * output. Random sampling rarely produces that order. Each node is listed after its parent.
     */
    static List<PathNode> insertEarlierQuery(PathNode query, SuccessorSampler sampler) {
        List<PathNode> nodes = new ArrayList<>();
        PathNode first = query.getPreviousStep();
        for (int effectfulCount = 0;
                effectfulCount < MAX_EFFECTFUL_STEPS_BETWEEN && first != null && first.hasEffect;
                effectfulCount++) {
            PathNode before = requireNonNull(first.parent);
            PathNode earlierQuery = sampler.replayChoices(before, query.transition.choices());
            if (earlierQuery != null
                    && !earlierQuery.hasEffect
                    && earlierQuery.output.valueHash() != query.output.valueHash()) {
                nodes.add(earlierQuery);
                nodes.addAll(replaySteps(earlierQuery, query.getPathAfter(before), sampler));
            }
            first = first.getPreviousStep();
        }
        return nodes;
    }

    /** Replays the choices of {@code steps} from {@code start}, up to the first disabled step. */
    private static List<PathNode> replaySteps(PathNode start, List<PathNode> steps, SuccessorSampler sampler) {
        List<PathNode> nodes = new ArrayList<>();
        PathNode last = start;
        for (PathNode step : steps) {
            last = sampler.replayChoices(last, step.transition.choices());
            if (last == null) {
                break;
            }
            nodes.add(last);
        }
        return nodes;
    }

    private static @Nullable PathNode findPreviousEqualCall(PathNode node) {
        int effectfulCount = 0;
        PathNode earlierQuery = node.getPreviousStep();
        for (;
                earlierQuery != null && earlierQuery.callHash != node.callHash;
                earlierQuery = earlierQuery.getPreviousStep()) {
            effectfulCount += earlierQuery.hasEffect ? 1 : 0;
            if (effectfulCount > MAX_EFFECTFUL_STEPS_BETWEEN
                    || node.depth - earlierQuery.depth >= PathNodeFactory.HISTORY_WINDOW) {
                return null;
            }
        }
        return earlierQuery;
    }

    /**
     * Returns the indices of the arguments that alone distinguish {@code query} from an earlier query in the same state
     * with a different output.
     */
    private static long[] findDecisiveArguments(PathNode query) {
        long[] argumentIndices = BitSets.EMPTY;
        for (PathNode earlierQuery = query.getPreviousStep();
                earlierQuery != null
                        && !earlierQuery.hasEffect
                        && query.depth - earlierQuery.depth < PathNodeFactory.HISTORY_WINDOW;
                earlierQuery = earlierQuery.getPreviousStep()) {
            if (earlierQuery.actionHash == query.actionHash
                    && earlierQuery.output.valueHash() != query.output.valueHash()) {
                int argumentIndex = findOnlyDifferingArgument(earlierQuery, query);
                argumentIndices = argumentIndex < 0 ? argumentIndices : BitSets.add(argumentIndices, argumentIndex);
            }
        }
        return argumentIndices;
    }

    /** Returns the index of the only differing argument, or -1 unless exactly one differs. */
    private static int findOnlyDifferingArgument(PathNode first, PathNode second) {
        int argumentIndex = -1;
        for (int i = 0; i < Math.min(first.arguments.size(), second.arguments.size()); i++) {
            if (!first.arguments.get(i).equals(second.arguments.get(i))) {
                if (argumentIndex >= 0) {
                    return -1;
                }
                argumentIndex = i;
            }
        }
        return argumentIndex;
    }
}
