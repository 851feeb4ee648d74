package dev.quintmbt.core.linearizability;

import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tries every permutation of a history on a Java copy of the spec {@code shelves}, with no pruning or memoisation. */
final class PermutationOracle {
    private PermutationOracle() {}

    /** Returns the two counts after each linearization; empty if there is none. */
    static Set<List<Integer>> findEndStates(List<Operation> history) {
        Set<List<Integer>> endStates = new HashSet<>();
        extendOrder(
                List.of(0, 0),
                history.stream()
                        .filter(operation -> operation.outcome() != Operation.Outcome.FAILED)
                        .toList(),
                endStates);
        return endStates;
    }

    private static void extendOrder(List<Integer> counts, List<Operation> remaining, Set<List<Integer>> endStates) {
        if (remaining.stream().noneMatch(Operation::isCompleted)) {
            endStates.add(counts);
        }
        for (int key = 0; key < 2; key++) {
            if (counts.get(key) == 2) {
                extendOrder(withCount(counts, key, 1), remaining, endStates);
            }
        }
        for (int i = 0; i < remaining.size(); i++) {
            Operation next = remaining.get(i);
            boolean followsOwnCall = next.isCompleted()
                    && remaining.subList(0, i).stream()
                            .anyMatch(other ->
                                    other.isCompleted() && other.process().equals(next.process()));
            if (!followsOwnCall && remaining.stream().noneMatch(other -> other.completedAt() < next.invokedAt())) {
                List<Operation> rest = new ArrayList<>(remaining);
                rest.remove(i);
                int key = toInt(next.call().arguments().get("key"));
                listNextCounts(next, counts.get(key))
                        .forEach(count -> extendOrder(withCount(counts, key, count), rest, endStates));
            }
        }
    }

    private static List<Integer> listNextCounts(Operation operation, int count) {
        Map<Integer, Integer> countsByResult = new HashMap<>();
        switch (operation.call().action()) {
            case "read" -> countsByResult.put(count, count);
            case "take" ->
                IntStream.rangeClosed(1, count).forEach(amount -> countsByResult.put(amount, count - amount));
            default -> countsByResult.putAll(count < 2 ? Map.of(0, count + 1) : Map.of());
        }
        if (operation.outcome() == Operation.Outcome.REFUSED) {
            return countsByResult.isEmpty() ? List.of(count) : List.of();
        }
        Value result = operation.call().result();
        return result == null
                ? List.copyOf(countsByResult.values())
                : Stream.ofNullable(countsByResult.get(toInt(result))).toList();
    }

    private static List<Integer> withCount(List<Integer> counts, int key, int count) {
        return key == 0 ? List.of(count, counts.get(1)) : List.of(counts.get(0), count);
    }

    static int toInt(Value value) {
        return ((IntValue) value).toBigInteger().intValueExact();
    }
}
