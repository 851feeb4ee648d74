package dev.quintmbt.junit;

import org.jspecify.annotations.Nullable;

/** Wraps an exception other than an assertion failure that an adapter threw. */
public final class ReplayException extends RuntimeException {
    public ReplayException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
