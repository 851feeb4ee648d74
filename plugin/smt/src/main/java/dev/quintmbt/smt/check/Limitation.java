package dev.quintmbt.smt.check;

import dev.quintmbt.smt.value.UnsupportedException;

/**
 * The reason why an analysis stopped early.
 *
 * @param site the construct that is not supported, or the action that the solver could not decide
 * @param construct a noun phrase for what is at {@code site}; empty for the action
 */
public record Limitation(Kind kind, int site, String construct) {
    public enum Kind {
        UNSUPPORTED,
        /** The solver answered {@code unknown}, usually at its resource limit. */
        UNKNOWN,
        /** A query was ended by the clock, so another machine may get further. */
        TIMEOUT
    }

    static Limitation of(UnsupportedException e) {
        return new Limitation(Kind.UNSUPPORTED, e.getSite(), String.valueOf(e.getMessage()));
    }
}
