package dev.quintmbt.core.conformance;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.type.Type;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.CompositeValue;
import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.TupleValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueException;
import dev.quintmbt.core.value.ValueStructure;
import dev.quintmbt.core.value.VariantValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Coerces untyped external values to a spec's types, which also disambiguates variants from records. */
public final class ValueCoercer {
    private ValueCoercer() {}

    /**
     * Returns {@code value} as a value of {@code type}, or empty on a type mismatch. JSON arrays are accepted as sets
     * and tuples, and JSON objects as maps.
     */
    public static Optional<Value> tryCoerce(Value value, Type type) {
        try {
            return Optional.of(coerceValue(value, type.resolveAliases()));
        } catch (ValueException _) {
            return Optional.empty();
        }
    }

    private static Value coerceValue(Value value, Type type) {
        return switch (type) {
            case Type.Basic.BOOL -> requireMatch(value instanceof BoolValue ? value : null);
            case Type.Basic.INT -> requireMatch(value instanceof IntValue ? value : null);
            case Type.Basic _ -> requireMatch(value instanceof StrValue ? value : null);
            case Type.Applied applied -> coerceCollection(value, applied);
            case Type.Row row ->
                requireMatch(
                        switch (row.kind()) {
                            case SUM -> coerceVariant(value, row);
                            case RECORD -> coerceRecord(value, row);
                            case TUPLE -> coerceTuple(value, row);
                        });
            case Type.Alias _, Type.Unknown _ -> value;
        };
    }

    private static Value coerceCollection(Value value, Type.Applied type) {
        Type elementType = type.arguments().get(0).resolveAliases();
        if (type.constructor() != Type.Constructor.MAP) {
            boolean isSet = type.constructor() == Type.Constructor.SET;
            // Apalache does not always distinguish lists from tuples.
            Value[] items = ValueStructure.getChildren(requireMatch(
                            value instanceof ListValue
                                            || (!isSet && value instanceof TupleValue)
                                            || (isSet && value instanceof SetValue)
                                    ? value
                                    : null))
                    .stream()
                    .map(item -> coerceValue(item, elementType))
                    .toArray(Value[]::new);
            return isSet ? EnumeratedSet.of(items) : new ListValue(items);
        }
        List<Value> pairs = new ArrayList<>();
        Type mapValueType = type.arguments().get(1).resolveAliases();
        if (value instanceof RecordValue object) {
            for (int i = 0; i < object.getNames().length; i++) {
                String name = object.getNames()[i];
                Value key = elementType == Type.Basic.INT && name.matches("-?\\d{1,100}")
                        ? IntValue.parse(name)
                        : StrValue.of(name);
                pairs.add(
                        new TupleValue(coerceValue(key, elementType), coerceValue(object.getItems()[i], mapValueType)));
            }
        } else {
            MapValue map = (MapValue) requireMatch(value instanceof MapValue ? value : null);
            for (int i = 0; i < map.getSize(); i++) {
                pairs.add(new TupleValue(
                        coerceValue(map.getKeys().getElement(i), elementType),
                        coerceValue(map.getValue(i), mapValueType)));
            }
        }
        return MapValue.ofPairs(pairs.toArray(Value[]::new));
    }

    private static @Nullable Value coerceVariant(Value value, Type.Row type) {
        Value tag = value instanceof VariantValue variant
                ? StrValue.of(variant.getLabel())
                : value instanceof RecordValue record && record.getNames().length <= 2 ? record.get("tag") : value;
        Value payload = value instanceof VariantValue variant
                ? variant.getPayload()
                : value instanceof RecordValue record ? record.get("value") : null;
        Type payloadType = tag instanceof StrValue label ? type.fields().get(label.getText()) : null;
        return payloadType == null
                ? null
                : new VariantValue(
                        (StrValue) requireNonNull(tag),
                        coerceValue(
                                Objects.requireNonNullElse(payload, TupleValue.UNIT), payloadType.resolveAliases()));
    }

    private static @Nullable Value coerceRecord(Value value, Type.Row type) {
        if (!(value instanceof RecordValue record)
                || !Set.of(record.getNames()).equals(type.fields().keySet())) {
            return null;
        }
        Value[] items = new Value[record.getItems().length];
        Arrays.setAll(
                items,
                i -> coerceValue(
                        record.getItems()[i],
                        requireNonNull(type.fields().get(record.getNames()[i])).resolveAliases()));
        return new RecordValue(record.getNames(), items);
    }

    private static @Nullable Value coerceTuple(Value value, Type.Row type) {
        // Apalache writes the unit value as a string, or as a record with a tag.
        if (type.fields().isEmpty()
                && ((value instanceof StrValue string && string.getText().equalsIgnoreCase("U_OF_UNIT"))
                        || (value instanceof RecordValue record
                                && Objects.equals(record.get("tag"), StrValue.of("UNIT"))))) {
            return TupleValue.UNIT;
        }
        List<Type> types = type.getChildren();
        if (!(value instanceof CompositeValue items)
                || (value instanceof RecordValue && !types.isEmpty())
                || items.getItems().length != types.size()) {
            return null;
        }
        return new TupleValue(IntStream.range(0, types.size())
                .mapToObj(i -> coerceValue(items.getItems()[i], types.get(i).resolveAliases()))
                .toArray(Value[]::new));
    }

    private static Value requireMatch(@Nullable Value value) {
        if (value == null) {
            throw new ValueException("The value does not match the expected type");
        }
        return value;
    }
}
