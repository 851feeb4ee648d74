package dev.quintmbt.core.search;

import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The states at one depth of a search, dictionary-encoded: each distinct value of a variable is stored once, and a
 * state is a row of ids, which minimizes garbage collection. One thread writes; any may read afterwards.
 */
final class Frontier {
    private static final int ROWS_PER_PAGE = 1024;

    private final Column[] columns;
    private final List<int[]> pages = new ArrayList<>();
    private int size;

    Frontier(int variableCount) {
        columns = new Column[variableCount];
        Arrays.setAll(columns, variable -> new Column());
    }

    int size() {
        return size;
    }

    /** Adds the state that starts at {@code offset} in {@code stateValues}. */
    void add(Value[] stateValues, int offset) {
        int row = size % ROWS_PER_PAGE;
        if (row == 0) {
            pages.add(new int[Math.min(ROWS_PER_PAGE, size + 4) * columns.length]);
        }
        int[] page = pages.getLast();
        if (page.length == row * columns.length && row > 0) {
            page = Arrays.copyOf(page, Math.min(ROWS_PER_PAGE, 2 * row) * columns.length);
            pages.set(pages.size() - 1, page);
        }
        for (int i = 0; i < columns.length; i++) {
            page[row * columns.length + i] = columns[i].internValue(stateValues[offset + i]);
        }
        size++;
    }

    Value[] get(int index) {
        int[] page = pages.get(index / ROWS_PER_PAGE);
        int offset = index % ROWS_PER_PAGE * columns.length;
        Value[] state = new Value[columns.length];
        for (int i = 0; i < state.length; i++) {
            state[i] = columns[i].values[page[offset + i]];
        }
        return state;
    }

    /** The interned values of one variable, with ids from 1. Id 0 means unassigned. */
    private static final class Column {
        Value[] values = new Value[4];
        private long[] fingerprints = new long[4];
        private int[] table = new int[8];
        private int count;
        private int lastId;

        @SuppressWarnings("ReferenceEquality")
        int internValue(@Nullable Value value) {
            if (value == null || value == values[lastId]) {
                return value == null ? 0 : lastId;
            }
            long fingerprint = value.getFingerprint();
            int slot = findSlot(fingerprint);
            lastId = table[slot];
            if (lastId == 0) {
                lastId = ++count;
                table[slot] = count;
                values[count] = value;
                fingerprints[count] = fingerprint;
                if (count + 1 == values.length) {
                    growTable();
                }
            }
            return lastId;
        }

        /** As for states, the fingerprint is a value's identity. */
        private int findSlot(long fingerprint) {
            int mask = table.length - 1;
            int slot = (int) fingerprint & mask;
            while (table[slot] != 0 && fingerprints[table[slot]] != fingerprint) {
                slot = (slot + 1) & mask;
            }
            return slot;
        }

        private void growTable() {
            values = Arrays.copyOf(values, 2 * values.length);
            fingerprints = Arrays.copyOf(fingerprints, values.length);
            table = new int[2 * values.length];
            for (int id = 1; id <= count; id++) {
                table[findSlot(fingerprints[id])] = id;
            }
        }
    }
}
