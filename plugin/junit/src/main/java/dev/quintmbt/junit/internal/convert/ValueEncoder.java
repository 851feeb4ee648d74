package dev.quintmbt.junit.internal.convert;

import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.TupleValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Converts Java objects to Quint values for comparison and printing. */
public final class ValueEncoder {
    /** Objects with no Quint representation. Each is encoded by its index, so equal objects get equal values. */
    private final List<Object> opaqueObjects = new ArrayList<>();

    /** Like {@link #encode(Object)}, but returns each collection in {@code expected} that is equal, not a copy. */
    public Value encode(@Nullable Object object, Value expected) {
        if (object instanceof Record && expected instanceof RecordValue record) {
            return RecordIntrospector.describeRecord(object.getClass()).isReadable()
                    ? encodeRecord(object, record)
                    : encode(object);
        }
        return new CollectionMatcher(this).matchesCollection(object, expected) ? expected : encode(object);
    }

    public Value encode(@Nullable Object object) {
        return switch (object) {
            case null -> VariantValue.of("null", TupleValue.UNIT);
            case Boolean flag -> BoolValue.of(flag);
            case String text -> StrValue.of(text);
            case Long _, Integer _, Short _, Byte _ -> IntValue.of(((Number) object).longValue());
            case BigInteger number -> IntValue.of(number);
            case Set<?> set -> encodeSet(set);
            case List<?> list -> new ListValue(encodeAll(list));
            case Map<?, ?> map -> encodeMap(map);
            case Enum<?> constant -> RecordIntrospector.getVariantValue(constant);
            case Optional<?> optional ->
                VariantValue.of(
                        optional.isEmpty() ? "None" : "Some",
                        optional.map(this::encode).orElse(TupleValue.UNIT));
            case Record _
            when RecordIntrospector.describeRecord(object.getClass()).isReadable() -> encodeRecord(object, null);
            default -> encodeOpaque(object);
        };
    }

    private Value encodeSet(Set<?> set) {
        Value[] elements = encodeAll(set);
        EnumeratedSet encoded = EnumeratedSet.of(elements.clone());
        return encoded.getCount() == elements.length ? encoded : markDuplicates(elements);
    }

    private Value encodeMap(Map<?, ?> map) {
        List<Value> entries = new ArrayList<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            entries.add(new TupleValue(encode(entry.getKey()), encode(entry.getValue())));
        }
        MapValue encoded = MapValue.ofPairs(entries.toArray(Value[]::new));
        return encoded.getValues().length == entries.size() ? encoded : markDuplicates(entries.toArray(Value[]::new));
    }

    /** An identity-based set or map can contain duplicates. The result equals no spec value. */
    private static Value markDuplicates(Value[] items) {
        return VariantValue.of("WithDuplicates", new ListValue(items));
    }

    private Value encodeRecord(Object record, @Nullable RecordValue expected) {
        RecordIntrospector.RecordDescriptor descriptor = RecordIntrospector.describeRecord(record.getClass());
        Object[] components = descriptor.readComponents(record);
        Value[] items = new Value[components.length];
        for (int i = 0; i < items.length; i++) {
            Value expectedItem =
                    expected == null ? null : expected.get(descriptor.names().get(i));
            items[i] = expectedItem == null ? encode(components[i]) : encode(components[i], expectedItem);
        }
        if (descriptor.variantLabel() != null) {
            return VariantValue.of(descriptor.variantLabel(), items.length == 0 ? TupleValue.UNIT : items[0]);
        }
        RecordValue layout = descriptor.layout();
        if (layout == null) {
            return new TupleValue(items);
        }
        Value[] fields = new Value[layout.getItems().length];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = items[(int) ((IntValue) layout.getItems()[i]).toClampedLong()];
        }
        return new RecordValue(layout.getNames(), fields);
    }

    private Value encodeOpaque(Object object) {
        int index = IntStream.range(0, opaqueObjects.size())
                .filter(i -> Objects.deepEquals(opaqueObjects.get(i), object))
                .findFirst()
                .orElse(opaqueObjects.size());
        if (index == opaqueObjects.size()) {
            opaqueObjects.add(object);
        }
        return VariantValue.of(
                object.getClass().getSimpleName() + "#" + (index + 1),
                StrValue.of(String.valueOf(opaqueObjects.get(index))));
    }

    private Value[] encodeAll(Collection<?> items) {
        List<Value> values = new ArrayList<>();
        for (Object item : items) {
            values.add(encode(item));
        }
        return values.toArray(Value[]::new);
    }
}
