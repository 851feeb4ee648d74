package dev.quintmbt.core.value;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** An arbitrary-precision integer, stored as a {@code long} when it is in range. */
public final class IntValue extends Value {
    private static final int MIN_CACHED = -128;
    private static final IntValue[] CACHE = createCache(4096);
    private static final long MAX_POWER_BITS = 1 << 24;

    private final long small;
    private final @Nullable BigInteger big;

    private IntValue(long small, @Nullable BigInteger big) {
        this.small = small;
        this.big = big;
    }

    private static IntValue[] createCache(int end) {
        IntValue[] values = new IntValue[end - MIN_CACHED];
        for (int i = 0; i < values.length; i++) {
            values[i] = new IntValue(i + MIN_CACHED, null);
        }
        return values;
    }

    public static IntValue of(long value) {
        long index = value - MIN_CACHED;
        return index >= 0 && index < CACHE.length ? CACHE[(int) index] : new IntValue(value, null);
    }

    public static IntValue of(BigInteger value) {
        return value.bitLength() < Long.SIZE
                ? of(value.longValue())
                : new IntValue(value.signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE, value);
    }

    /** The inverse of {@link #toDecimalString}. */
    public static IntValue parse(String digits) {
        return digits.length() < 19 ? of(Long.parseLong(digits)) : of(new BigInteger(digits));
    }

    public boolean fitsLong() {
        return big == null;
    }

    /** The value, or the nearest {@code long} if it does not fit. */
    public long toClampedLong() {
        return small;
    }

    public BigInteger toBigInteger() {
        return big != null ? big : BigInteger.valueOf(small);
    }

    public String toDecimalString() {
        return big != null ? big.toString() : Long.toString(small);
    }

    public IntValue plus(IntValue other) {
        long sum = small + other.small;
        boolean fitsLong = big == null && other.big == null && ((small ^ sum) & (other.small ^ sum)) >= 0;
        return fitsLong ? of(sum) : of(toBigInteger().add(other.toBigInteger()));
    }

    public IntValue minus(IntValue other) {
        long difference = small - other.small;
        boolean fitsLong = big == null && other.big == null && ((small ^ other.small) & (small ^ difference)) >= 0;
        return fitsLong ? of(difference) : of(toBigInteger().subtract(other.toBigInteger()));
    }

    public IntValue times(IntValue other) {
        long product = small * other.small;
        boolean fitsLong = big == null && other.big == null && Math.multiplyHigh(small, other.small) == product >> 63;
        return fitsLong ? of(product) : of(toBigInteger().multiply(other.toBigInteger()));
    }

    /** Truncates toward zero. */
    public IntValue dividedBy(IntValue other) {
        requireNonZeroDivisor(other);
        boolean fitsLong = big == null && other.big == null && small != Long.MIN_VALUE;
        return fitsLong ? of(small / other.small) : of(toBigInteger().divide(other.toBigInteger()));
    }

    /** The result has the sign of the dividend. */
    public IntValue remainder(IntValue other) {
        requireNonZeroDivisor(other);
        return big == null && other.big == null
                ? of(small % other.small)
                : of(toBigInteger().remainder(other.toBigInteger()));
    }

    public IntValue power(IntValue exponent) {
        if (exponent.small < 0 || (exponent.small == 0 && small == 0)) {
            throw new ValueException(this + "^" + exponent + " is undefined");
        }
        if (small >= -1 && small <= 1) {
            return exponent.small == 0
                            || (small == -1 && !exponent.toBigInteger().testBit(0))
                    ? of(1)
                    : this;
        }
        if (exponent.small > MAX_POWER_BITS / toBigInteger().bitLength()) {
            throw new ValueException(this + "^" + exponent + " is past the limit of " + MAX_POWER_BITS + " bits", true);
        }
        return of(toBigInteger().pow((int) exponent.small));
    }

    private static void requireNonZeroDivisor(IntValue divisor) {
        if (divisor.small == 0) {
            throw new ValueException("Division by zero");
        }
    }

    public int compare(IntValue other) {
        return big == null && other.big == null
                ? Long.compare(small, other.small)
                : toBigInteger().compareTo(other.toBigInteger());
    }

    @Override
    long computeFingerprint() {
        if (big == null) {
            return Fingerprints.mix(small);
        }
        long hash = big.bitLength();
        for (int shift = 0; shift <= big.bitLength(); shift += Long.SIZE) {
            hash = Fingerprints.mix(hash) + big.shiftRight(shift).longValue();
        }
        return Fingerprints.mix(hash);
    }

    @Override
    int compareToSameKind(Value other) {
        return compare((IntValue) other);
    }

    @Override
    Kind getKind() {
        return Kind.INT;
    }
}
