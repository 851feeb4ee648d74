package dev.quintmbt.core.value;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;

/** A SplitMix64 pseudorandom generator, whose sequence for a seed is the same on every JVM. */
public final class SplitMix64Random {
    private long state;

    public SplitMix64Random(long seed) {
        state = Fingerprints.mix(seed);
    }

    /** Returns a seed that is uncorrelated with those for adjacent values of {@code seed} and {@code index}. */
    public static long deriveSeed(long seed, long index) {
        return Fingerprints.mix(Fingerprints.mix(seed) ^ Fingerprints.mix(~index));
    }

    public long nextLong() {
        state += 0x9E3779B97F4A7C15L;
        return Fingerprints.mix(state);
    }

    public long nextBelow(long bound) {
        return Math.multiplyHigh(nextLong() >>> 1, bound << 1 >= 0 ? bound << 1 : Long.MAX_VALUE);
    }

    public int nextBelow(int bound) {
        return (int) (((nextLong() >>> 32) * bound) >>> 32);
    }

    public void shuffle(List<?> items) {
        for (int i = items.size() - 1; i > 0; i--) {
            Collections.swap(items, i, nextBelow(i + 1));
        }
    }

    BigInteger nextBelow(BigInteger bound) {
        int bits = bound.subtract(BigInteger.ONE).bitLength();
        byte[] bytes = new byte[(bits + 7) / 8];
        while (true) {
            long word = 0;
            for (int i = 0; i < bytes.length; i++) {
                word = i % 8 == 0 ? nextLong() : word >>> 8;
                bytes[i] = (byte) (i == 0 ? word & (0xFF >>> (bytes.length * 8 - bits)) : word);
            }
            BigInteger candidate = new BigInteger(1, bytes);
            if (candidate.compareTo(bound) < 0) {
                return candidate;
            }
        }
    }
}
