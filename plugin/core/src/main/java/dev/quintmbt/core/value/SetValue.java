package dev.quintmbt.core.value;

import dev.quintmbt.core.Strings;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** An enumerated or lazy set. Sets are ordered by size, then by their elements. */
public abstract sealed class SetValue extends Value permits EnumeratedSet, LazySet {
    /** The maximum element count of an enumerated set or a list. */
    public static final int MAX_ENUMERATED_SIZE = 10_000_000;

    /** The result of {@link #getCount()} for a set that is infinite, or whose size overflows a {@code long}. */
    public static final long SATURATED_COUNT = Long.MAX_VALUE;

    public abstract boolean contains(Value element);

    public abstract long getCount();

    /** The exact number of elements, or null if it is infinite. */
    public abstract @Nullable BigInteger getCardinality();

    /** @throws ValueException if enumeration would exceed {@link #MAX_ENUMERATED_SIZE} */
    public abstract EnumeratedSet toEnumerated();

    /** Returns one element without enumerating the set. Distinct indices give distinct elements, not sorted. */
    public abstract Value getElement(long index);

    /** Samples uniformly from a non-empty set. Samples of {@code Int} and {@code Nat} have up to 255 bits. */
    public abstract Value sampleElement(SplitMix64Random random);

    /** Returns the sorted backing array, which callers must not modify. */
    public final Value[] getElements() {
        return (this instanceof EnumeratedSet enumerated ? enumerated : toEnumerated()).elements;
    }

    public final IntValue getSize() {
        long count = getCount();
        if (count != SATURATED_COUNT) {
            return IntValue.of(count);
        }
        BigInteger cardinality = getCardinality();
        if (cardinality == null) {
            throw new ValueException("An infinite set has no size");
        }
        return IntValue.of(cardinality);
    }

    public boolean isSubsetOf(SetValue other) {
        if (getCount() > other.getCount()) {
            return false;
        }
        for (Value element : getElements()) {
            if (!other.contains(element)) {
                return false;
            }
        }
        return true;
    }

    public final SetValue union(SetValue other) {
        return toEnumerated().merge(other.toEnumerated());
    }

    public final SetValue intersect(SetValue other) {
        return getCount() <= other.getCount()
                ? toEnumerated().filterByMembership(other, true)
                : other.toEnumerated().filterByMembership(this, true);
    }

    public final SetValue exclude(SetValue other) {
        return toEnumerated().filterByMembership(other, false);
    }

    static int checkEnumerableSize(long count) {
        if (count > MAX_ENUMERATED_SIZE) {
            throw new ValueException(
                    "Cannot list "
                            + (count == SATURATED_COUNT
                                    ? "a set that is infinite or has at least 2^63 - 1 elements"
                                    : Strings.formatCount(count, "element"))
                            + ": the limit is " + Strings.formatCount(MAX_ENUMERATED_SIZE, "element"),
                    true);
        }
        return (int) count;
    }

    @Override
    final long computeFingerprint() {
        return Fingerprints.of(0x2545_F491_4F6C_DD1DL, getElements());
    }

    @Override
    final int compareToSameKind(Value value) {
        SetValue other = (SetValue) value;
        int order = Long.compare(getCount(), other.getCount());
        if (order != 0) {
            return order;
        }
        return getCount() > MAX_ENUMERATED_SIZE
                        && this instanceof LazySet thisLazy
                        && other instanceof LazySet otherLazy
                ? thisLazy.compareSymbolically(otherLazy)
                : compareItems(getElements(), other.getElements());
    }

    @Override
    final Kind getKind() {
        return Kind.SET;
    }
}
