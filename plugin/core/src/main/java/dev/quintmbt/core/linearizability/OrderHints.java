package dev.quintmbt.core.linearizability;

import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueStructure;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Guesses the order in which overlapping operations took effect, from where results mention their arguments: a read
 * that returns {@code [2, 1]} suggests that {@code append(2)} came first. A wrong guess costs only time.
 */
final class OrderHints {
    /** For an operation whose effect no result shows. It was probably overwritten by those that results do show. */
    private static final int FIRST = -1;

    /** For one whose effect no result shows yet, as for the items that are still queued at the end. */
    private static final int LAST = Integer.MAX_VALUE;

    private OrderHints() {}

    /** Returns a rank for each of {@code operations}, which are in order of completion. Lower ranks are tried first. */
    static int[] computeRanks(List<Operation> operations) {
        int[] ranks = new int[operations.size()];
        Arrays.fill(ranks, FIRST);
        Map<Value, Integer> owners = findUniqueArguments(operations);
        owners.values().forEach(owner -> ranks[owner] = LAST);
        int nextRank = 0;
        long latestMentionedInvocation = Long.MIN_VALUE;
        for (Operation reader : operations) {
            Set<Value> mentioned = new LinkedHashSet<>();
            if (reader.call().result() != null && !owners.isEmpty()) {
                ValueStructure.collectSubvalues(reader.call().result(), mentioned);
            }
            for (Value value : mentioned) {
                Integer owner = owners.get(value);
                if (owner != null
                        && ranks[owner] == LAST
                        && operations.get(owner).invokedAt() <= reader.completedAt()) {
                    ranks[owner] = nextRank++;
                    latestMentionedInvocation = Math.max(
                            latestMentionedInvocation, operations.get(owner).invokedAt());
                }
            }
        }
        for (int i = 0; i < ranks.length; i++) {
            if (ranks[i] == LAST && operations.get(i).completedAt() < latestMentionedInvocation) {
                ranks[i] = FIRST;
            }
        }
        return ranks;
    }

    /** Returns the index of the operation for each argument that only one operation has. */
    private static Map<Value, Integer> findUniqueArguments(List<Operation> operations) {
        Map<Value, Integer> owners = new HashMap<>();
        Set<Value> shared = new HashSet<>();
        for (int i = 0; i < operations.size(); i++) {
            for (Value argument : operations.get(i).call().arguments().values()) {
                if (owners.put(argument, i) != null) {
                    shared.add(argument);
                }
            }
        }
        owners.keySet().removeAll(shared);
        return owners;
    }
}
