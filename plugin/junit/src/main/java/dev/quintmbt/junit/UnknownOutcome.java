package dev.quintmbt.junit;

/**
 * Thrown by an adapter method for a call that timed out, or whose response was lost. The call may have taken effect,
 * may do so later, or never.
 */
public final class UnknownOutcome extends RuntimeException {
    public UnknownOutcome() {}

    public UnknownOutcome(String reason) {
        super(reason);
    }

    /** @param cause the exception that hides the call's outcome, such as a timeout */
    public UnknownOutcome(Throwable cause) {
        super(cause);
    }
}
