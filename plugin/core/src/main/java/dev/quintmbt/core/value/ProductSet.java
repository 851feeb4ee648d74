package dev.quintmbt.core.value;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The Cartesian product of sets. */
public final class ProductSet extends LazySet {
    private final SetValue[] factors;
    private final long count;

    public ProductSet(Value... factors) {
        this.factors = Arrays.copyOf(factors, factors.length, SetValue[].class);
        long product = 1;
        for (SetValue factor : this.factors) {
            product = multiplySaturated(product, factor.getCount());
        }
        this.count = product;
    }

    /** Returns the element count of the largest factor. */
    public long getMaxFactorCount() {
        long maxCount = 0;
        for (SetValue factor : factors) {
            maxCount = Math.max(maxCount, factor.getCount());
        }
        return maxCount;
    }

    @Override
    public boolean contains(Value element) {
        Value[] items = ((TupleValue) element).items;
        for (int i = 0; i < factors.length; i++) {
            if (!factors[i].contains(items[i])) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean isSubsetOf(SetValue other) {
        if (count > 0 && other instanceof ProductSet product) {
            return IntStream.range(0, factors.length).allMatch(i -> factors[i].isSubsetOf(product.factors[i]));
        }
        return super.isSubsetOf(other);
    }

    @Override
    public long getCount() {
        return count;
    }

    @Override
    public @Nullable BigInteger getCardinality() {
        BigInteger product = BigInteger.valueOf(Math.min(count, 1));
        for (int i = 0; i < factors.length && count > 0; i++) {
            BigInteger size = factors[i].getCardinality();
            if (size == null) {
                return null;
            }
            product = product.multiply(size);
        }
        return product;
    }

    @Override
    public Value getElement(long index) {
        Value[] items = new Value[factors.length];
        long quotient = index;
        for (int i = factors.length - 1; i >= 0; i--) {
            long size = factors[i].getCount();
            items[i] = factors[i].getElement(quotient % size);
            quotient /= size;
        }
        return new TupleValue(items);
    }

    @Override
    public Value sampleElement(SplitMix64Random random) {
        Value[] items = new Value[factors.length];
        Arrays.setAll(items, i -> factors[i].sampleElement(random));
        return new TupleValue(items);
    }

    @Override
    String getOperatorName() {
        return "tuples";
    }

    @Override
    Value[] getOperands() {
        return factors;
    }
}
