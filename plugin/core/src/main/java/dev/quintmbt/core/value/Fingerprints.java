package dev.quintmbt.core.value;

/** Mixes 64-bit hashes. */
public final class Fingerprints {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private Fingerprints() {}

    /** SplitMix64's output function: a bijection in which every bit affects every other. */
    public static long mix(long input) {
        long bits = input + GOLDEN_RATIO;
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }

    /** Combines {@code hash} with {@code component}, which must already be mixed. Not commutative. */
    public static long combine(long hash, long component) {
        long product = (hash ^ component) * GOLDEN_RATIO;
        return product ^ (product >>> 32);
    }

    public static long of(long seed, Value[] values) {
        long hash = seed + values.length;
        for (Value value : values) {
            hash = combine(hash, value.getFingerprint());
        }
        return mix(hash);
    }

    public static long of(String text) {
        long hash = text.length();
        for (int i = 0; i < text.length(); i++) {
            hash = mix(hash) + text.charAt(i);
        }
        return mix(~hash);
    }
}
