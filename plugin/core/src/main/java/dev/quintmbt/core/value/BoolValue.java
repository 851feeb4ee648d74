package dev.quintmbt.core.value;

/** A Boolean. {@link #TRUE} and {@link #FALSE} are the only instances. */
public final class BoolValue extends Value {
    public static final BoolValue TRUE = new BoolValue();
    public static final BoolValue FALSE = new BoolValue();

    private BoolValue() {}

    public static BoolValue of(boolean value) {
        return value ? TRUE : FALSE;
    }

    @SuppressWarnings("ReferenceEquality")
    public static boolean isTrue(Value value) {
        return value == TRUE;
    }

    @Override
    long computeFingerprint() {
        return Fingerprints.of(isTrue(this) ? "#true" : "#false");
    }

    @Override
    int compareToSameKind(Value other) {
        return Boolean.compare(isTrue(this), isTrue(other));
    }

    @Override
    Kind getKind() {
        return Kind.BOOL;
    }
}
