package dev.quintmbt.core.value;

import java.util.Iterator;

/** Bounds the size of a value without enumerating a large or infinite set in it. */
public final class ValueSizes {
    private ValueSizes() {}

    /** Returns whether {@code value} consists of at most {@code maxSize} values, at any nesting depth. */
    public static boolean isAtMost(Value value, long maxSize) {
        return subtractSize(value, maxSize) >= 0;
    }

    private static long subtractSize(Value value, long limit) {
        if (value instanceof SetValue set && set.getCount() > limit) {
            return -1;
        }
        long remaining = limit - 1;
        for (Iterator<Value> children = ValueStructure.getChildren(value).iterator();
                remaining >= 0 && children.hasNext(); ) {
            remaining = subtractSize(children.next(), remaining);
        }
        return remaining;
    }
}
