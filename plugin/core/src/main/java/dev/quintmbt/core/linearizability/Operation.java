package dev.quintmbt.core.linearizability;

import dev.quintmbt.core.trace.Call;

/**
 * One call in a concurrent history. It precedes another if its {@code completedAt} is less than the other's
 * {@code invokedAt}. Completed operations of one process also keep their order in the history if their times are equal.
 *
 * @param call with its result, if that is known
 * @param completedAt {@link #NEVER} if the outcome is unknown
 */
public record Operation(String process, Call call, Outcome outcome, long invokedAt, long completedAt) {
    public static final long NEVER = Long.MAX_VALUE;

    public enum Outcome {
        RETURNED,
        /** The code refused the call, so the spec must forbid it at some point while it ran. */
        REFUSED,
        /** It took no effect, for a reason that the spec need not explain. */
        FAILED,
        /** It may take effect at any time after its invocation, or never. */
        UNKNOWN
    }

    /** Returns this operation as it was known at {@code time}. */
    Operation truncateAt(long time) {
        return completedAt <= time
                ? this
                : new Operation(process, call.withResult(null), Outcome.UNKNOWN, invokedAt, NEVER);
    }

    /** Returns the call without its result, with the kind that the spec must give it. */
    Call toInput() {
        return call.withKind(outcome == Outcome.REFUSED ? Call.Kind.REFUSED : Call.Kind.ACTION);
    }

    public boolean isCompleted() {
        return outcome == Outcome.RETURNED || outcome == Outcome.REFUSED;
    }

    /** For example {@code get(1) -> Miss}. */
    public String formatLabel() {
        return switch (outcome) {
            case RETURNED -> call.formatWithResult();
            case REFUSED -> call + " refused";
            case FAILED -> call + " failed";
            case UNKNOWN -> call + " -> ?";
        };
    }
}
