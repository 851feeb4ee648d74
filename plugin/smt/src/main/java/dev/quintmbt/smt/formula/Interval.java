package dev.quintmbt.smt.formula;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Inclusive bounds of an integer. A null bound is infinite. */
public record Interval(@Nullable BigInteger min, @Nullable BigInteger max) {
    public static final Interval ALL = new Interval(null, null);
    public static final Interval NATURALS = new Interval(BigInteger.ZERO, null);

    public static Interval of(long min, long max) {
        return new Interval(BigInteger.valueOf(min), BigInteger.valueOf(max));
    }

    public boolean contains(BigInteger value) {
        return (min == null || min.compareTo(value) <= 0) && (max == null || value.compareTo(max) <= 0);
    }

    /** Returns the values in ascending order; null if there are more than {@code limit}. */
    public @Nullable List<BigInteger> listValues(int limit) {
        if (min == null || max == null || max.subtract(min).compareTo(BigInteger.valueOf(limit)) >= 0) {
            return null;
        }
        List<BigInteger> values = new ArrayList<>();
        for (BigInteger value = min; value.compareTo(max) <= 0; value = value.add(BigInteger.ONE)) {
            values.add(value);
        }
        return values;
    }

    /** Returns the value of least magnitude. */
    public BigInteger getSmallest() {
        return min != null && min.signum() > 0 ? min : max != null && max.signum() < 0 ? max : BigInteger.ZERO;
    }

    public boolean isNonNegative() {
        return min != null && min.signum() >= 0;
    }

    Interval join(Interval other) {
        return new Interval(combine(min, other.min, BigInteger::min), combine(max, other.max, BigInteger::max));
    }

    Interval add(Interval other) {
        return new Interval(combine(min, other.min, BigInteger::add), combine(max, other.max, BigInteger::add));
    }

    Interval negate() {
        return new Interval(max == null ? null : max.negate(), min == null ? null : min.negate());
    }

    Interval abs() {
        return new Interval(
                getSmallest().abs(), combine(min, max, (a, b) -> a.abs().max(b.abs())));
    }

    Interval multiply(Interval other) {
        if (min == null || max == null || other.min == null || other.max == null) {
            return isNonNegative() && other.isNonNegative()
                    ? new Interval(combine(min, other.min, BigInteger::multiply), null)
                    : ALL;
        }
        List<BigInteger> corners = List.of(
                min.multiply(other.min), min.multiply(other.max), max.multiply(other.min), max.multiply(other.max));
        return new Interval(Collections.min(corners), Collections.max(corners));
    }

    /** For a non-negative dividend and a positive {@code divisor}, as is {@link #remainder}. */
    Interval divide(Interval divisor) {
        BigInteger leastDivisor = divisor.getSmallest().max(BigInteger.ONE);
        return new Interval(BigInteger.ZERO, max == null ? null : max.divide(leastDivisor));
    }

    Interval remainder(Interval divisor) {
        return new Interval(BigInteger.ZERO, divisor.max == null ? max : divisor.max.subtract(BigInteger.ONE));
    }

    private static @Nullable BigInteger combine(
            @Nullable BigInteger first, @Nullable BigInteger second, BinaryOperator<BigInteger> operator) {
        return first == null || second == null ? null : operator.apply(first, second);
    }
}
