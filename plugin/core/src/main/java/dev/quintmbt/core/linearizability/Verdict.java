package dev.quintmbt.core.linearizability;

import dev.quintmbt.core.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The result of checking a history. */
public sealed interface Verdict {
    /** @param endStates the final state of every linearization; empty if they were not requested */
    record Linearizable(List<Value[]> endStates) implements Verdict {}

    /**
     * @param prefix the shortest prefix of the history that cannot be explained, in order of invocation
     * @param unexplained the operation of {@code prefix} that no linearization includes
     * @param partition the value of the parameter that the history was partitioned by, or null
     */
    record Violation(
            List<Operation> prefix,
            Operation unexplained,
            Linearization longest,
            @Nullable Value partition) implements Verdict {}

    record Undecided(Limit limit) implements Verdict {}

    enum Limit {
        CONFIGURATIONS,
        /** A choice of the spec was sampled, so a linearization may have been missed. */
        ENUMERATION,
        STATE_SET
    }

    /**
     * A partial linearization.
     *
     * @param allowsNextCall whether the spec allows the unexplained call in {@code state}
     * @param allowedResults what it may return there
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Linearization(List<Operation> order, Value[] state, boolean allowsNextCall, List<Value> allowedResults) {}
}
