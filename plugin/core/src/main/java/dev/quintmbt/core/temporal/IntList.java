package dev.quintmbt.core.temporal;

import java.util.Arrays;

/** A list of ints in pages, so that growth neither copies nor doubles a large list. */
final class IntList {
    private static final int PAGE_BITS = 12;
    private static final int OFFSET_MASK = (1 << PAGE_BITS) - 1;

    private int[][] pages = new int[1][];
    private int size;

    int size() {
        return size;
    }

    int get(int index) {
        return pages[index >>> PAGE_BITS][index & OFFSET_MASK];
    }

    void add(int value) {
        int page = size >>> PAGE_BITS;
        if ((size & OFFSET_MASK) == 0) {
            pages = page < pages.length ? pages : Arrays.copyOf(pages, 2 * page);
            pages[page] = new int[OFFSET_MASK + 1];
        }
        pages[page][size & OFFSET_MASK] = value;
        size = Math.incrementExact(size);
    }
}
