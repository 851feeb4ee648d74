package dev.quintmbt.junit.internal.concurrent;

import dev.quintmbt.core.linearizability.Operation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operations that some threads made, and the first unexpected exception among them. */
public final class RecordedHistory {
    private final List<Operation> operations = new ArrayList<>();
    private HistoryFailure.@Nullable Threw exception;

    public RecordedHistory(Collection<TimedCall> calls) {
        for (TimedCall call : calls) {
            operations.add(call.toOperation());
            Throwable thrown = call.findUnexpectedException();
            if (thrown != null && exception == null) {
                exception = new HistoryFailure.Threw(operations, call.toString(), thrown, operations.getLast());
            }
        }
    }

    List<Operation> operations() {
        return operations;
    }

    @Nullable
    HistoryFailure exception() {
        return exception;
    }
}
