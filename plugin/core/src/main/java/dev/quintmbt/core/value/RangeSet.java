package dev.quintmbt.core.value;

import java.math.BigInteger;

/** The integers from {@code first} to {@code last}, inclusive. */
public final class RangeSet extends LazySet {
    private final IntValue first;
    private final IntValue last;
    private final long count;

    public RangeSet(IntValue first, IntValue last) {
        this.first = first;
        this.last = last;
        long span = last.minus(first).toClampedLong();
        this.count = span < 0 ? 0 : span == SATURATED_COUNT ? span : span + 1;
    }

    public IntValue getFirst() {
        return first;
    }

    public IntValue getLast() {
        return last;
    }

    @Override
    public boolean contains(Value element) {
        return first.compare((IntValue) element) <= 0 && last.compare((IntValue) element) >= 0;
    }

    @Override
    public boolean isSubsetOf(SetValue other) {
        boolean isContiguous = other instanceof RangeSet || other instanceof UnboundedIntSet;
        return (isContiguous && count > 0) ? (other.contains(first) && other.contains(last)) : super.isSubsetOf(other);
    }

    @Override
    public long getCount() {
        return count;
    }

    @Override
    public BigInteger getCardinality() {
        return last.minus(first).toBigInteger().add(BigInteger.ONE).max(BigInteger.ZERO);
    }

    @Override
    public Value getElement(long index) {
        return first.plus(IntValue.of(index));
    }

    @Override
    public Value sampleElement(SplitMix64Random random) {
        return count < 1L << 48
                ? getElement(random.nextBelow(count))
                : first.plus(IntValue.of(random.nextBelow(getCardinality())));
    }

    @Override
    String getOperatorName() {
        return "to";
    }

    @Override
    Value[] getOperands() {
        return new Value[] {first, last};
    }
}
