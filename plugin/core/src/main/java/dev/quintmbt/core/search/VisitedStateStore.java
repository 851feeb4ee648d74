package dev.quintmbt.core.search;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The visited states of a search, each stored as its fingerprint and the index of its parent. */
final class VisitedStateStore {
    static final int NO_PARENT = -1;

    private static final int PAGE_SIZE = 1 << 12;

    private final FingerprintSet visited = new FingerprintSet(PAGE_SIZE);
    private final List<long[]> fingerprintPages = new ArrayList<>();
    private final List<int[]> parentPages = new ArrayList<>();

    /** Callable from any thread, but can return false for a state that is being added concurrently. */
    boolean contains(long fingerprint) {
        return visited.contains(fingerprint);
    }

    /** Assigns the next index to a new state. Returns false if {@code fingerprint} was already visited. */
    boolean add(long fingerprint, int parentIndex) {
        int index = visited.size();
        if (!visited.add(fingerprint)) {
            return false;
        }
        if (index % PAGE_SIZE == 0) {
            fingerprintPages.add(new long[PAGE_SIZE]);
            parentPages.add(new int[PAGE_SIZE]);
        }
        fingerprintPages.get(index / PAGE_SIZE)[index % PAGE_SIZE] = fingerprint;
        parentPages.get(index / PAGE_SIZE)[index % PAGE_SIZE] = parentIndex;
        return true;
    }

    int size() {
        return visited.size();
    }

    /** Returns the fingerprints on the path from an initial state to {@code stateIndex}. */
    long[] getFingerprintPath(int stateIndex) {
        Deque<Long> path = new ArrayDeque<>();
        for (int index = stateIndex;
                index != NO_PARENT;
                index = parentPages.get(index / PAGE_SIZE)[index % PAGE_SIZE]) {
            path.addFirst(fingerprintPages.get(index / PAGE_SIZE)[index % PAGE_SIZE]);
        }
        return path.stream().mapToLong(Long::longValue).toArray();
    }
}
