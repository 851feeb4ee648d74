package dev.quintmbt.core.testgen;

import static dev.quintmbt.core.value.Fingerprints.combine;
import static dev.quintmbt.core.value.Fingerprints.mix;

import dev.quintmbt.core.value.CompositeValue;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Extracts features from a state: bucketed sizes and integers, variant labels, and comparisons of adjacent elements.
 */
final class StateFeatures {
    private static final int MAX_ELEMENTS = 16;
    private static final int SATURATION_LIMIT = 3;

    private enum FeatureKind {
        VALUE,
        SIZE,
        TO_CLOCK,
        ELEMENT,
        TO_NEIGHBOUR
    }

    private final Sink sink;

    /** Integers outside any collection. One is often a clock that is compared with deadlines in collection elements. */
    private final List<IntValue> topLevelIntegers = new ArrayList<>();

    interface Sink {
        void add(long feature);

        /** Returns whether {@code feature} was already added for the current state. */
        boolean contains(long feature);
    }

    private StateFeatures(Sink sink) {
        this.sink = sink;
    }

    static void extractFeatures(Value[] state, int[] variables, Sink sink) {
        StateFeatures extractor = new StateFeatures(sink);
        for (int variable : variables) {
            extractor.collectTopLevelIntegers(state[variable]);
        }
        for (int variable : variables) {
            if (state[variable] != null) {
                extractor.addValueFeatures(AccessPaths.ofVariable(variable), state[variable], false);
            }
        }
    }

    private void collectTopLevelIntegers(@Nullable Value value) {
        if (value instanceof IntValue number && topLevelIntegers.size() < SATURATION_LIMIT) {
            topLevelIntegers.add(number);
        } else if (value instanceof RecordValue record) {
            for (Value field : record.getItems()) {
                collectTopLevelIntegers(field);
            }
        }
    }

    /** Adds the features of {@code value}, and returns a hash of those outside collection elements. */
    private long addValueFeatures(long accessPath, Value value, boolean inElement) {
        long hash = 0;
        if (value instanceof IntValue number) {
            hash = addFeature(accessPath, FeatureKind.VALUE, clampToBucket(number));
            for (int i = 0; inElement && i < topLevelIntegers.size(); i++) {
                hash += addFeature(
                        accessPath,
                        FeatureKind.TO_CLOCK,
                        10L * i + clampToBucket(number.minus(topLevelIntegers.get(i))));
            }
        } else if (AccessPaths.hasFields(value)) {
            Value[] fields = ((CompositeValue) value).getItems();
            for (int i = 0; i < fields.length; i++) {
                hash += addValueFeatures(AccessPaths.ofField(accessPath, i), fields[i], inElement);
            }
        } else if (AccessPaths.isCollection(value)) {
            hash = addFeature(accessPath, FeatureKind.SIZE, Math.min(SATURATION_LIMIT, AccessPaths.getSize(value)));
            addElementFeatures(AccessPaths.ofElement(accessPath), value);
        } else {
            hash = addFeature(accessPath, FeatureKind.VALUE, AccessPaths.classifyValue(value));
            if (value instanceof VariantValue variant) {
                hash += addValueFeatures(
                        AccessPaths.ofField(accessPath, variant.getLabel().hashCode()),
                        variant.getPayload(),
                        inElement);
            }
        }
        return hash;
    }

    private void addElementFeatures(long accessPath, Value collection) {
        for (int i = 0; i < Math.min(MAX_ELEMENTS, AccessPaths.getSize(collection)); i++) {
            Value element = AccessPaths.getElement(collection, i);
            addFeature(accessPath, FeatureKind.ELEMENT, addValueFeatures(accessPath, element, true));
            if (i > 0) {
                compareAdjacentElements(
                        accessPath,
                        AccessPaths.getElement(collection, i - 1),
                        element,
                        collection instanceof ListValue);
            }
        }
    }

    private void compareAdjacentElements(long accessPath, Value first, Value second, boolean ordered) {
        if (AccessPaths.hasFields(first)) {
            Value[] fields = ((CompositeValue) first).getItems();
            for (int i = 0; i < fields.length; i++) {
                compareAdjacentElements(
                        AccessPaths.ofField(accessPath, i),
                        fields[i],
                        ((CompositeValue) second).getItems()[i],
                        ordered);
            }
        } else {
            int order = ordered && first instanceof IntValue
                    ? Integer.signum(first.compareTo(second))
                    : first.isEqualTo(second) ? 0 : 1;
            sink.add(hashFeature(accessPath, FeatureKind.TO_NEIGHBOUR, order));
        }
    }

    private static long clampToBucket(IntValue number) {
        return Math.max(-1, Math.min(SATURATION_LIMIT, number.toClampedLong()));
    }

    /** Adds a feature and returns its hash. A repeated occurrence is added as a distinct feature. */
    private long addFeature(long accessPath, FeatureKind kind, long detail) {
        long hash = hashFeature(accessPath, kind, detail);
        sink.add(sink.contains(hash) ? hash + 1 : hash);
        return hash;
    }

    private static long hashFeature(long accessPath, FeatureKind kind, long detail) {
        return mix(combine(mix(accessPath + kind.name().hashCode()), detail));
    }
}
