package dev.quintmbt.junit.internal.concurrent;

import dev.quintmbt.core.linearizability.Operation;
import dev.quintmbt.core.linearizability.Verdict;
import dev.quintmbt.junit.Observation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a concurrent history was rejected. */
sealed interface HistoryFailure {
    record NotLinearizable(Verdict.Violation violation) implements HistoryFailure {}

    /** The calls are linearizable, but no linearization ends in the state that {@code observe} showed. */
    record WrongState(List<Operation> history, List<Observation.Mismatch> mismatches) implements HistoryFailure {}

    /**
     * @param method the adapter method or call that threw
     * @param operation its entry in {@code history}; null unless it is a call
     */
    record Threw(
            List<Operation> history,
            String method,
            Throwable thrown,
            @Nullable Operation operation) implements HistoryFailure {
        Threw(List<Operation> history, String method, Throwable thrown) {
            this(history, method, thrown, null);
        }
    }

    /**
     * @param details the stack of each thread, or what the scheduler reported
     * @param leavesThreadsBlocked whether the threads may still hold locks, so that no further run is reliable
     */
    record Hung(String headline, String details, boolean leavesThreadsBlocked) implements HistoryFailure {}
}
