package dev.quintmbt.core.testgen;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.eval.EvaluationLog;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.CompositeValue;
import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.Fingerprints;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The probe values logged during one transition, aggregated per probe. */
public final class ProbeResult {
    private static final int MAX_ELEMENTS = 32;

    final Transition transition;
    final long actionHash;
    final List<Hit> hits = new ArrayList<>();
    /** The arguments of all calls of the transition. */
    final List<Value> arguments = new ArrayList<>();
    /** The last evaluated condition, which is taken as the decisive one in a step without an effect. */
    @Nullable
    Hit lastCondition;

    private final long pathHash;

    /** The aggregated values of one probe. */
    static final class Hit {
        final Probe probe;
        int trueCount;
        int falseCount;
        /** One bit per distance bucket that occurred. */
        int distanceMask;

        /** One bit per mask of equal fields that occurred when comparing unequal records or tuples. */
        long partialMatchMask;
        /** The variant labels or size classes that occurred. */
        Set<String> categories = Set.of();

        Hit(Probe probe) {
            this.probe = probe;
        }

        /** Allocates a sorted set only from the second category on, since most hits have at most one. */
        void addCategory(String category) {
            if (categories.isEmpty()) {
                categories = Set.of(category);
            } else if (!categories.contains(category)) {
                categories = new TreeSet<>(categories);
                categories.add(category);
            }
        }
    }

    /** @param hitsByProbe a scratch array with one element per probe */
    ProbeResult(Transition transition, List<EvaluationLog.Marker> markers, @Nullable Hit[] hitsByProbe) {
        this.transition = transition;
        Arrays.fill(hitsByProbe, null);
        for (EvaluationLog.Marker marker : markers) {
            if (marker.tag() instanceof Probe probe) {
                Hit hit = hitsByProbe[probe.index()];
                if (hit == null) {
                    hit = new Hit(probe);
                    hitsByProbe[probe.index()] = hit;
                }
                recordValues(hit, marker.values());
            }
        }
        long hash = 0;
        for (Call call : transition.calls()) {
            hash = Fingerprints.mix(hash + call.action().hashCode());
            arguments.addAll(call.arguments().values());
        }
        this.actionHash = hash;
        for (Hit hit : hitsByProbe) {
            if (hit != null) {
                hits.add(hit);
                int outcomes = Math.min(hit.trueCount, 1)
                        + 2 * Math.min(hit.falseCount, 1)
                        + (hit.probe.kind() == Probe.Kind.CASE ? 4 * hit.categories.hashCode() : 0);
                hash = outcomes == 0 ? hash : Fingerprints.mix(hash + ((long) hit.probe.index() << 32) + outcomes);
            }
        }
        this.pathHash = hash;
    }

    public Transition getTransition() {
        return transition;
    }

    /** Returns a hash of the called actions and the outcomes of all evaluated conditions. */
    public long getPathHash() {
        return pathHash;
    }

    /** Like {@link #getPathHash}, but also includes the sign of {@code left - right} for each integer comparison. */
    public long computePartitionHash() {
        long hash = pathHash;
        for (Hit hit : hits) {
            hash = Fingerprints.combine(
                    hash,
                    ((hit.distanceMask & 0b00011) != 0 ? 1 : 0)
                            + (hit.distanceMask & 0b00100)
                            + ((hit.distanceMask & 0b11000) != 0 ? 2 : 0));
        }
        return hash;
    }

    private void recordValues(Hit hit, List<Value> values) {
        Value first = values.get(0);
        switch (hit.probe.kind()) {
            case CONDITION -> recordOutcome(hit, BoolValue.isTrue(first));
            case COMPARISON -> recordComparison(hit, first, values.get(1));
            case MEMBERSHIP -> {
                recordOutcome(hit, ((SetValue) first).contains(values.get(1)));
                recordSize(hit, first);
                if (first instanceof EnumeratedSet set && values.get(1) instanceof CompositeValue) {
                    Arrays.stream(set.getElements())
                            .limit(MAX_ELEMENTS)
                            .forEach(element -> recordPartialMatch(hit, element, values.get(1)));
                }
            }

            case CASE -> hit.addCategory(((VariantValue) first).getLabel());
            case SIZE -> recordSize(hit, first);
        }
    }

    private static void recordSize(Hit hit, Value value) {
        if (value instanceof EnumeratedSet || value instanceof ListValue) {
            long size = AccessPaths.getSize(value);
            hit.addCategory(size == 0 ? "no element" : size == 1 ? "one element" : "several elements");
        }
    }

    private void recordComparison(Hit hit, Value left, Value right) {
        int order;
        if (left instanceof IntValue a && right instanceof IntValue b) {
            long distance = a.minus(b).toClampedLong();
            hit.distanceMask |= 1 << (Math.max(-2, Math.min(2, distance)) + 2);
            order = Long.signum(distance);
        } else {
            order = left.isEqualTo(right) ? 0 : 1;
            recordSize(hit, left);
            recordPartialMatch(hit, left, right);
        }
        recordOutcome(
                hit,
                switch (requireNonNull(hit.probe.operator())) {
                    case EQUAL -> order == 0;
                    case NOT_EQUAL -> order != 0;
                    case LESS -> order < 0;
                    case LESS_OR_EQUAL -> order <= 0;
                    case GREATER -> order > 0;
                    default -> order >= 0;
                });
    }

    private static void recordPartialMatch(Hit hit, Value left, Value right) {
        if (left instanceof CompositeValue a
                && right instanceof CompositeValue b
                && !(a instanceof ListValue)
                && a.getItems().length <= 6) {
            int equalFieldMask = 0;
            for (int i = 0; i < a.getItems().length; i++) {
                equalFieldMask |= a.getItems()[i].isEqualTo(b.getItems()[i]) ? 1 << i : 0;
            }
            hit.partialMatchMask |= equalFieldMask != 0 && Integer.bitCount(equalFieldMask) < a.getItems().length
                    ? 1L << equalFieldMask
                    : 0;
        }
    }

    private void recordOutcome(Hit hit, boolean outcome) {
        hit.trueCount += outcome ? 1 : 0;
        hit.falseCount += outcome ? 0 : 1;
        lastCondition = hit;
    }
}
