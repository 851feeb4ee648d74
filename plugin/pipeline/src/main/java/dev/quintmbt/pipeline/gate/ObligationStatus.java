package dev.quintmbt.pipeline.gate;

import java.util.Locale;

/** The coverage status of an obligation after a build. */
public enum ObligationStatus {
    MET,
    /** A complete search proves that no behaviour exercises it. */
    UNREACHABLE,
    NOT_REACHED,
    /** A replay reached it, but no passing replay compared state at or after that step. */
    NOT_COMPARED,
    /** An incomplete check found no counterexample to a temporal property. */
    INCONCLUSIVE,
    /** A temporal property has a counterexample. */
    VIOLATED;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
