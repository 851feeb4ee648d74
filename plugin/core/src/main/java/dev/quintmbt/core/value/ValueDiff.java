package dev.quintmbt.core.value;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One difference between two values.
 *
 * @param path such as {@code reservations[2].user}
 * @param first null if {@code path} exists only in the second value
 * @param second null if {@code path} exists only in the first value
 * @param isElement whether {@code path} denotes a set, and the non-null value is an element that the other set lacks
 */
public record ValueDiff(
        String path, @Nullable Value first, @Nullable Value second, boolean isElement) {
    /** Returns the innermost differences between {@code first} and {@code second}; empty if they are equal. */
    public static List<ValueDiff> between(String path, @Nullable Value first, @Nullable Value second) {
        List<ValueDiff> differences = new ArrayList<>();
        collectDifferences(path, first, second, differences);
        return differences;
    }

    /** For example {@code reservations[2]: spec "bob", code absent}. */
    public String describe(String firstLabel, String secondLabel) {
        if (isElement) {
            return path + ": " + (first != null ? firstLabel : secondLabel) + " has "
                    + formatValue(first != null ? first : second) + ", " + (first != null ? secondLabel : firstLabel)
                    + " does not";
        }
        return path + ": " + firstLabel + " " + formatValue(first) + ", " + secondLabel + " " + formatValue(second);
    }

    /** For example {@code stock: 3 -> 2}. */
    public String formatAsChange() {
        if (isElement) {
            return path + (first != null ? ": loses " + formatValue(first) : ": gains " + formatValue(second));
        }
        return path + ": " + formatValue(first) + " -> " + formatValue(second);
    }

    private static String formatValue(@Nullable Value value) {
        return value == null ? "absent" : ValuePrinter.printAbbreviated(value);
    }

    private static void collectDifferences(
            String path, @Nullable Value first, @Nullable Value second, List<ValueDiff> differences) {
        if (Objects.equals(first, second)) {
            return;
        }
        if (first instanceof MapValue a && second instanceof MapValue b) {
            collectEntryDifferences(path, a, b, differences);
        } else if (first instanceof SetValue a
                && second instanceof SetValue b
                && Math.max(a.getCount(), b.getCount()) <= SetValue.MAX_ENUMERATED_SIZE) {
            for (Value element : a.exclude(b).getElements()) {
                differences.add(new ValueDiff(path, element, null, true));
            }
            for (Value element : b.exclude(a).getElements()) {
                differences.add(new ValueDiff(path, null, element, true));
            }
        } else if (first instanceof RecordValue a
                && second instanceof RecordValue b
                && Arrays.equals(a.getNames(), b.getNames())) {
            collectItemDifferences(a, b, i -> path + "." + a.getNames()[i], differences);
        } else if (first instanceof ListValue a && second instanceof ListValue b) {
            collectItemDifferences(a, b, i -> path + "[" + i + "]", differences);
        } else if (first instanceof TupleValue a && second instanceof TupleValue b) {
            collectItemDifferences(a, b, i -> path + "._" + (i + 1), differences);
        } else if (first instanceof VariantValue a
                && second instanceof VariantValue b
                && a.getLabel().equals(b.getLabel())
                && a.getPayload() instanceof RecordValue) {
            collectDifferences(path + "." + a.getLabel(), a.getPayload(), b.getPayload(), differences);
        } else {
            differences.add(new ValueDiff(path, first, second, false));
        }
    }

    private static void collectEntryDifferences(String path, MapValue a, MapValue b, List<ValueDiff> differences) {
        boolean hasSameKeys = a.getKeys().isEqualTo(b.getKeys());
        Value[] keys = (hasSameKeys ? a.getKeys() : a.getKeys().union(b.getKeys())).getElements();
        for (int i = 0; i < keys.length; i++) {
            Value first = hasSameKeys ? a.getValue(i) : a.find(keys[i]);
            Value second = hasSameKeys ? b.getValue(i) : b.find(keys[i]);
            if (!Objects.equals(first, second)) {
                collectDifferences(
                        path + "[" + ValuePrinter.printAbbreviated(keys[i]) + "]", first, second, differences);
            }
        }
    }

    private static void collectItemDifferences(
            CompositeValue a, CompositeValue b, IntFunction<String> path, List<ValueDiff> differences) {
        for (int i = 0; i < Math.max(a.items.length, b.items.length); i++) {
            collectDifferences(
                    path.apply(i),
                    i < a.items.length ? a.items[i] : null,
                    i < b.items.length ? b.items[i] : null,
                    differences);
        }
    }
}
