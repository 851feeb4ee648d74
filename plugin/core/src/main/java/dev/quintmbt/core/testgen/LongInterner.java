package dev.quintmbt.core.testgen;

import dev.quintmbt.core.value.Fingerprints;

/** Maps hashes to consecutive ids from 0, in insertion order. An open-addressing table with linear probing. */
final class LongInterner {
    private long[] keys = new long[1 << 10];
    private int[] ids = new int[keys.length];
    private int size;

    int size() {
        return size;
    }

    int intern(long hash) {
        long key = Fingerprints.mix(hash) | 1;
        int slot = findSlot(key);
        if (keys[slot] == key) {
            return ids[slot];
        }
        keys[slot] = key;
        ids[slot] = size++;
        if (2 * size > keys.length) {
            grow();
        }
        return size - 1;
    }

    private int findSlot(long key) {
        int slot = (int) (key >>> 1) & (keys.length - 1);
        while (keys[slot] != 0 && keys[slot] != key) {
            slot = (slot + 1) & (keys.length - 1);
        }
        return slot;
    }

    private void grow() {
        long[] oldKeys = keys;
        int[] oldIds = ids;
        keys = new long[2 * oldKeys.length];
        ids = new int[keys.length];
        for (int i = 0; i < oldKeys.length; i++) {
            if (oldKeys[i] != 0) {
                int slot = findSlot(oldKeys[i]);
                keys[slot] = oldKeys[i];
                ids[slot] = oldIds[i];
            }
        }
    }
}
