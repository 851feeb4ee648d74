package dev.quintmbt.core.search;

import dev.quintmbt.core.io.MemoryGuard;
import dev.quintmbt.core.value.Value;
import java.util.Arrays;

/** The distinct, possibly unvisited successors that one task found. Buffers are pooled to reduce allocation. */
final class SuccessorBuffer {
    private final int variableCount;
    private final FingerprintSet distinctFingerprints = new FingerprintSet(4);
    private long[] fingerprints = new long[4];
    private int[] parentIndexes = new int[4];
    private Value[] stateValues = new Value[0];
    private int size;

    SuccessorBuffer(int variableCount) {
        this.variableCount = variableCount;
    }

    /** Clears the buffer. Reallocates {@code stateValues}, because stores into an old-generation array are slow. */
    void reset() {
        stateValues = new Value[(size + size / 8 + 4) * variableCount];
        distinctFingerprints.clear();
        size = 0;
    }

    void add(long fingerprint, int parentIndex, Value[] state) {
        if (!distinctFingerprints.add(fingerprint)) {
            return;
        }
        if (size == parentIndexes.length) {
            fingerprints = Arrays.copyOf(fingerprints, 2 * size);
            parentIndexes = Arrays.copyOf(parentIndexes, 2 * size);
        }
        if (size * variableCount == stateValues.length) {
            stateValues = Arrays.copyOf(stateValues, Math.multiplyExact(size + size / 2, variableCount));
        }
        fingerprints[size] = fingerprint;
        parentIndexes[size] = parentIndex;
        System.arraycopy(state, 0, stateValues, size++ * variableCount, variableCount);
        MemoryGuard.checkHeapUsage(size);
    }

    /** Marks visited states so that the merging thread skips them. A separate loop lets the cache misses overlap. */
    void removeVisitedStates(VisitedStateStore visitedStates) {
        for (int i = 0; i < size; i++) {
            fingerprints[i] = visitedStates.contains(fingerprints[i]) ? 0 : fingerprints[i];
        }
    }

    void transferNewStates(VisitedStateStore visitedStates, Frontier nextFrontier) {
        for (int i = 0; i < size; i++) {
            if (fingerprints[i] != 0 && visitedStates.add(fingerprints[i], parentIndexes[i])) {
                nextFrontier.add(stateValues, i * variableCount);
                MemoryGuard.checkHeapUsage(visitedStates.size());
            }
        }
        stateValues = new Value[0];
    }
}
