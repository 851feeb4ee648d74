package dev.quintmbt.core.mutation;

import dev.quintmbt.core.transition.Transition;
import java.util.List;

/** The result of checking a mutant. */
public sealed interface MutantStatus {
    /** @param checkName the invariant, test or observation that killed the mutant, or "a run-time error" */
    record Killed(String checkName) implements MutantStatus {}

    /** The mutant has exactly the spec's behaviours. */
    record Equivalent() implements MutantStatus {}

    /** The mutant matches the spec in all explored states, but the search was incomplete. */
    record Undecided() implements MutantStatus {}

    /**
     * The mutant differs from the spec, and no check detects it.
     *
     * @param transitions a path that ends with the step that differs: the spec's if it has one, and else the mutant's
     * @param detail a description of the difference
     */
    record Survived(List<Transition> transitions, String detail) implements MutantStatus {}
}
