package dev.quintmbt.junit;

/**
 * Thrown by an adapter method to signal that the implementation refused the call. With the setting {@code refusals},
 * traces contain calls that the spec forbids, and exactly those must throw this exception.
 */
public final class Refusal extends RuntimeException {
    public Refusal(String reason) {
        super(reason);
    }

    /** @param cause the exception with which the implementation refused the call */
    public Refusal(Throwable cause) {
        super(cause);
    }
}
