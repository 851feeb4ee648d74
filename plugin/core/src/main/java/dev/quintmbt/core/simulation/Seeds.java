package dev.quintmbt.core.simulation;

/** Seeds are unsigned 64-bit numbers. */
public final class Seeds {
    private Seeds() {}

    public static String toHex(long seed) {
        return "0x" + Long.toHexString(seed);
    }
}
