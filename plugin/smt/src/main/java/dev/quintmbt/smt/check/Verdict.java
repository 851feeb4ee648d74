package dev.quintmbt.smt.check;

import org.jspecify.annotations.Nullable;

/**
 * The result of a symbolic check.
 *
 * @param depth no behaviour of up to this many steps fails, for any input; -1 if not even the initial states were decided
 * @param proved whether that holds at all depths
 * @param counterexample a shortest one, if there is one within the limits
 * @param limitation why the check ended before the requested depth, if not for a counterexample
 */
public record Verdict(
        int depth,
        boolean proved,
        @Nullable Counterexample counterexample,
        @Nullable Limitation limitation) {}
