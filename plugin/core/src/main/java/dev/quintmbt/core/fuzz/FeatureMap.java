package dev.quintmbt.core.fuzz;

import dev.quintmbt.core.fuzz.GuidedSampler.SampledStep;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.CompositeValue;
import dev.quintmbt.core.value.Fingerprints;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The coverage features that the traces so far have reached, in a bitmap of fixed size, as AFL keeps its edges. */
final class FeatureMap {
    private static final int SIZE = 1 << 20;
    private static final int PATH_SLOT_COUNT = 1 << 12;
    private static final int ENTITY_SLOT_COUNT = 1 << 6;

    private final BitSet features = new BitSet(SIZE);
    private final long[] pathCounts = new long[PATH_SLOT_COUNT];

    /** For each argument value, by hash: the last two paths with an effect that the current trace took with it. */
    private final long[] entityHistories = new long[2 * ENTITY_SLOT_COUNT];

    private long previousPath;
    private boolean hasNewFeature;

    void startTrace() {
        Arrays.fill(entityHistories, 0);
        previousPath = 0;
    }

    /** Returns how often the path of {@code step} has been taken. */
    long getPathCount(SampledStep step) {
        return pathCounts[toPathSlot(step)];
    }

    /** Adds the next step of the current trace. Returns whether it has a new feature. */
    boolean addStep(SampledStep step) {
        long path = step.pathHash();
        pathCounts[toPathSlot(step)]++;
        hasNewFeature = false;
        addFeature(path, previousPath);
        for (Call call : step.transition().calls()) {
            for (Value argument : call.arguments().values()) {
                int slot = 2 * (argument.hashCode() & (ENTITY_SLOT_COUNT - 1));
                addFeature(path, Fingerprints.combine(entityHistories[slot], entityHistories[slot + 1]));
                if (step.hasEffect()) {
                    entityHistories[slot + 1] = entityHistories[slot];
                    entityHistories[slot] = path;
                }
            }
        }
        if (step.hasEffect()) {
            previousPath = path;
            Value[] state = step.transition().state();
            for (int variable = 0; variable < state.length; variable++) {
                addFeature(path + variable + 1, abstractValue(state[variable]));
            }
        }
        return hasNewFeature;
    }

    private static int toPathSlot(SampledStep step) {
        return (int) Fingerprints.mix(step.pathHash()) & (PATH_SLOT_COUNT - 1);
    }

    private void addFeature(long path, long context) {
        int index = (int) Fingerprints.mix(Fingerprints.combine(path, context)) & (SIZE - 1);
        hasNewFeature |= !features.get(index);
        features.set(index);
    }

    /** Maps a value to one of a few classes: its label, or the bucket of its magnitude or size. */
    private static long abstractValue(@Nullable Value value) {
        return switch (value) {
            case null -> 0;
            case StrValue _ -> 0;
            case BoolValue _ -> value.getFingerprint();
            case IntValue number -> toBucket(number.toClampedLong());
            case SetValue set -> toBucket(set.getCount());
            case MapValue map -> toBucket(map.getSize());
            case ListValue list -> toBucket(list.getItems().length);
            case VariantValue variant -> variant.getLabel().hashCode();
            case CompositeValue composite -> {
                long hash = 0;
                for (Value item : composite.getItems()) {
                    hash = Fingerprints.combine(hash, abstractValue(item));
                }
                yield hash;
            }
        };
    }

    private static long toBucket(long number) {
        return number < 4 ? Math.max(-1, number) : Math.min(6, 65 - Long.numberOfLeadingZeros(number));
    }
}
