package dev.quintmbt.core.value;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Structural traversal of values, and a type compatibility check for values from outside a spec. */
public final class ValueStructure {
    private ValueStructure() {}

    /** Returns false if the structure of {@code first} and {@code second} shows that their types differ. */
    public static boolean areTypeCompatible(Value first, Value second) {
        if (first.getKind() != second.getKind()) {
            return false;
        }
        if (first instanceof ListValue a && second instanceof ListValue b) {
            return a.items.length == 0 || b.items.length == 0 || areTypeCompatible(a.items[0], b.items[0]);
        }
        if (first instanceof CompositeValue a && second instanceof CompositeValue b) {
            return a.items.length == b.items.length
                    && (!(a instanceof RecordValue record)
                            || Arrays.equals(record.getNames(), ((RecordValue) b).getNames()))
                    && IntStream.range(0, a.items.length).allMatch(i -> areTypeCompatible(a.items[i], b.items[i]));
        }
        if (first instanceof SetValue a && second instanceof SetValue b) {
            return a.getCount() == 0 || b.getCount() == 0 || areTypeCompatible(a.getElement(0), b.getElement(0));
        }
        if (first instanceof MapValue a && second instanceof MapValue b) {
            return areTypeCompatible(a.getKeys(), b.getKeys())
                    && (a.getSize() == 0 || b.getSize() == 0 || areTypeCompatible(a.getValue(0), b.getValue(0)));
        }
        return !(first instanceof VariantValue a
                        && second instanceof VariantValue b
                        && a.getLabel().equals(b.getLabel()))
                || areTypeCompatible(a.getPayload(), b.getPayload());
    }

    /** Adds {@code value} and all values nested in it to {@code subvalues}. */
    public static void collectSubvalues(Value value, Set<Value> subvalues) {
        if (subvalues.add(value)) {
            getChildren(value).forEach(child -> collectSubvalues(child, subvalues));
        }
    }

    /** Returns the number of values in {@code value}, including itself. Stops counting once it is above {@code limit}. */
    public static long countValues(Value value, long limit) {
        long count = 1;
        for (Value child : getChildren(value)) {
            if (count > limit) {
                break;
            }
            count += countValues(child, limit - count);
        }
        return count;
    }

    /** Returns the direct children of {@code value}. For a map, these are its keys followed by its values. */
    public static List<Value> getChildren(Value value) {
        return switch (value) {
            case BoolValue _, IntValue _, StrValue _ -> List.of();
            case CompositeValue composite -> Arrays.asList(composite.items);
            case SetValue set -> Arrays.asList(set.getElements());
            case VariantValue variant -> List.of(variant.getPayload());
            case MapValue map ->
                new AbstractList<>() {
                    @Override
                    public Value get(int index) {
                        return index < map.getSize()
                                ? map.getKeys().elements[index]
                                : map.getValue(index - map.getSize());
                    }

                    @Override
                    public int size() {
                        return 2 * map.getSize();
                    }
                };
        };
    }
}
