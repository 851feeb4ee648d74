package dev.quintmbt.core.linearizability;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.value.Fingerprints;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Wing and Gong's depth-first search for a linearization, with Lowe's memoisation of configurations. It can be resumed.
 *
 * <p>Three reductions keep it complete. A read-only operation that fits the current state is taken at once. Of equal
 * operations with unknown outcomes, the earliest is taken first. A configuration is pruned if it was reached before
 * with a subset of its unknown operations.
 */
final class LinearizationSearch {
    private final TransitionTable table;
    private final @Nullable Set<Integer> endStates;

    /** The completed operations in order of completion, followed by the unknown ones in order of invocation. */
    private final List<Operation> operations;

    private final int completedCount;
    private final int[] callIds;
    private final boolean[] isLinearized;

    /**
     * For each completed operation: itself, and those that complete later but were invoked before it completed. They are
     * in the order of {@link OrderHints}.
     */
    private final int[][] overlapping;

    /**
     * The operation that must be linearized first, or -1. For a completed one, it is the previous one of its process.
     * For an unknown one, it is the previous one with the same call.
     */
    private final int[] predecessors;

    private final Map<Configuration, List<BitSet>> visited = new HashMap<>();
    private final Deque<Integer> initialStates;
    private @Nullable Node current;
    private @Nullable Node deepest;
    private boolean isLinearizable;
    private long nodeCount;

