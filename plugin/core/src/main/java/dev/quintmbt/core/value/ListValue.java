package dev.quintmbt.core.value;

import java.util.Arrays;

/** A list. */
public final class ListValue extends CompositeValue {

    /** Takes ownership of {@code items}. */
    public ListValue(Value... items) {
        super(items);
    }

    /** Returns the integers from {@code start} to {@code end}, exclusive. As in Quint, they may be descending. */
    public static ListValue range(IntValue start, IntValue end) {
        long length = IntValue.of(end.minus(start).toBigInteger().abs()).toClampedLong();
        Value[] items = new Value[SetValue.checkEnumerableSize(length)];
        int direction = end.compare(start);
        Arrays.setAll(items, i -> start.plus(IntValue.of((long) i * direction)));
        return new ListValue(items);
    }

    public Value nth(IntValue index) {
        return items[checkIndex(index)];
    }

    public ListValue replaceAt(IntValue index, Value item) {
        return new ListValue(copyWithReplacement(items, checkIndex(index), item));
    }

    public Value head() {
        requireNonEmpty("head");
        return items[0];
    }

    public ListValue tail() {
        requireNonEmpty("tail");
        return new ListValue(Arrays.copyOfRange(items, 1, items.length));
    }

    public ListValue slice(IntValue start, IntValue end) {
        if (start.toClampedLong() < 0 || start.compare(end) > 0 || end.toClampedLong() > items.length) {
            throw new ValueException("slice(" + start + ", " + end + ") of a list of length " + items.length);
        }
        return new ListValue(Arrays.copyOfRange(items, (int) start.toClampedLong(), (int) end.toClampedLong()));
    }

    public ListValue append(Value item) {
        return new ListValue(copyWithInsertion(items, items.length, item));
    }

    public ListValue concat(ListValue other) {
        Value[] concatenated =
                Arrays.copyOf(items, SetValue.checkEnumerableSize((long) items.length + other.items.length));
        System.arraycopy(other.items, 0, concatenated, items.length, other.items.length);
        return new ListValue(concatenated);
    }

    private int checkIndex(IntValue index) {
        if (index.toClampedLong() < 0 || index.toClampedLong() >= items.length) {
            throw new ValueException("Index " + index + " is outside a list of length " + items.length);
        }
        return (int) index.toClampedLong();
    }

    private void requireNonEmpty(String operator) {
        if (items.length == 0) {
            throw new ValueException("Called '" + operator + "' on an empty list");
        }
    }

    @Override
    Kind getKind() {
        return Kind.LIST;
    }
}
