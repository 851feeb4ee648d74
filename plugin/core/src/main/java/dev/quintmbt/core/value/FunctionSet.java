package dev.quintmbt.core.value;

import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** All maps from one set to another. */
public final class FunctionSet extends LazySet {
    private final SetValue domain;
    private final SetValue range;

    public FunctionSet(SetValue domain, SetValue range) {
        this.domain = domain;
        this.range = range;
    }

    @Override
    public boolean contains(Value element) {
        MapValue map = (MapValue) element;
        return map.getKeys().isEqualTo(domain) && Arrays.stream(map.getValues()).allMatch(range::contains);
    }

    public SetValue getRange() {
        return range;
    }

    @Override
    public boolean isSubsetOf(SetValue other) {
        if (getCount() > 1 && other instanceof FunctionSet otherFunctions) {
            return domain.isEqualTo(otherFunctions.domain) && range.isSubsetOf(otherFunctions.range);
        }
        return super.isSubsetOf(other);
    }

    @Override
    public long getCount() {
        return powerSaturated(range.getCount(), domain.getCount());
    }

    @Override
    public @Nullable BigInteger getCardinality() {
        if (getCount() != SATURATED_COUNT) {
            return BigInteger.valueOf(getCount());
        }
        boolean isInfinite = domain.getCardinality() == null || range.getCardinality() == null;
        return isInfinite ? null : range.getSize().power(domain.getSize()).toBigInteger();
    }

    @Override
    public Value getElement(long index) {
        Value[] values = new Value[checkEnumerableSize(domain.getCount())];
        long quotient = index;
        for (int i = values.length - 1; i >= 0; i--) {
            values[i] = range.getElement(quotient % range.getCount());
            quotient /= range.getCount();
        }
        return new MapValue(domain.toEnumerated(), values);
    }

    @Override
    public Value sampleElement(SplitMix64Random random) {
        Value[] values = new Value[checkEnumerableSize(domain.getCount())];
        Arrays.setAll(values, i -> range.sampleElement(random));
        return new MapValue(domain.toEnumerated(), values);
    }

    @Override
    String getOperatorName() {
        return "setOfMaps";
    }

    @Override
    Value[] getOperands() {
        return new Value[] {domain, range};
    }
}
