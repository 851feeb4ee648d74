package dev.quintmbt.core.obligation;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What is known of a term's value in every state and for every choice. */
sealed interface AbstractValue {
    record Unknown() implements AbstractValue {}

    record Constant(Value value) implements AbstractValue {}

    /** A variant whose label is known. */
    record Variant(String label, AbstractValue payload) implements AbstractValue {}

    /** A record or tuple of which some fields are known. The fields of a tuple are named from "1". */
    record Composite(Map<String, AbstractValue> fields) implements AbstractValue {}

    default boolean isTrue() {
        return this instanceof Constant(BoolValue value) && BoolValue.isTrue(value);
    }

    default boolean isFalse() {
        return this instanceof Constant(BoolValue value) && !BoolValue.isTrue(value);
    }

    /** Returns this value as a variant; empty if its label is unknown. */
    default Optional<Variant> toVariant() {
        return switch (this) {
            case Variant variant -> Optional.of(variant);
            case Constant(VariantValue variant) ->
                Optional.of(new Variant(variant.getLabel(), new Constant(variant.getPayload())));
            default -> Optional.empty();
        };
    }

    /** Returns a modifiable copy of the known fields. */
    default Map<String, AbstractValue> copyFields() {
        Map<String, AbstractValue> fields = new HashMap<>();
        if (this instanceof Composite composite) {
            fields.putAll(composite.fields());
        } else if (this instanceof Constant(RecordValue record)) {
            for (String name : record.getNames()) {
                fields.put(name, new Constant(requireNonNull(record.get(name))));
            }
        }
        return fields;
    }

    /** Returns what holds for both this value and {@code other}. */
    default AbstractValue join(AbstractValue other) {
        return equals(other) ? this : new Unknown();
    }
}
