package dev.quintmbt.core.linearizability;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.conformance.Conformance;
import dev.quintmbt.core.conformance.StateSet;
import dev.quintmbt.core.conformance.TransitionMatcher;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Checks whether a concurrent history has an order that the spec allows, and that respects real time. */
public final class LinearizabilityChecker {
    /** Small enough that a violation in one partition soon stops the others. */
    private static final long NODES_PER_ROUND = 1_000;

    private final TransitionMatcher matcher;
    private final StateSet initialStates;
    private final long maxNodes;

    /** @param maxNodes the most configurations that are held at once, beyond one for each operation */
    public LinearizabilityChecker(TransitionMatcher matcher, StateSet initialStates, long maxNodes) {
        this.matcher = matcher;
        this.initialStates = initialStates;
        this.maxNodes = maxNodes;
    }

    /** Checks {@code history} as a whole, with the memoised transitions of {@code table}, and finds all end states. */
    public Verdict findEndStates(List<Operation> history, TransitionTable table) {
        Set<Integer> endStates = new TreeSet<>();
        Verdict verdict = checkPartitions(List.of(new Partition(null, history, table, endStates)), history.size());
        return verdict instanceof Verdict.Linearizable
                ? new Verdict.Linearizable(
                        endStates.stream().map(table::getState).toList())
                : verdict;
    }

    /**
     * @param partitionParameter the parameter for each of whose values the calls are checked apart, or null
     * @throws SpecException if a call has no argument for {@code partitionParameter}
     */
    public Verdict checkHistory(List<Operation> history, @Nullable String partitionParameter) {
        if (partitionParameter == null) {
            return checkPartitions(
                    List.of(new Partition(null, history, new TransitionTable(matcher), null)), history.size());
        }
        Map<Value, List<Operation>> groups = new LinkedHashMap<>();
        for (Operation operation : history) {
            Value key = operation.call().arguments().get(partitionParameter);
            if (key == null) {
                throw new SpecException("The history is partitioned by " + partitionParameter + ", but "
                        + operation.call() + " has no such argument. "
                        + Strings.formatSuggestion(
                                partitionParameter, operation.call().arguments().keySet()));
            }
            groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(operation);
        }
        return checkPartitions(
                groups.entrySet().stream()
                        .map(group ->
                                new Partition(group.getKey(), group.getValue(), new TransitionTable(matcher), null))
                        .toList(),
                history.size());
    }

    /** Advances all searches in rounds, so that the verdict does not depend on the threads' timing. */
    private Verdict checkPartitions(List<Partition> partitions, int operationCount) {
        List<Partition> active = new ArrayList<>(partitions);
        Verdict verdict = new Verdict.Linearizable(List.of());
        try {
            while (!active.isEmpty()) {
                active.parallelStream()
                        .forEach(partition -> partition.getSearch().advance(NODES_PER_ROUND));
                for (Partition partition : active) {
                    if (partition.getSearch().isFinished()
                            && !partition.getSearch().isLinearizable()) {
                        if (partition.table.isExhaustive() && initialStates.exhaustive()) {
                            return partition.explainViolation();
                        }
                        verdict = new Verdict.Undecided(Verdict.Limit.ENUMERATION);
                    }
                }
                active.removeIf(Partition::releaseIfFinished);
                if (active.stream()
                                .mapToLong(partition -> partition.getSearch().getNodeCount())
                                .sum()
                        > maxNodes + operationCount) {
                    return new Verdict.Undecided(Verdict.Limit.CONFIGURATIONS);
                }
            }
        } catch (Conformance.LimitExceededException _) {
            return new Verdict.Undecided(Verdict.Limit.STATE_SET);
        }
        return verdict;
    }

    private final class Partition {
        private final @Nullable Value key;
        private final List<Operation> history;
        private final TransitionTable table;
        private final @Nullable Set<Integer> endStates;
        private @Nullable LinearizationSearch search;

        Partition(
                @Nullable Value key, List<Operation> history, TransitionTable table, @Nullable Set<Integer> endStates) {
            this.key = key;
            this.history = history;
            this.table = table;
            this.endStates = endStates;
        }

        LinearizationSearch getSearch() {
            if (search == null) {
                search = createSearch(history, endStates);
            }
            return search;
        }

        boolean releaseIfFinished() {
            boolean isFinished = getSearch().isFinished();
            search = isFinished ? null : search;
            return isFinished;
        }

        private LinearizationSearch createSearch(List<Operation> operations, @Nullable Set<Integer> collectedStates) {
            List<Integer> states = initialStates.candidates().stream()
                    .map(candidate -> table.internState(candidate.state()))
                    .toList();
            return new LinearizationSearch(table, states, operations, collectedStates);
        }

        /**
         * Finds the shortest prefix that cannot be explained. It ends no earlier than where the search was stuck, but
         * may end later, since a prefix lacks the results of the calls that are still running.
         */
        Verdict.Violation explainViolation() {
            LinearizationSearch failed = getSearch();
            long earliestEnd = failed.getUnexplainedOperation().completedAt();
            long[] ends = history.stream()
                    .mapToLong(Operation::completedAt)
                    .filter(time -> time >= earliestEnd && time != Operation.NEVER)
                    .sorted()
                    .toArray();
            int low = 0;
            int high = ends.length - 1;
            for (int stride = 1; low < high; stride *= 2) {
                int middle = Math.min(low + stride - 1, (low + high) / 2);
                LinearizationSearch attempt = createSearch(truncateHistory(ends[middle]), null);
                if (attempt.advance(maxNodes) && !attempt.isLinearizable()) {
                    high = middle;
                    failed = attempt;
                } else {
                    low = middle + 1;
                }
                stride = Math.min(stride, ends.length);
            }
            if (!table.isExhaustive()) {
                // A shorter prefix may have been rejected only because a choice was sampled.
                high = ends.length - 1;
                failed = getSearch();
            }
            return new Verdict.Violation(
                    truncateHistory(ends[high]),
                    failed.getUnexplainedOperation(),
                    failed.getLongestLinearization(),
                    key);
        }

        private List<Operation> truncateHistory(long time) {
            return history.stream()
                    .filter(operation -> operation.invokedAt() <= time)
                    .sorted(Comparator.comparingLong(Operation::invokedAt))
                    .map(operation -> operation.truncateAt(time))
                    .toList();
        }
    }
}
