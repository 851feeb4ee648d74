package dev.quintmbt.core.value;

/** A string. Quint cannot create strings at run time, so construction precomputes data for fast comparison. */
public final class StrValue extends Value {
    private static final int PREFIX_LENGTH = 8;
    private static final int MAX_PREFIX_CHAR = 0x7E;

    private final String text;
    private final long prefix;

    private StrValue(String text) {
        this.text = text.intern();
        this.prefix = computePrefix(text);
        getFingerprint();
    }

    public static StrValue of(String text) {
        return new StrValue(text);
    }

    public String getText() {
        return text;
    }

    /** Packs the first characters of {@code text} so that unequal prefixes compare as their strings do. */
    private static long computePrefix(String text) {
        long packed = 0;
        boolean isInRange = true;
        for (int i = 0; i < PREFIX_LENGTH; i++) {
            int character = isInRange && i < text.length() ? Math.min(text.charAt(i), MAX_PREFIX_CHAR + 1) : 0;
            isInRange &= character <= MAX_PREFIX_CHAR;
            packed = packed << 8 | character;
        }
        return packed;
    }

    @SuppressWarnings("ReferenceEquality") // Both are interned.
    boolean hasSameText(StrValue other) {
        return text == other.text;
    }

    @Override
    long computeFingerprint() {
        return Fingerprints.of(text);
    }

    @Override
    int compareToSameKind(Value value) {
        StrValue other = (StrValue) value;
        if (prefix != other.prefix) {
            return prefix < other.prefix ? -1 : 1;
        }
        return hasSameText(other) ? 0 : text.compareTo(other.text);
    }

    @Override
    Kind getKind() {
        return Kind.STR;
    }
}
