package dev.quintmbt.core.value;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All lists over a set, up to a length or without bound. */
public final class AllListsSet extends LazySet {
    private static final int MAX_SAMPLED_LENGTH = 8;

    private final SetValue base;
    private final long maxLength;
    private final long count;

    /** @param maxLength {@link #SATURATED_COUNT} for unbounded length */
    public AllListsSet(SetValue base, long maxLength) {
        this.base = base;
        this.maxLength = base.getCount() == 0 ? 0 : Math.max(0, maxLength);
        long total = base.getCount() == 1 ? Math.min(this.maxLength, SATURATED_COUNT - 1) + 1 : 0;
        for (long length = 0; base.getCount() != 1 && length <= this.maxLength && total != SATURATED_COUNT; length++) {
            long sum = total + powerSaturated(base.getCount(), length);
            total = sum < 0 ? SATURATED_COUNT : sum;
        }
        this.count = total;
    }

    @Override
    public boolean contains(Value element) {
        Value[] items = ((ListValue) element).items;
        return items.length <= maxLength && Arrays.stream(items).allMatch(base::contains);
    }

    @Override
    public long getCount() {
        return count;
    }

    @Override
    public @Nullable BigInteger getCardinality() {
        if (count != SATURATED_COUNT) {
            return BigInteger.valueOf(count);
        }
        if (maxLength == SATURATED_COUNT || base.getCardinality() == null) {
            return null;
        }
        IntValue one = IntValue.of(1);
        IntValue size = base.getSize();
        return size.power(IntValue.of(maxLength + 1))
                .minus(one)
                .dividedBy(size.minus(one))
                .toBigInteger();
    }

    /** Encodes {@code index} in the bijective numeral system whose digits are the elements of {@code base}. */
    @Override
    public Value getElement(long index) {
        List<Value> items = new ArrayList<>();
        for (long quotient = index; quotient > 0; quotient = (quotient - 1) / base.getCount()) {
            items.add(base.getElement((quotient - 1) % base.getCount()));
        }
        return new ListValue(items.toArray(Value[]::new));
    }

    @Override
    public Value sampleElement(SplitMix64Random random) {
        if (count <= MAX_ENUMERATED_SIZE) {
            return getElement(random.nextBelow(count));
        }
        Value[] items = new Value[random.nextBelow((int) Math.min(maxLength, MAX_SAMPLED_LENGTH) + 1)];
        Arrays.setAll(items, i -> base.sampleElement(random));
        return new ListValue(items);
    }

    @Override
    String getOperatorName() {
        return maxLength == SATURATED_COUNT ? "allLists" : "allListsUpTo";
    }

    @Override
    Value[] getOperands() {
        return maxLength == SATURATED_COUNT ? new Value[] {base} : new Value[] {base, IntValue.of(maxLength)};
    }
}
