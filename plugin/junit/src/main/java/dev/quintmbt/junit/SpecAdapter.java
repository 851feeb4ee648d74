package dev.quintmbt.junit;

import java.time.Duration;

/**
 * The lifecycle methods of every generated {@code Adapter}.
 *
 * @param <S> the generated state type
 * @param <C> the generated check type
 */
public interface SpecAdapter<S, C> {
    /** Initializes the system under test to the state {@code initial}. Called once, before any action. */
    void init(S initial) throws Exception;

    /** Passes the system's state to {@code check}. Called after {@link #init} and after every step. */
    void observe(C check) throws Exception;

    /**
     * Returns how long {@link #observe} is retried until it matches, for eventually consistent state. Actions are never
     * retried. The default, zero, disables retries.
     */
    default Duration settleTime() {
        return Duration.ZERO;
    }

    /**
     * Returns the timeout for each adapter method. The default, zero, disables it. With a timeout, the methods run on a
     * separate thread.
     */
    default Duration stepTimeout() {
        return Duration.ZERO;
    }

    /** Releases the adapter's resources. Called last, even after a failure. */
    default void close() throws Exception {}
}
