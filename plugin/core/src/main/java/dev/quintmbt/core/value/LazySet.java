package dev.quintmbt.core.value;

import org.jspecify.annotations.Nullable;

/** A set represented by an operator and its operands, and enumerated only on demand. */
public abstract sealed class LazySet extends SetValue
        permits RangeSet, UnboundedIntSet, PowerSet, ProductSet, FunctionSet, AllListsSet {

    private @Nullable EnumeratedSet enumerated;

    /** Returns the name of the Quint operator that constructs this set. */
    abstract String getOperatorName();

    /** Returns the arguments of that operator. */
    abstract Value[] getOperands();

    @Override
    public final EnumeratedSet toEnumerated() {
        EnumeratedSet cached = enumerated;
        if (cached == null) {
            Value[] elements = new Value[checkEnumerableSize(getCount())];
            for (int i = 0; i < elements.length; i++) {
                elements[i] = getElement(i);
            }
            cached = this instanceof RangeSet ? EnumeratedSet.ofSorted(elements) : EnumeratedSet.of(elements);
            enumerated = cached;
        }
        return cached;
    }

    /** Compares by operator and operands, for sets that are too large to enumerate. */
    final int compareSymbolically(LazySet other) {
        int order = getOperatorName().compareTo(other.getOperatorName());
        return order != 0 ? order : compareItems(getOperands(), other.getOperands());
    }

    static long multiplySaturated(long first, long second) {
        long product = first * second;
        return Math.multiplyHigh(first, second) == 0 && product >= 0 ? product : SATURATED_COUNT;
    }

    static long powerSaturated(long base, long exponent) {
        if (base <= 1) {
            return exponent == 0 ? 1 : base;
        }
        long result = 1;
        for (long i = 0; i < exponent && result != SATURATED_COUNT; i++) {
            result = multiplySaturated(result, base);
        }
        return result;
    }
}
