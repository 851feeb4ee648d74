package dev.quintmbt.core.testgen;

import dev.quintmbt.core.value.CompositeValue;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Coverage-guided search, as in greybox fuzzing: expands the nodes that covered a new goal or reached a new state. */
final class CoverageGuidedSearch {
    private static final int INITIAL_SAMPLE_SIZE = 64;
    private static final int SUCCESSOR_SAMPLE_SIZE = 24;
    private static final int MAX_DEPTH = 200;
    private static final int MAX_MAP_ENTRIES = 16;

    private final SuccessorSampler sampler;
    private final ProbeEvaluator probeEvaluator;
    private final Consumer<PathNode> propertyChecker;
    private final CoverageMap coverage = new CoverageMap(BitSets.EMPTY);
    private final List<PathNode> corpus = new ArrayList<>();
    private final Set<Long> visitedFingerprints = new HashSet<>();
    private final LongInterner seenIntegers = new LongInterner();
    private final Set<PathNode> expanded = new HashSet<>();

    /** This and the next two queues are polled round-robin. */
    private final Queue<Entry> newFeatureQueue = new PriorityQueue<>();

    private final Queue<Entry> newStateQueue = new PriorityQueue<>();
    private final Queue<Entry> gainQueue = new PriorityQueue<>();

    private int retainedCount;

    private record Entry(PathNode node, double rank, int insertionOrder) implements Comparable<Entry> {
        @Override
        public int compareTo(Entry other) {
            return rank != other.rank
                    ? Double.compare(rank, other.rank)
                    : Integer.compare(insertionOrder, other.insertionOrder);
        }
    }

    /** @param propertyChecker called for each retained node */
    CoverageGuidedSearch(SuccessorSampler sampler, ProbeEvaluator probeEvaluator, Consumer<PathNode> propertyChecker) {
        this.sampler = sampler;
        this.probeEvaluator = probeEvaluator;
        this.propertyChecker = propertyChecker;
    }

    /** Searches until {@code budget} is spent or the queues are empty. Returns the nodes that added coverage. */
    List<PathNode> run(long budget) {
        long costLimit = sampler.getCost() + budget;
        sampler.sampleChildren(null, INITIAL_SAMPLE_SIZE).forEach(this::retainIfNovel);
        List<Queue<Entry>> queues = List.of(newFeatureQueue, newStateQueue, gainQueue);
        for (int iteration = 0;
                sampler.getCost() + coverage.getCost() < costLimit
                        && !queues.stream().allMatch(Queue::isEmpty);
                iteration++) {
            Queue<Entry> queue = queues.get(iteration % queues.size());
            Entry entry = queue.poll();
            while (entry != null && !expanded.add(entry.node())) {
                entry = queue.poll();
            }
            if (entry != null) {
                expandNode(entry.node());
            }
        }
        return corpus;
    }

    private void expandNode(PathNode from) {
        for (PathNode node : sampler.sampleChildren(from, SUCCESSOR_SAMPLE_SIZE)) {
            if (retainIfNovel(node) && node.output.isQuery()) {
                for (PathNode step : RepeatedQueryFeatures.insertEarlierQuery(node, sampler)) {
                    // A node that is not retained may be an ancestor of one that is, so check every node.
                    propertyChecker.accept(step);
                    retainIfNovel(step);
                }
            }
        }
    }

    /** Retains {@code node} if it covers a new goal or reaches a new state. Returns whether it covers a new goal. */
    private boolean retainIfNovel(PathNode node) {
        boolean hasNewFeature = coverage.hasUncoveredFeature(node);
        double gain = coverage.computeGain(node);
        boolean isNewState = node.hasEffect
                && visitedFingerprints.add(probeEvaluator.computeRelevantStateFingerprint(node.transition.state()));
        if (gain == 0 && !isNewState) {
            return false;
        }
        propertyChecker.accept(node);
        retainedCount++;
        if (gain > 0) {
            coverage.add(node);
            corpus.add(node);
        }
        if (node.depth < MAX_DEPTH) {
            enqueue(node, hasNewFeature, isNewState, gain);
        }
        return gain > 0;
    }

    private void enqueue(PathNode node, boolean hasNewFeature, boolean isNewState, double gain) {
        if (hasNewFeature && node.hasEffect) {
            newFeatureQueue.add(new Entry(node, node.depth, retainedCount));
        }
        if (isNewState) {
            // Prioritise new integer values, which may be a counter approaching a bound. The rest is breadth-first.
            newStateQueue.add(new Entry(
                    node, node.depth + (hasNewInteger(node.transition.state()) ? 0 : MAX_DEPTH), retainedCount));
        }
        if (gain > 0) {
            gainQueue.add(new Entry(node, -gain / (node.depth + 4), retainedCount));
        }
    }

    private boolean hasNewInteger(Value[] state) {
        int previousCount = seenIntegers.size();
        for (int variable : probeEvaluator.getReadVariables()) {
            recordIntegers(AccessPaths.ofVariable(variable), state[variable]);
        }
        return seenIntegers.size() > previousCount;
    }

    private void recordIntegers(long accessPath, @Nullable Value value) {
        if (value instanceof IntValue number) {
            seenIntegers.intern(accessPath + number.toClampedLong());
        } else if (value != null && AccessPaths.isCollection(value)) {
            seenIntegers.intern(accessPath + AccessPaths.getSize(value));
            for (int i = 0;
                    value instanceof MapValue && i < Math.min(MAX_MAP_ENTRIES, AccessPaths.getSize(value));
                    i++) {
                recordIntegers(AccessPaths.ofElement(accessPath), AccessPaths.getElement(value, i));
            }
        } else if (value instanceof CompositeValue record) {
            for (int i = 0; i < record.getItems().length; i++) {
                recordIntegers(AccessPaths.ofField(accessPath, i), record.getItems()[i]);
            }
        }
    }
}
