package dev.quintmbt.core.testgen;

import dev.quintmbt.core.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Creates a {@link PathNode} with its features and contexts from a probed transition. */
final class PathNodeFactory implements StateFeatures.Sink {
    /** The number of preceding steps that contribute to a node's contexts. */
    static final int HISTORY_WINDOW = 16;

    private static final int RECENT_EFFECTFUL_STEPS = 3;

    /** State features with higher ids are ignored, since each one increases the cost of computing a gain. */
    private static final int MAX_STATE_FEATURES = 4096;

    private final ProbeEvaluator probeEvaluator;
    private final FeatureExtractor featureExtractor;
    private final LongInterner stateFeatureIds = new LongInterner();
    private long[] stateFeatures = BitSets.EMPTY;
    private long cost;

    PathNodeFactory(ProbeEvaluator probeEvaluator, FeatureExtractor featureExtractor) {
        this.probeEvaluator = probeEvaluator;
        this.featureExtractor = featureExtractor;
    }

    long getCost() {
        return cost + featureExtractor.getCost();
    }

    PathNode createNode(@Nullable PathNode parent, ProbeResult probeResult, Map<Long, String> extraGoals) {
        Value[] from = parent == null ? null : parent.transition.state();
        boolean hasEffect = from == null
                || probeEvaluator.computeRelevantStateFingerprint(from)
                        != probeEvaluator.computeRelevantStateFingerprint(probeResult.transition.state());
        PathNode node = new PathNode(
                parent,
                probeResult,
                hasEffect,
                featureExtractor.extractFeatures(from, probeResult, hasEffect, extraGoals));
        if (parent != null && !node.isInit()) {
            PathNode.ChildContext context = getChildContext(parent);
            stateFeatures = context.stateFeatures().clone();
            cost += new ArgumentFeatures(
                            probeResult.arguments,
                            parent.transition.state(),
                            probeEvaluator.getReadVariables(),
                            feature -> add(feature + probeResult.actionHash))
                    .getCost();
            node.setContext(ContextKind.FACTS, stateFeatures);
            node.setContext(ContextKind.RECENT, context.recentFeatures());
            node.setContext(ContextKind.EARLIER, context.windowFeatures());
            RepeatedQueryFeatures.setQueryContexts(node);
        }
        cost += 100;
        return node;
    }

    private PathNode.ChildContext getChildContext(PathNode node) {
        if (node.childContext == null) {
            stateFeatures = BitSets.EMPTY;
            StateFeatures.extractFeatures(node.transition.state(), probeEvaluator.getReadVariables(), this);
            long[] recentFeatures = BitSets.EMPTY;
            long[] windowFeatures = BitSets.EMPTY;
            Map<Long, PathNode> predecessors = new LinkedHashMap<>();
            int effectfulCount = 0;
            for (PathNode ancestor = node.isInit() ? null : node;
                    ancestor != null && node.depth - ancestor.depth < HISTORY_WINDOW;
                    ancestor = ancestor.getPreviousStep()) {
                windowFeatures = BitSets.addAll(windowFeatures, ancestor.getContext(ContextKind.OWN));
                if (effectfulCount < RECENT_EFFECTFUL_STEPS) {
                    recentFeatures = BitSets.addAll(recentFeatures, ancestor.getContext(ContextKind.OWN));
                    if (ancestor.hasEffect) {
                        predecessors.putIfAbsent(ancestor.actionHash, ancestor);
                        effectfulCount++;
                    }
                }
            }
            node.childContext = new PathNode.ChildContext(
                    stateFeatures, recentFeatures, windowFeatures, List.copyOf(predecessors.values()));
        }
        return node.childContext;
    }

    @Override
    public boolean contains(long feature) {
        return BitSets.contains(stateFeatures, stateFeatureIds.intern(feature));
    }

    @Override
    public void add(long feature) {
        int id = stateFeatureIds.intern(feature);
        stateFeatures = id < MAX_STATE_FEATURES ? BitSets.add(stateFeatures, id) : stateFeatures;
        cost += 6;
    }
}
