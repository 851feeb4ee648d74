package dev.quintmbt.core.testgen;

import static dev.quintmbt.core.value.Fingerprints.combine;
import static dev.quintmbt.core.value.Fingerprints.mix;

import dev.quintmbt.core.value.CompositeValue;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Extracts features from the difference between two states. Each is a hash of an access path, a change kind, and
 * whether the change occurs more than once.
 */
final class StateDeltaFeatures {
    private static final int MAX_COMPARED_LIST_LENGTH = 64;

    private enum ChangeKind {
        ADDED,
        REMOVED,
        FIRST_REMOVED,
        LAST_ADDED,
        REORDERED,
        DIRECTION,
        KIND
    }

    private final List<Long> features = new ArrayList<>();
    private long cost;

    /** @param readVariables the indices of the variables that the step action reads */
    StateDeltaFeatures(Value[] from, Value[] to, int[] readVariables) {
        for (int variable : readVariables) {
            if (from[variable] != null && to[variable] != null) {
                diffValues(AccessPaths.ofVariable(variable), from[variable], to[variable]);
            }
        }
    }

    List<Long> getFeatures() {
        return features;
    }

    long getCost() {
        return cost;
    }

    @SuppressWarnings("ReferenceEquality") // Most of a state is shared with the one before.
    private void diffValues(long accessPath, Value before, Value after) {
        cost++;
        if (before == after || before.isEqualTo(after)) {
            return;
        }
        switch (before) {
            case MapValue map -> diffMaps(accessPath, map, (MapValue) after);
            case SetValue set -> {
                cost += 4 * (set.getCount() + ((SetValue) after).getCount());
                diffElements(
                        accessPath,
                        List.of(set.exclude((SetValue) after).getElements()),
                        List.of(((SetValue) after).exclude(set).getElements()));
            }
            case ListValue list -> diffLists(accessPath, list.getItems(), ((ListValue) after).getItems());
            case CompositeValue record -> {
                for (int i = 0; i < record.getItems().length; i++) {
                    diffValues(
                            AccessPaths.ofField(accessPath, i),
                            record.getItems()[i],
                            ((CompositeValue) after).getItems()[i]);
                }
            }
            case IntValue number -> {
                addFeature(accessPath, ChangeKind.DIRECTION, Integer.signum(number.compare((IntValue) after)));
                if (AccessPaths.classifyValue(before) != AccessPaths.classifyValue(after)) {
                    addFeature(accessPath, ChangeKind.KIND, AccessPaths.classifyValue(after));
                }
            }
            default -> {
                addFeature(
                        accessPath,
                        ChangeKind.KIND,
                        mix(AccessPaths.classifyValue(before)) + AccessPaths.classifyValue(after));
                if (before instanceof VariantValue oldVariant
                        && after instanceof VariantValue newVariant
                        && oldVariant.getLabel().equals(newVariant.getLabel())) {
                    diffValues(
                            AccessPaths.ofField(
                                    accessPath, oldVariant.getLabel().hashCode()),
                            oldVariant.getPayload(),
                            newVariant.getPayload());
                }
            }
        }
    }

    private void diffMaps(long accessPath, MapValue before, MapValue after) {
        if (before.getKeys().isEqualTo(after.getKeys())) {
            for (int i = 0; i < before.getSize(); i++) {
                diffValues(AccessPaths.ofElement(accessPath), before.getValue(i), after.getValue(i));
            }
            return;
        }
        for (Value key : before.getKeys().union(after.getKeys()).getElements()) {
            Value oldValue = before.find(key);
            Value newValue = after.find(key);
            cost += 10;
            if (oldValue == null || newValue == null) {
                addFeature(accessPath, oldValue == null ? ChangeKind.ADDED : ChangeKind.REMOVED, 0);
            } else {
                diffValues(AccessPaths.ofElement(accessPath), oldValue, newValue);
            }
        }
    }

    private void diffLists(long accessPath, Value[] before, Value[] after) {
        if (before.length > MAX_COMPARED_LIST_LENGTH) {
            addFeature(accessPath, ChangeKind.DIRECTION, Integer.compare(before.length, after.length));
            return;
        }
        List<Value> removed = new ArrayList<>(Arrays.asList(before));
        List<Value> added = new ArrayList<>();
        for (Value item : after) {
            if (!removed.remove(item)) {
                added.add(item);
            }
        }
        cost += 4L * (before.length + after.length);
        diffElements(accessPath, removed, added);
        if (!removed.isEmpty() && before.length > 1) {
            addFeature(accessPath, ChangeKind.FIRST_REMOVED, removed.get(0).isEqualTo(before[0]) ? 1 : 0);
        }
        if (!added.isEmpty() && after.length > 1) {
            addFeature(accessPath, ChangeKind.LAST_ADDED, added.getLast().isEqualTo(after[after.length - 1]) ? 1 : 0);
        }
        if (removed.isEmpty() && added.isEmpty()) {
            addFeature(accessPath, ChangeKind.REORDERED, 0);
        }
    }

    private void diffElements(long accessPath, List<Value> removed, List<Value> added) {
        // A spec updates a record in a collection by removing it and adding the new version.
        if (removed.size() == 1 && added.size() == 1 && AccessPaths.hasFields(removed.get(0))) {
            diffValues(AccessPaths.ofElement(accessPath), removed.get(0), added.get(0));
        } else {
            removed.forEach(element -> addFeature(accessPath, ChangeKind.REMOVED, 0));
            added.forEach(element -> addFeature(accessPath, ChangeKind.ADDED, 0));
        }
    }

    private void addFeature(long accessPath, ChangeKind change, long detail) {
        long feature = combine(mix(accessPath + change.name().hashCode()), detail);
        if (!features.contains(feature)) {
            features.add(feature);
        } else if (!features.contains(feature + 1)) {
            features.add(feature + 1);
        }
    }
}
