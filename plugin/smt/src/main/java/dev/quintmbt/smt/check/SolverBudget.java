package dev.quintmbt.smt.check;

import dev.quintmbt.core.search.SearchBudget;

/**
 * The limits of each symbolic analysis of a spec. None is in seconds, so results are machine-independent.
 *
 * @param resources Z3's resource units for all queries of the analysis
 * @param encodingSize evaluated terms plus formula nodes
 * @param checkDepth the most steps of the bounded check
 * @param testDepth the most steps of a generated trace
 */
public record SolverBudget(long resources, long encodingSize, int checkDepth, int testDepth, int traceCount) {
    /** @param searchDepth {@link Integer#MAX_VALUE} if the setting is absent */
    public static SolverBudget of(SearchBudget search, int searchDepth) {
        boolean isQuick = search == SearchBudget.QUICK;
        return new SolverBudget(
                isQuick ? 2_000_000 : 100_000_000,
                isQuick ? 300_000 : 5_000_000,
                searchDepth != Integer.MAX_VALUE ? searchDepth : isQuick ? 32 : 128,
                Math.min(searchDepth, isQuick ? 6 : 16),
                isQuick ? 150 : 600);
    }

    /** One test goal or obligation gets a small share, so that a hard one does not starve the others. */
    long getGoalResources() {
        return resources / 20;
    }
}
