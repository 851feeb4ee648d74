package dev.quintmbt.core.value;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** {@code Int} or {@code Nat}. */
public final class UnboundedIntSet extends LazySet {
    public static final UnboundedIntSet INT = new UnboundedIntSet(true);
    public static final UnboundedIntSet NAT = new UnboundedIntSet(false);

    private static final BigInteger SAMPLE_BOUND = BigInteger.ONE.shiftLeft(255);

    private final boolean hasNegatives;

    private UnboundedIntSet(boolean hasNegatives) {
        this.hasNegatives = hasNegatives;
    }

    @Override
    public boolean contains(Value element) {
        return hasNegatives || ((IntValue) element).toClampedLong() >= 0;
    }

    @Override
    public boolean isSubsetOf(SetValue other) {
        return other instanceof UnboundedIntSet integers && (integers.hasNegatives || !hasNegatives);
    }

    @Override
    public long getCount() {
        return SATURATED_COUNT;
    }

    @Override
    public @Nullable BigInteger getCardinality() {
        return null;
    }

    /** Indexes the elements by ascending absolute value. */
    @Override
    public Value getElement(long index) {
        return IntValue.of(!hasNegatives ? index : index % 2 == 0 ? -index / 2 : (index + 1) / 2);
    }

    @Override
    public Value sampleElement(SplitMix64Random random) {
        BigInteger magnitude = random.nextBelow(SAMPLE_BOUND);
        return IntValue.of(hasNegatives && random.nextBelow(2) == 0 ? magnitude.not() : magnitude);
    }

    @Override
    String getOperatorName() {
        return hasNegatives ? "Int" : "Nat";
    }

    @Override
    Value[] getOperands() {
        return new Value[0];
    }
}
