package dev.quintmbt.core.value;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** All subsets of a set. */
public final class PowerSet extends LazySet {
    private final SetValue base;

    public PowerSet(SetValue base) {
        this.base = base;
    }

    @Override
    public boolean contains(Value element) {
        return ((SetValue) element).isSubsetOf(base);
    }

    @Override
    public boolean isSubsetOf(SetValue other) {
        return other instanceof PowerSet otherPowerSet ? base.isSubsetOf(otherPowerSet.base) : super.isSubsetOf(other);
    }

    @Override
    public long getCount() {
        return base.getCount() < Long.SIZE - 1 ? 1L << base.getCount() : SATURATED_COUNT;
    }

    @Override
    public @Nullable BigInteger getCardinality() {
        return base.getCardinality() == null
                ? null
                : IntValue.of(2).power(base.getSize()).toBigInteger();
    }

    @Override
    public Value getElement(long index) {
        Value[] baseElements = base.getElements();
        Value[] subset = new Value[Long.bitCount(index)];
        int size = 0;
        for (long remainingBits = index; remainingBits != 0; remainingBits &= remainingBits - 1) {
            subset[size++] = baseElements[Long.numberOfTrailingZeros(remainingBits)];
        }
        return EnumeratedSet.ofSorted(subset, size);
    }

    @Override
    public Value sampleElement(SplitMix64Random random) {
        Value[] subset = base.getElements().clone();
        int size = 0;
        for (Value element : subset) {
            if (random.nextLong() < 0) {
                subset[size++] = element;
            }
        }
        return EnumeratedSet.ofSorted(subset, size);
    }

    @Override
    String getOperatorName() {
        return "powerset";
    }

    @Override
    Value[] getOperands() {
        return new Value[] {base};
    }
}
