package dev.quintmbt.core.value;

import org.jspecify.annotations.Nullable;

/** A Quint value. Only values of one Quint type are ever compared with each other. */
public abstract sealed class Value implements Comparable<Value>
        permits BoolValue, IntValue, StrValue, CompositeValue, VariantValue, SetValue, MapValue {

    // Zero until computed. Threads may race to store it, but they store the same number.
    private long fingerprint;

    /** Returns a 64-bit hash that is the same on every JVM. State exploration uses it as the value's identity. */
    public final long getFingerprint() {
        long cached = fingerprint;
        if (cached == 0) {
            cached = computeFingerprint();
            fingerprint = cached;
        }
        return cached;
    }

    abstract long computeFingerprint();

    /** Compares this value with {@code other}, which has the same {@link #getKind()}. */
    abstract int compareToSameKind(Value other);

    abstract Kind getKind();

    @Override
    public final int compareTo(Value other) {
        if (this == other) {
            return 0;
        }
        // Fast path: avoids virtual calls for the most common key types.
        if (this instanceof IntValue a && other instanceof IntValue b) {
            return a.compareToSameKind(b);
        }
        if (this instanceof StrValue a && other instanceof StrValue b) {
            return a.compareToSameKind(b);
        }
        return getClass() == other.getClass() || getKind() == other.getKind()
                ? compareToSameKind(other)
                : getKind().compareTo(other.getKind());
    }

    @SuppressWarnings("ReferenceEquality") // Only a fast path.
    public final boolean isEqualTo(Value other) {
        if (this == other) {
            return true;
        }
        long thisFingerprint = fingerprint;
        long otherFingerprint = other.fingerprint;
        return (thisFingerprint == otherFingerprint || thisFingerprint == 0 || otherFingerprint == 0)
                && compareTo(other) == 0;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Value value && isEqualTo(value);
    }

    @Override
    public final int hashCode() {
        return (int) getFingerprint();
    }

    /** The value as a Quint expression. */
    @Override
    public final String toString() {
        return ValuePrinter.print(this);
    }

    static int compareItems(Value[] first, Value[] second) {
        if (first.length != second.length) {
            return first.length - second.length;
        }
        for (int i = 0; i < first.length; i++) {
            int order = first[i].compareTo(second[i]);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    enum Kind {
        BOOL,
        INT,
        STR,
        TUPLE,
        LIST,
        RECORD,
        VARIANT,
        SET,
        MAP
    }
}
