package dev.quintmbt.core.testgen;

import static dev.quintmbt.core.value.Fingerprints.combine;
import static dev.quintmbt.core.value.Fingerprints.mix;

import dev.quintmbt.core.value.CompositeValue;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueStructure;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Extracts features that relate a step's arguments to the source state: where each argument occurs, and the contents of
 * the map entries that have it as key.
 */
final class ArgumentFeatures {
    private static final int MAX_ELEMENTS = 8;
    private static final int MAX_ENTRY_INTEGERS = 8;

    private enum FeatureKind {
        IS_KEY,
        OCCURS,
        NAMES,
        TO_NAMED
    }

    private final List<Value> arguments;
    private final LongConsumer featureSink;
    private final List<EntryInteger> entryIntegers = new ArrayList<>();
    private long cost;

    /** An integer in a map entry whose key is an argument. */
    private record EntryInteger(long accessPath, IntValue value) {}

    ArgumentFeatures(List<Value> arguments, Value[] state, int[] variables, LongConsumer featureSink) {
        this.arguments = arguments;
        this.featureSink = featureSink;
        for (int variable : variables) {
            if (state[variable] != null && !arguments.isEmpty()) {
                findOccurrences(AccessPaths.ofVariable(variable), state[variable]);
            }
        }
    }

    long getCost() {
        return cost;
    }

    private void findOccurrences(long accessPath, Value value) {
        cost += 4;
        if (AccessPaths.hasFields(value)) {
            Value[] fields = ((CompositeValue) value).getItems();
            for (int i = 0; i < fields.length; i++) {
                findOccurrences(AccessPaths.ofField(accessPath, i), fields[i]);
            }
        } else if (AccessPaths.isCollection(value)) {
            if (value instanceof MapValue map && map.getSize() > 0) {
                lookUpArguments(accessPath, map);
            }
            for (int i = 0; i < Math.min(MAX_ELEMENTS, AccessPaths.getSize(value)); i++) {
                // A list is often a queue, so its head gets a separate access path.
                findOccurrences(
                        AccessPaths.ofElement(value instanceof ListValue && i > 0 ? ~accessPath : accessPath),
                        AccessPaths.getElement(value, i));
            }
        } else if (!(value instanceof IntValue)) {
            for (int i = 0; i < arguments.size(); i++) {
                if (ValueStructure.areTypeCompatible(arguments.get(i), value)
                        && arguments.get(i).isEqualTo(value)) {
                    addFeature(accessPath, FeatureKind.OCCURS, i, 0);
                }
            }
        }
    }

    private void lookUpArguments(long accessPath, MapValue map) {
        for (int i = 0; i < arguments.size(); i++) {
            if (ValueStructure.areTypeCompatible(arguments.get(i), map.getKeys().getElement(0))) {
                Value entry = map.find(arguments.get(i));
                addFeature(accessPath, FeatureKind.IS_KEY, i, entry == null ? 0 : 1);
                if (entry != null) {
                    addEntryFeatures(AccessPaths.ofField(AccessPaths.ofElement(accessPath), -2 - i), entry);
                }
            }
        }
    }

    private void addEntryFeatures(long accessPath, Value value) {
        if (AccessPaths.hasFields(value)) {
            Value[] fields = ((CompositeValue) value).getItems();
            for (int i = 0; i < fields.length; i++) {
                addEntryFeatures(AccessPaths.ofField(accessPath, i), fields[i]);
            }
        } else if (AccessPaths.isCollection(value)) {
            addFeature(accessPath, FeatureKind.NAMES, 0, Math.min(2, AccessPaths.getSize(value)));
            findOccurrences(accessPath, value);
        } else {
            addFeature(accessPath, FeatureKind.NAMES, 0, AccessPaths.classifyValue(value));
            for (int i = 0; i < arguments.size(); i++) {
                if (ValueStructure.areTypeCompatible(arguments.get(i), value)) {
                    int order = Integer.signum(value.compareTo(arguments.get(i)));
                    addFeature(
                            accessPath, FeatureKind.TO_NAMED, i, value instanceof IntValue ? order : Math.abs(order));
                }
            }
            if (value instanceof IntValue number && entryIntegers.size() < MAX_ENTRY_INTEGERS) {
                entryIntegers.forEach(other -> featureSink.accept(
                        combine(accessPath, other.accessPath()) + Integer.signum(number.compare(other.value()))));
                entryIntegers.add(new EntryInteger(accessPath, number));
            }
        }
    }

    private void addFeature(long accessPath, FeatureKind kind, int argumentIndex, long detail) {
        featureSink.accept(combine(mix(accessPath + kind.name().hashCode() + argumentIndex), detail));
    }
}
