package dev.quintmbt.core.testgen;

import dev.quintmbt.core.term.Operator;
import org.jspecify.annotations.Nullable;

/**
 * An instrumented expression whose values are logged during the replay of a step.
 *
 * @param index the index among all probes of the model
 * @param operator the instrumented builtin, or null for {@code CONDITION} and {@code CASE}
 */
record Probe(int index, int site, Kind kind, @Nullable Operator operator) {
    enum Kind {
        /** Logs a boolean. */
        CONDITION,
        /** Logs both operands. */
        COMPARISON,
        /** Logs the set and the tested element. */
        MEMBERSHIP,

        /** Logs the matched variant. */
        CASE,
        /** Logs the collection of a fold. */
        SIZE
    }

    boolean isBoolean() {
        return kind == Kind.CONDITION || kind == Kind.COMPARISON || kind == Kind.MEMBERSHIP;
    }
}
