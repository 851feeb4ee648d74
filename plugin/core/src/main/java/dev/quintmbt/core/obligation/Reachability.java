package dev.quintmbt.core.obligation;

import org.jspecify.annotations.Nullable;

/** Proofs that no behaviour meets an obligation. A result of false means only that there is no proof. */
public interface Reachability {
    boolean isActionUnreachable(String action);

    /** @param action the method that the same step calls; null for any step */
    boolean isArmUnreachable(@Nullable String action, int site, int armIndex);

    boolean isObservationUnreachable(int observationIndex);
}
