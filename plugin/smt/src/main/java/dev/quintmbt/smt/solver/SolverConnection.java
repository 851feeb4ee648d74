package dev.quintmbt.smt.solver;

import org.jspecify.annotations.Nullable;

/** A channel to a solver that speaks SMT-LIB. */
@FunctionalInterface
public interface SolverConnection {
    /** Starts a request that discards all of the solver's state. */
    String RESET = "(reset)";

    /** Sends one line of {@code commands} and returns their output; null if the solver was stopped at a timeout. */
    @Nullable
    String sendCommands(String commands);
}
