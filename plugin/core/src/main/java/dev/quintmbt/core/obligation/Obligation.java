package dev.quintmbt.core.obligation;

import dev.quintmbt.core.source.SourceRange;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A coverage item that a replay must exercise.
 *
 * @param id human-readable, unique within the spec, and independent of comments and formatting
 * @param definition the canonical text of the declarations that it derives from
 */
public record Obligation(
        String id, Kind kind, String definition, @Nullable SourceRange location) {

    public enum Kind {
        ACTION,
        BRANCH,
        OBSERVATION,
        SCENARIO,
        VARIABLE,
        /** Requires a conclusive verdict on a temporal property. No replay is involved. */
        TEMPORAL,
        /** Requires that the spec has something to check. */
        SPEC,
        /** Requires that a definition which cites a requirement is evaluated. Affects only that citation. */
        CITED,
        /** A branch that only the code can choose. Nothing requires it. */
        CODE_CHOICE,
        /** A branch that constants or literal arguments rule out. Nothing requires it. */
        RULED_OUT;

        /** Whether it is a branch that needs no waiver. A waiver for it is ignored. */
        public boolean isExemptBranch() {
            return this == CODE_CHOICE || this == RULED_OUT;
        }

        public String formatId(String name) {
            return name().toLowerCase(Locale.ROOT) + " " + name;
        }
    }
}
