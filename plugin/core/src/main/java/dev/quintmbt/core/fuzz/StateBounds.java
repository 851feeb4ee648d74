package dev.quintmbt.core.fuzz;

import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueStructure;
import org.jspecify.annotations.Nullable;

/** Rejects the steps of a long trace whose values outgrow the adapter's types, or make each comparison slow. */
final class StateBounds {
    private static final int MAX_ADDED_SIZE = 2_000;
    private static final int MAX_INTEGER_BITS = 4_096;

    private final boolean usesBigIntegers;

    StateBounds(boolean usesBigIntegers) {
        this.usesBigIntegers = usesBigIntegers;
    }

    boolean admitsArguments(Transition transition) {
        for (Call call : transition.calls()) {
            for (Value argument : call.arguments().values()) {
                if (measureValue(argument) >= Integer.MAX_VALUE) {
                    return false;
                }
            }
        }
        return true;
    }

    /** @param initialSize the result of {@link #measureState} for the trace's initial state */
    boolean admitsState(Value[] state, long initialSize) {
        return measureState(state) <= Math.min(2 * initialSize + MAX_ADDED_SIZE, Integer.MAX_VALUE - 1L);
    }

    /** Returns the number of values in {@code state}; at least {@code Integer.MAX_VALUE} if an integer is too wide. */
    long measureState(@Nullable Value[] state) {
        long size = 0;
        for (Value value : state) {
            size += value == null ? 0 : measureValue(value);
        }
        return size;
    }

    private long measureValue(Value value) {
        if (value instanceof IntValue number) {
            return number.fitsLong()
                            || (usesBigIntegers && number.toBigInteger().bitLength() <= MAX_INTEGER_BITS)
                    ? 1
                    : Integer.MAX_VALUE;
        }
        if (value instanceof SetValue set && set.getCount() > SetValue.MAX_ENUMERATED_SIZE) {
            return Integer.MAX_VALUE;
        }
        long size = 1;
        for (Value child : ValueStructure.getChildren(value)) {
            size += measureValue(child);
        }
        return size;
    }
}
