package dev.quintmbt.core.value;

/** An operation that is undefined on its operands. The evaluator adds the source location. */
public final class ValueException extends RuntimeException {
    private final boolean exceedsLimit;

    public ValueException(String message) {
        this(message, false);
    }

    ValueException(String message, boolean exceedsLimit) {
        super(message, null, false, false);
        this.exceedsLimit = exceedsLimit;
    }

    /** Whether the result is defined, but larger than the engine's limits. */
    public boolean exceedsLimit() {
        return exceedsLimit;
    }
}
