package dev.quintmbt.core.testgen;

import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.value.Fingerprints;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node of the exploration tree: a transition, its parent and its coverage features. Nodes share bit sets. */
@SuppressWarnings("EnumOrdinal") // An EnumMap is too slow here.
final class PathNode {
    final @Nullable PathNode parent;
    final Transition transition;
    final int depth;

    /** Whether the transition changed a variable that the step action reads. */
    final boolean hasEffect;

    /** A hash of the called actions' names. {@link #callHash} also includes their arguments. */
    final long actionHash;

    final long callHash;
    final List<Value> arguments;
    final OutputClassifier.Output output;

    /** Equal for steps with the same control-flow path and the same shape of state delta and output. */
    final long pathEffectHash;

    final int[] featureIds;

    /** One feature bit set per {@link ContextKind}, indexed by ordinal. */
    final long[][] contexts = new long[ContextKind.ALL.size()][];

    /** The context that all children share. Computed when the first child is created. */
    @Nullable
    ChildContext childContext;

    /** @param effectfulPredecessors the most recent steps with an effect, newest first, at most one per action */
    @SuppressWarnings("ArrayRecordComponent")
    record ChildContext(
            long[] stateFeatures, long[] recentFeatures, long[] windowFeatures, List<PathNode> effectfulPredecessors) {}

    PathNode(
            @Nullable PathNode parent,
            ProbeResult probeResult,
            boolean hasEffect,
            FeatureExtractor.StepFeatures features) {
        this.parent = parent;
        this.transition = probeResult.transition;
        this.depth = parent == null ? 0 : parent.depth + 1;
        this.hasEffect = hasEffect;
        this.actionHash = probeResult.actionHash;
        this.callHash = Fingerprints.of(actionHash, probeResult.arguments.toArray(Value[]::new));
        this.arguments = probeResult.arguments;
        this.output = features.output();
        this.pathEffectHash = Fingerprints.combine(probeResult.getPathHash(), features.effectHash());

        this.featureIds = BitSets.toArray(features.features());
        Arrays.fill(contexts, BitSets.EMPTY);
        setContext(ContextKind.OWN, features.features());
    }

    void setContext(ContextKind kind, long[] bits) {
        contexts[kind.ordinal()] = bits;
    }

    long[] getContext(ContextKind kind) {
        return contexts[kind.ordinal()];
    }

    List<PathNode> getEffectfulPredecessors() {
        return hasEffect && parent != null && parent.childContext != null
                ? parent.childContext.effectfulPredecessors()
                : List.of();
    }

    /** Returns {@code parent}, or null if this node or its parent is an init step, which resets the adapter. */
    @Nullable
    PathNode getPreviousStep() {
        return parent == null || isInit() || parent.isInit() ? null : parent;
    }

    boolean isInit() {
        return transition.calls().get(0).kind() == Call.Kind.INIT;
    }

    /** Returns the path from {@code ancestor} (exclusive) to this node; from the root if {@code ancestor} is null. */
    List<PathNode> getPathAfter(@Nullable PathNode ancestor) {
        List<PathNode> path = new ArrayList<>();
        for (PathNode node = this; node != null && !node.equals(ancestor); node = node.parent) {
            path.add(node);
        }
        Collections.reverse(path);
        return path;
    }

    List<Transition> getTransitions() {
        return getPathAfter(null).stream().map(node -> node.transition).toList();
    }
}
