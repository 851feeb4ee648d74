package dev.quintmbt.core.value;

/** A value that is an ordered sequence of items. */
public abstract sealed class CompositeValue extends Value permits TupleValue, ListValue, RecordValue {
    final Value[] items;

    CompositeValue(Value[] items) {
        this.items = items;
    }

    /** Returns the backing array, which callers must not modify. */
    public final Value[] getItems() {
        return items;
    }

    @Override
    final long computeFingerprint() {
        return Fingerprints.of(0x51_7CC1_B727_220AL, items);
    }

    @Override
    int compareToSameKind(Value other) {
        return compareItems(items, ((CompositeValue) other).items);
    }

    static Value[] copyWithReplacement(Value[] items, int index, Value item) {
        Value[] copy = items.clone();
        copy[index] = item;
        return copy;
    }

    static Value[] copyWithInsertion(Value[] items, int index, Value item) {
        Value[] copy = new Value[items.length + 1];
        System.arraycopy(items, 0, copy, 0, index);
        copy[index] = item;
        System.arraycopy(items, index, copy, index + 1, items.length - index);
        return copy;
    }
}
