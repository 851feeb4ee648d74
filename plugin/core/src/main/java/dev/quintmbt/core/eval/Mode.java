package dev.quintmbt.core.eval;

/** How {@code any} and {@code nondet} choose. Everything else is evaluated alike in all modes. */
public enum Mode {
    /** Randomly, as Quint's simulator does: a successful choice is final. Markers are not logged. */
    SAMPLE,
    /** Randomly, as the frame's {@link ChoiceGuide} suggests. Markers are logged. */
    GUIDED,
    /** From the frame's {@link ChoiceSequence}. */
    REPLAY,
    /** Exhaustively, by backtracking. The successor on each successful path is passed to the frame's sink. */
    ENUMERATE
}
