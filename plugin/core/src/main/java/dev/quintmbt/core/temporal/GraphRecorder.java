package dev.quintmbt.core.temporal;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Records the graph of a search, with the atoms that hold on each edge. It keeps no state's values. */
final class GraphRecorder extends AtomMonitor {
    /** Duplicate edges are harmless, so only the most recent ones of a state are compared. */
    private static final int DUPLICATE_WINDOW = 32;

    private final int[] recordedAtoms;
    private final int[] stepAtoms;
    private final Map<BitSet, Integer> labelsByValuation = new ConcurrentHashMap<>();
    private final List<BitSet> valuations = Collections.synchronizedList(new ArrayList<>());
    private final IntList stutterLabels = new IntList();
    private final List<Batch> stateBatches = new ArrayList<>();
    private final Deque<Batch> edgeBatches = new ArrayDeque<>();
    private int initialCount;
    private SafetyMonitor.@Nullable Finding error;

    /** Edges as parallel arrays. A state is recorded as its stuttering edge. */
    private static final class Batch {
        int[] sources = new int[0];
        long[] targetFingerprints = new long[0];
        int[] labels = new int[0];
        int size;

        void add(int source, long targetFingerprint, int label) {
            if (size == sources.length) {
                resize(2 * size + 64);
            }
            sources[size] = source;
            targetFingerprints[size] = targetFingerprint;
            labels[size++] = label;
        }

        Batch resize(int capacity) {
            sources = Arrays.copyOf(sources, capacity);
            targetFingerprints = Arrays.copyOf(targetFingerprints, capacity);
            labels = Arrays.copyOf(labels, capacity);
            return this;
        }

        boolean hasRecentEdge(int source, long targetFingerprint) {
            for (int i = size - 1; i >= 0 && i >= size - DUPLICATE_WINDOW && sources[i] == source; i--) {
                if (targetFingerprints[i] == targetFingerprint) {
                    return true;
                }
            }
            return false;
        }
    }

    GraphRecorder(BitSet recordedAtoms, Atoms atoms, long maxCost) {
        super(atoms, maxCost);
        this.recordedAtoms = recordedAtoms.stream().toArray();
        this.stepAtoms = recordedAtoms.stream().filter(atoms::isStepAtom).toArray();
    }

    /** Returns the evaluation error that stopped the recording, if there was one. */
    SafetyMonitor.@Nullable Finding getError() {
        return error;
    }

    @Override
    public boolean hasFailure() {
        return error != null && !requireNonNull(error.error()).exceedsLimit();
    }

    @Override
    public Task createTask() {
        return new RecordingTask();
    }

    /** Builds the graph once the search has ended, and frees the recorded edges. */
    StateGraph buildGraph() {
        long[] fingerprints = new long[stutterLabels.size()];
        for (Batch batch : stateBatches) {
            System.arraycopy(batch.targetFingerprints, 0, fingerprints, batch.sources[0], batch.size);
        }
        stateBatches.clear();
        // An open-addressing table of state indexes plus one.
        int[] table = new int[Math.multiplyExact(4, Integer.highestOneBit(fingerprints.length + 1))];
        for (int state = 0; state < fingerprints.length; state++) {
            table[findSlot(table, fingerprints, fingerprints[state])] = state + 1;
        }
        StateGraph graph = new StateGraph(
                initialCount,
                fingerprints,
                new int[fingerprints.length + 1],
                new IntList(),
                new IntList(),
                List.copyOf(valuations));
        int nextState = 0;
        for (Batch batch = edgeBatches.poll(); batch != null; batch = edgeBatches.poll()) {
            for (int i = 0; i < batch.size; i++) {
                while (nextState <= batch.sources[i]) {
                    addState(graph, nextState++);
                }
                // The target is absent if the search stopped before it visited that state.
                int target = table[findSlot(table, fingerprints, batch.targetFingerprints[i])] - 1;
                if (target >= 0) {
                    graph.targets().add(target);
                    graph.labels().add(batch.labels[i]);
                }
            }
        }
        while (nextState < fingerprints.length) {
            addState(graph, nextState++);
        }
        graph.edgeOffsets()[nextState] = graph.targets().size();
        return graph;
    }

    private void addState(StateGraph graph, int state) {
        graph.edgeOffsets()[state] = graph.targets().size();
        graph.targets().add(state);
        graph.labels().add(stutterLabels.get(state));
    }

    private static int findSlot(int[] table, long[] fingerprints, long fingerprint) {
        int mask = table.length - 1;
        int slot = (int) fingerprint & mask;
        while (table[slot] != 0 && fingerprints[table[slot] - 1] != fingerprint) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private int internValuation(BitSet valuation) {
        Integer label = labelsByValuation.get(valuation);
        if (label != null) {
            return label;
        }
        synchronized (valuations) {
            return labelsByValuation.computeIfAbsent((BitSet) valuation.clone(), key -> {
                valuations.add(key);
                return valuations.size() - 1;
            });
        }
    }

    private final class RecordingTask extends AtomTask {
        private final Batch states = new Batch();
        private final Batch edges = new Batch();
        private final BitSet valuation = new BitSet();
        private int valuationSource = -1;
        private int taskInitialCount;
        private SafetyMonitor.@Nullable Finding taskError;

        @Override
        void evaluateState(int stateIndex, Value[] state, boolean isInitial) {
            evaluator.setStep(state, state);
            if (updateValuation(recordedAtoms, stateIndex, 0)) {
                states.add(stateIndex, States.computeFingerprint(state), internValuation(valuation));
                taskInitialCount += isInitial ? 1 : 0;
            }
        }

        @Override
        void evaluateTransition(int sourceIndex, Value[] source, Value[] target, long targetFingerprint) {
            if (edges.hasRecentEdge(sourceIndex, targetFingerprint)) {
                return;
            }
            if (valuationSource != sourceIndex) {
                valuationSource = sourceIndex;
                valuation.clear();
                valuation.or(valuations.get(stutterLabels.get(sourceIndex)));
            }
            evaluator.setStep(source, target);
            if (updateValuation(stepAtoms, sourceIndex, targetFingerprint)) {
                edges.add(sourceIndex, targetFingerprint, internValuation(valuation));
            }
        }

        /** Returns false after an evaluation error, which stops the recording. */
        private boolean updateValuation(int[] changedAtoms, int stateIndex, long targetFingerprint) {
            try {
                for (int atom : changedAtoms) {
                    int precondition = atoms.getPrecondition(atom);
                    valuation.set(
                            atom, (precondition == Atoms.NONE || valuation.get(precondition)) && evaluator.test(atom));
                }
                return true;
            } catch (EvaluationException e) {
                taskError = new SafetyMonitor.Finding(new Position(stateIndex, targetFingerprint, false), e);
                isTaskStopped = true;
                return false;
            }
        }

        @Override
        void mergeResults() {
            error = taskError;
            initialCount += taskInitialCount;
            for (int i = 0; i < states.size; i++) {
                stutterLabels.add(states.labels[i]);
            }
            if (states.size > 0) {
                stateBatches.add(states.resize(states.size));
            }
            if (edges.size > 0) {
                edgeBatches.add(edges.resize(edges.size));
            }
        }
    }
}
