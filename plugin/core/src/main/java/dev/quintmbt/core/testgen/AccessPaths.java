package dev.quintmbt.core.testgen;

import static dev.quintmbt.core.value.Fingerprints.mix;

import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.CompositeValue;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;

/**
 * Hashes of access paths, which locate a value in a state by variable and field. All elements of a collection share one
 * access path, so features do not depend on an element's key or index.
 */
final class AccessPaths {
    private static final long ELEMENT_OFFSET = -1;

    private AccessPaths() {}

    static long ofVariable(int index) {
        return mix(index + 1L);
    }

    static long ofField(long accessPath, int index) {
        return mix(accessPath + index);
    }

    static long ofElement(long accessPath) {
        return mix(accessPath + ELEMENT_OFFSET);
    }

    /** Returns whether {@code value} is a record or a tuple. */
    static boolean hasFields(Value value) {
        return value instanceof CompositeValue && !(value instanceof ListValue);
    }

    static boolean isCollection(Value value) {
        return value instanceof MapValue || value instanceof SetValue || value instanceof ListValue;
    }

    static long getSize(Value collection) {
        return collection instanceof SetValue set
                ? set.getCount()
                : collection instanceof MapValue map ? map.getSize() : ((ListValue) collection).getItems().length;
    }

    /** Returns the element of {@code collection} at {@code index}. The elements of a map are its values. */
    static Value getElement(Value collection, int index) {
        return collection instanceof SetValue set
                ? set.getElement(index)
                : collection instanceof MapValue map ? map.getValue(index) : ((ListValue) collection).getItems()[index];
    }

    /**
     * Hashes the equivalence classes of {@code value} and its fields. A collection contributes its size, capped at 2.
     */
    static long hashShape(Value value) {
        if (isCollection(value)) {
            return Math.min(2, getSize(value));
        }
        long shapeHash = classifyValue(value);
        if (value instanceof VariantValue variant) {
            return mix(shapeHash) + hashShape(variant.getPayload());
        }
        if (value instanceof CompositeValue record) {
            for (Value field : record.getItems()) {
                shapeHash = mix(shapeHash + 1) + hashShape(field);
            }
        }
        return shapeHash;
    }

    /**
     * Returns the equivalence class of {@code value}: an integer's sign, a variant's label, a boolean's value, or
     * whether a string is empty.
     */
    static long classifyValue(Value value) {
        return switch (value) {
            case IntValue number -> Long.signum(number.toClampedLong());
            case VariantValue variant -> variant.getLabel().hashCode();
            case StrValue string -> string.getText().isEmpty() ? 0 : 1;
            case BoolValue _ -> BoolValue.isTrue(value) ? 1 : 0;
            default -> 0;
        };
    }
}
