package dev.quintmbt.core.fuzz;

import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A concurrent test case: calls that are made one by one from {@code initialState}, then calls for each thread. */
@SuppressWarnings("ArrayRecordComponent")
public record Scenario(Value[] initialState, List<Call> prefix, List<List<Call>> threads) {
    /** Returns the calls in one order that the threads could take: the prefix, then each thread in turn. */
    public List<Call> listCalls() {
        return Stream.concat(prefix.stream(), threads.stream().flatMap(List::stream))
                .toList();
    }

    /** Returns the smaller scenarios that still have two threads, those that drop the most first. */
    public List<Scenario> listReductions() {
        List<Scenario> reductions = new ArrayList<>();
        for (int size = prefix.size(); size >= 1; size = size == 3 ? 2 : size / 2) {
            for (int start = 0; start + size <= prefix.size(); start += size > 2 ? size : 1) {
                reductions.add(new Scenario(initialState, removeRange(prefix, start, size), threads));
            }
        }
        for (int thread = 0; thread < threads.size(); thread++) {
            for (int index = 0; index < threads.get(thread).size(); index++) {
                List<List<Call>> remaining = new ArrayList<>(threads);
                remaining.set(thread, removeRange(threads.get(thread), index, 1));
                remaining.removeIf(List::isEmpty);
                if (remaining.size() > 1) {
                    reductions.add(new Scenario(initialState, prefix, remaining));
                }
            }
        }
        return reductions;
    }

    private static List<Call> removeRange(List<Call> calls, int start, int size) {
        List<Call> remaining = new ArrayList<>(calls);
        remaining.subList(start, start + size).clear();
        return remaining;
    }
}
