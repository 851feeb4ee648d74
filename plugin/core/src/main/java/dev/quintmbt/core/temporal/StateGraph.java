package dev.quintmbt.core.temporal;

import java.util.BitSet;
import java.util.List;

/**
 * The explored states and transitions, in compressed sparse rows. The first edge of each state is its stuttering step.
 *
 * @param initialCount the initial states have the lowest indexes
 * @param edgeOffsets the index of each state's first edge, followed by the number of edges
 * @param labels for each edge, the index of its valuation
 * @param valuations the distinct sets of atoms that hold on some edge
 */
@SuppressWarnings("ArrayRecordComponent")
record StateGraph(
        int initialCount,
        long[] fingerprints,
        int[] edgeOffsets,
        IntList targets,
        IntList labels,
        List<BitSet> valuations) {

    int getStateCount() {
        return fingerprints.length;
    }

    BitSet getValuation(int source, int target) {
        int edge = edgeOffsets[source];
        while (targets.get(edge) != target) {
            edge++;
        }
        return valuations.get(labels.get(edge));
    }
}
