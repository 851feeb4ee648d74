package dev.quintmbt.core.search;

import java.util.Arrays;

/**
 * An open-addressing hash set of non-zero fingerprints, for a single writer. Concurrent readers can get a false
 * negative for a new member, but never a false positive.
 */
public final class FingerprintSet {
    private volatile long[] table;
    private int size;

    public FingerprintSet(int expectedSize) {
        table = new long[Integer.highestOneBit(expectedSize + 1) * 4];
    }

    public boolean contains(long fingerprint) {
        long[] slots = table;
        int mask = slots.length - 1;
        for (int i = (int) fingerprint & mask; slots[i] != 0; i = (i + 1) & mask) {
            if (slots[i] == fingerprint) {
                return true;
            }
        }
        return false;
    }

    /** Returns false if {@code fingerprint} was already present. */
    public boolean add(long fingerprint) {
        if (!insert(table, fingerprint)) {
            return false;
        }
        if (++size > table.length / 8 * 5) {
            long[] resizedTable = new long[Math.multiplyExact(table.length, 2)];
            for (long member : table) {
                if (member != 0) {
                    insert(resizedTable, member);
                }
            }
            table = resizedTable;
        }
        return true;
    }

    void clear() {
        table = table.length > 1 << 16 ? new long[16] : table;
        Arrays.fill(table, 0);
        size = 0;
    }

    public int size() {
        return size;
    }

    private static boolean insert(long[] slots, long fingerprint) {
        int mask = slots.length - 1;
        int i = (int) fingerprint & mask;
        for (; slots[i] != 0; i = (i + 1) & mask) {
            if (slots[i] == fingerprint) {
                return false;
            }
        }
        slots[i] = fingerprint;
        return true;
    }
}
