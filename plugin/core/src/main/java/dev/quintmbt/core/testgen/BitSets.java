package dev.quintmbt.core.testgen;

import java.util.Arrays;

/** Bit sets as {@code long[]}. {@code BitSet} cannot count a set difference without allocating it. */
final class BitSets {
    static final long[] EMPTY = {};

    private BitSets() {}

    static boolean contains(long[] set, int index) {
        return index >> 6 < set.length && (set[index >> 6] & 1L << index) != 0;
    }

    /** Modifies and returns {@code set}, or a longer copy if {@code index} does not fit. So does {@link #addAll}. */
    static long[] add(long[] set, int index) {
        long[] result = index >> 6 < set.length ? set : Arrays.copyOf(set, (index >> 6) + 1);
        result[index >> 6] |= 1L << index;
        return result;
    }

    static long[] addAll(long[] set, long[] others) {
        long[] result = others.length <= set.length ? set : Arrays.copyOf(set, others.length);
        for (int i = 0; i < others.length; i++) {
            result[i] |= others[i];
        }
        return result;
    }

    /** Counts the bits of {@code set} that are not in {@code excluded}. */
    static int countDifference(long[] set, long[] excluded) {
        int count = 0;
        for (int i = 0; i < set.length; i++) {
            count += Long.bitCount(i < excluded.length ? set[i] & ~excluded[i] : set[i]);
        }
        return count;
    }

    static int[] toArray(long[] set) {
        int[] indices = new int[countDifference(set, EMPTY)];
        int count = 0;
        for (int i = 0; i < set.length; i++) {
            for (long word = set[i]; word != 0; word &= word - 1) {
                indices[count++] = 64 * i + Long.numberOfTrailingZeros(word);
            }
        }
        return indices;
    }
}
