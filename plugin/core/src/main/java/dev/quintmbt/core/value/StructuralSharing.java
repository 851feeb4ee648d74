package dev.quintmbt.core.value;

import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a value that was read from outside the engine share its unchanged parts with an earlier one. */
@SuppressWarnings("ReferenceEquality") // Identity is the purpose.
public final class StructuralSharing {
    private StructuralSharing() {}

    /** Returns {@code value} with each part that is the same in {@code previous} replaced by that part. */
    public static Value shareUnchanged(Value value, @Nullable Value previous) {
        if (previous == null || previous == value || previous.getClass() != value.getClass()) {
            return value;
        }
        return switch (value) {
            case BoolValue _, IntValue _, StrValue _, LazySet _ -> value.isEqualTo(previous) ? previous : value;
            case ListValue list -> shareItems(list.items, ((ListValue) previous).items, previous, ListValue::new);
            case TupleValue tuple -> shareItems(tuple.items, ((TupleValue) previous).items, previous, TupleValue::new);
            case RecordValue record -> shareRecord(record, (RecordValue) previous);
            case VariantValue variant -> shareVariant(variant, (VariantValue) previous);
            case EnumeratedSet set -> shareSet(set, (EnumeratedSet) previous);
            case MapValue map -> shareMap(map, (MapValue) previous);
        };
    }

    private static Value shareRecord(RecordValue record, RecordValue previous) {
        return Arrays.equals(record.getNames(), previous.getNames())
                ? shareItems(
                        record.items, previous.items, previous, items -> new RecordValue(previous.getNames(), items))
                : record;
    }

    private static Value shareVariant(VariantValue variant, VariantValue previous) {
        if (!variant.getLabel().equals(previous.getLabel())) {
            return variant;
        }
        Value payload = shareUnchanged(variant.getPayload(), previous.getPayload());
        return payload == previous.getPayload() ? previous : VariantValue.of(variant.getLabel(), payload);
    }

    private static EnumeratedSet shareSet(EnumeratedSet set, EnumeratedSet previous) {
        Value[] elements = new Value[set.elements.length];
        for (int i = 0; i < elements.length; i++) {
            int index = previous.indexOf(set.elements[i]);
            elements[i] = shareUnchanged(set.elements[i], index < 0 ? null : previous.elements[index]);
        }
        return areIdentical(elements, previous.elements) ? previous : EnumeratedSet.ofSorted(elements);
    }

    private static Value shareMap(MapValue map, MapValue previous) {
        EnumeratedSet keys = shareSet(map.getKeys(), previous.getKeys());
        if (keys == previous.getKeys()) {
            return shareItems(map.getSlots(), previous.getSlots(), previous, slots -> MapValue.ofSlots(keys, slots));
        }
        Value[] values = new Value[map.getSize()];
        Arrays.setAll(values, i -> shareUnchanged(map.getValue(i), previous.find(keys.elements[i])));
        return new MapValue(keys, values);
    }

    /** Shares by index. Returns {@code previous} if all of its items remain, and else a new value. */
    private static Value shareItems(
            Value[] items, Value[] previousItems, Value previous, Function<Value[], Value> constructor) {
        Value[] shared = new Value[items.length];
        for (int i = 0; i < shared.length; i++) {
            shared[i] = shareUnchanged(items[i], i < previousItems.length ? previousItems[i] : null);
        }
        return areIdentical(shared, previousItems) ? previous : constructor.apply(shared);
    }

    private static boolean areIdentical(Value[] first, Value[] second) {
        return Arrays.equals(first, second, (a, b) -> a == b ? 0 : 1);
    }
}
