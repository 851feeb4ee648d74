package dev.quintmbt.core.value;

/** A value of a sum type. The payload of a nullary constructor is the unit value. */
public final class VariantValue extends Value {
    private final StrValue label;
    private final Value payload;

    public VariantValue(StrValue label, Value payload) {
        this.label = label;
        this.payload = payload;
    }

    public static VariantValue of(String label, Value payload) {
        return new VariantValue(StrValue.of(label), payload);
    }

    /** Returns the interned label. */
    public String getLabel() {
        return label.getText();
    }

    public Value getPayload() {
        return payload;
    }

    public boolean hasPayload() {
        return !payload.isEqualTo(TupleValue.UNIT);
    }

    @Override
    long computeFingerprint() {
        return Fingerprints.mix(Fingerprints.combine(label.getFingerprint() * 31, payload.getFingerprint()));
    }

    @Override
    int compareToSameKind(Value value) {
        VariantValue other = (VariantValue) value;
        int order = label.compareToSameKind(other.label);
        return order != 0 ? order : payload.compareTo(other.payload);
    }

    @Override
    Kind getKind() {
        return Kind.VARIANT;
    }
}
