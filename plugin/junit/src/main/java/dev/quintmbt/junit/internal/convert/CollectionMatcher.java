package dev.quintmbt.junit.internal.convert;

import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.Value;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares a collection with a value in place. Encoding it would allocate several objects for each element. */
final class CollectionMatcher {
    private final ValueEncoder encoder;

    CollectionMatcher(ValueEncoder encoder) {
        this.encoder = encoder;
    }

    /** Returns whether {@code expected} is a collection, and equals the encoding of {@code object}. */
    boolean matchesCollection(@Nullable Object object, Value expected) {
        return switch (expected) {
            case MapValue map -> object instanceof Map<?, ?> actual && matchesMap(actual, map);
            case EnumeratedSet set -> object instanceof Set<?> actual && matchesSet(actual, set);
            case ListValue list -> object instanceof List<?> actual && matchesList(actual, list.getItems());
            default -> false;
        };
    }

    private boolean matchesMap(Map<?, ?> actual, MapValue expected) {
        BitSet matched = new BitSet(expected.getSize());
        int index = -1;
        for (Map.Entry<?, ?> entry : actual.entrySet()) {
            index = matchElement(entry.getKey(), expected.getKeys(), index + 1, matched);
            if (index < 0 || !matchesItem(entry.getValue(), expected.getValue(index))) {
                return false;
            }
        }
        return matched.cardinality() == expected.getSize();
    }

    private boolean matchesSet(Set<?> actual, EnumeratedSet expected) {
        BitSet matched = new BitSet((int) expected.getCount());
        int index = -1;
        for (Object element : actual) {
            index = matchElement(element, expected, index + 1, matched);
            if (index < 0) {
                return false;
            }
        }
        return matched.cardinality() == expected.getCount();
    }

    private boolean matchesList(List<?> actual, Value[] expected) {
        int count = 0;
        for (Object item : actual) {
            if (count == expected.length || !matchesItem(item, expected[count++])) {
                return false;
            }
        }
        return count == expected.length;
    }

    /** Adds the index of {@code element} to {@code matched} and returns it. Negative if it is absent or a duplicate. */
    private int matchElement(@Nullable Object element, EnumeratedSet set, int likelyIndex, BitSet matched) {
        int index = likelyIndex < set.getCount() && matchesScalar(element, set.getElement(likelyIndex))
                ? likelyIndex
                : set.indexOf(encoder.encode(element));
        if (index < 0 || matched.get(index)) {
            return -1;
        }
        matched.set(index);
        return index;
    }

    private boolean matchesItem(@Nullable Object item, Value expected) {
        return matchesScalar(item, expected) || encoder.encode(item, expected).isEqualTo(expected);
    }

    private static boolean matchesScalar(@Nullable Object object, Value expected) {
        return switch (expected) {
            case IntValue number ->
                object instanceof Long actual && number.fitsLong() && number.toClampedLong() == actual;
            case StrValue string -> string.getText().equals(object);
            default -> false;
        };
    }
}
