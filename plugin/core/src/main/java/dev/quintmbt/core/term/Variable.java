package dev.quintmbt.core.term;

import dev.quintmbt.core.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * A state variable of one instance.
 *
 * @param index its index in a state's array
 * @param name the name used in traces
 */
public record Variable(int index, String name, Symbol symbol, Type type) {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Variable variable && index == variable.index;
    }

    @Override
    public int hashCode() {
        return index;
    }
}