    /** @param completedHash the Zobrist hash of the completed operations that are linearized */
    private record Configuration(long completedHash, int state) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Configuration that && completedHash == that.completedHash && state == that.state;
        }

        @Override
        public int hashCode() {
            return (int) Fingerprints.mix(completedHash + state);
        }
    }

    /** A partial linearization, with a cursor over its extensions. */
    private static final class Node {
        final @Nullable Node parent;
        final int operation;
        final Configuration configuration;
        final BitSet usedUnknown;

        /** The first completed operation that is not linearized. */
        int head;

        int depth;
        int[] candidates = {};
        int candidateIndex;
        Iterator<TransitionTable.Outcome> outcomes = Collections.emptyIterator();

        Node(@Nullable Node parent, int operation, Configuration configuration, BitSet usedUnknown) {
            this.parent = parent;
            this.operation = operation;
            this.configuration = configuration;
            this.usedUnknown = usedUnknown;
        }
    }

    /** @param endStates if not null, receives the final state of every linearization */
    LinearizationSearch(
            TransitionTable table,
            List<Integer> initialStates,
            List<Operation> history,
            @Nullable Set<Integer> endStates) {
        this.table = table;
        this.endStates = endStates;
        this.initialStates = new ArrayDeque<>(initialStates);
        this.operations = new ArrayList<>(history);
        operations.removeIf(operation -> operation.outcome() == Operation.Outcome.FAILED
                || (!operation.isCompleted() && table.isReadOnly(table.internCall(operation.toInput()))));
        operations.sort(Comparator.comparingLong(Operation::completedAt).thenComparingLong(Operation::invokedAt));
        this.completedCount =
                (int) operations.stream().filter(Operation::isCompleted).count();
        this.callIds = operations.stream()
                .mapToInt(operation -> table.internCall(operation.toInput()))
                .toArray();
        this.isLinearized = new boolean[operations.size()];
        this.overlapping = findOverlaps();
        this.predecessors = new int[operations.size()];
        Map<Object, Integer> latestIndices = new HashMap<>();
        for (int i = 0; i < operations.size(); i++) {
            Object group = i < completedCount ? operations.get(i).process() : callIds[i];
            predecessors[i] = Objects.requireNonNullElse(latestIndices.put(group, i), -1);
        }
    }

    private int[][] findOverlaps() {
        int[][] overlaps = new int[completedCount][];
        int[] ranks = OrderHints.computeRanks(operations.subList(0, completedCount));
        int[] pending = {};
        for (int i = completedCount - 1; i >= 0; i--) {
            int[] kept = new int[pending.length + 1];
            int count = 0;
            for (int later : pending) {
                if (operations.get(later).invokedAt() <= operations.get(i).completedAt()) {
                    kept[count++] = later;
                }
            }
            int index = count++;
            for (; index > 0 && ranks[kept[index - 1]] >= ranks[i]; index--) {
                kept[index] = kept[index - 1];
            }
            kept[index] = i;
            pending = Arrays.copyOf(kept, count);
            overlaps[i] = pending;
        }
        return overlaps;
    }

    /** Visits up to {@code maxNodes} more configurations. Returns whether the search has ended. */
    boolean advance(long maxNodes) {
        for (long limit = nodeCount + maxNodes; nodeCount < limit && !isFinished(); ) {
            if (current == null) {
                enterNode(new Node(null, -1, new Configuration(0, initialStates.remove()), new BitSet()));
            } else {
                advanceCursor(current);
            }
        }
        return isFinished();
    }

    boolean isFinished() {
        return (isLinearizable && endStates == null) || (current == null && initialStates.isEmpty());
    }

    boolean isLinearizable() {
        return isLinearizable;
    }

    long getNodeCount() {
        return nodeCount;
    }

    private void advanceCursor(Node node) {
        int state = node.configuration.state();
        if (node.outcomes.hasNext()) {
            int operation = node.candidates[node.candidateIndex - 1];
            TransitionTable.Outcome outcome = node.outcomes.next();
            if (operation < completedCount
                    && outcome.allowsResult(operations.get(operation).call().result())) {
                long hash = node.configuration.completedHash() ^ Fingerprints.mix(operation);
                enterNode(new Node(node, operation, new Configuration(hash, outcome.target()), node.usedUnknown));
            } else if (operation >= completedCount && outcome.target() != state) {
                BitSet used = (BitSet) node.usedUnknown.clone();
                used.set(operation - completedCount);
                enterNode(new Node(
                        node,
                        operation,
                        new Configuration(node.configuration.completedHash(), outcome.target()),
                        used));
            }
        } else if (node.candidateIndex < node.candidates.length) {
            node.outcomes = table.getOutcomes(state, callIds[node.candidates[node.candidateIndex++]])
                    .iterator();
        } else {
            if (node.parent != null) {
                isLinearized[node.operation] = false;
            }
            current = node.parent;
        }
    }

    private void enterNode(Node node) {
        if (!markVisited(node)) {
            return;
        }
        nodeCount++;
        current = node;
        if (node.parent != null) {
            isLinearized[node.operation] = true;
            node.head = node.parent.head;
            node.depth = node.parent.depth + (node.operation < completedCount ? 1 : 0);
        }
        while (node.head < completedCount && isLinearized[node.head]) {
            node.head++;
        }
        if (deepest == null || node.head > deepest.head || (node.head == deepest.head && node.depth > deepest.depth)) {
            deepest = node;
        }
        if (node.head == completedCount) {
            isLinearizable = true;
            if (endStates != null) {
                endStates.addAll(table.getClosure(node.configuration.state()));
            }
        }
        node.candidates = listCandidates(node);
    }

    private boolean markVisited(Node node) {
        List<BitSet> earlier = visited.computeIfAbsent(node.configuration, _ -> new ArrayList<>(1));
        for (BitSet used : earlier) {
            if (isSubset(used, node.usedUnknown)) {
                return false;
            }
        }
        return earlier.add(node.usedUnknown);
    }

    private static boolean isSubset(BitSet first, BitSet second) {
        int bit = first.nextSetBit(0);
        while (bit >= 0 && second.get(bit)) {
            bit = first.nextSetBit(bit + 1);
        }
        return bit < 0;
    }

    private int[] listCandidates(Node node) {
        int[] pending = node.head < completedCount ? overlapping[node.head] : new int[0];
        int[] candidates = new int[pending.length + operations.size() - completedCount];
        int count = 0;
        for (int operation : pending) {
            if (isEnabled(operation)) {
                if (isObservationOf(operation, node.configuration.state())) {
                    return new int[] {operation};
                }
                candidates[count++] = operation;
            }
        }
        long deadline = node.head < completedCount ? operations.get(node.head).completedAt() : Operation.NEVER;
        for (int i = completedCount; i < operations.size() && operations.get(i).invokedAt() <= deadline; i++) {
            if (isEnabled(i)) {
                candidates[count++] = i;
            }
        }
        return Arrays.copyOf(candidates, count);
    }

    private boolean isEnabled(int operation) {
        return !isLinearized[operation] && (predecessors[operation] < 0 || isLinearized[predecessors[operation]]);
    }

    private boolean isObservationOf(int operation, int state) {
        if (table.isReadOnly(callIds[operation])) {
            for (TransitionTable.Outcome outcome : table.getDirectOutcomes(state, callIds[operation])) {
                if (outcome.allowsResult(operations.get(operation).call().result())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Returns the first operation by whose completion every linearization was stuck. Requires a violation. */
    Operation getUnexplainedOperation() {
        return operations.get(requireNonNull(deepest).head);
    }

    /** Returns the longest linearization that was found, and the state that it ends in. */
    Verdict.Linearization getLongestLinearization() {
        List<Operation> order = new ArrayList<>();
        for (Node node = requireNonNull(deepest); node.parent != null; node = node.parent) {
            order.add(operations.get(node.operation));
        }
        int state = deepest.configuration.state();
        List<TransitionTable.Outcome> outcomes = table.getOutcomes(
                state, table.internCall(getUnexplainedOperation().toInput().withKind(Call.Kind.ACTION)));
        return new Verdict.Linearization(
                order.reversed(),
                table.getState(state),
                !outcomes.isEmpty(),
                outcomes.stream()
                        .map(TransitionTable.Outcome::result)
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList());
    }
}
