package dev.quintmbt.core.value;

/** A tuple. The empty one is the unit value. */
public final class TupleValue extends CompositeValue {
    public static final TupleValue UNIT = new TupleValue();

    /** Takes ownership of {@code items}. */
    public TupleValue(Value... items) {
        super(items);
    }

    @Override
    Kind getKind() {
        return Kind.TUPLE;
    }
}
