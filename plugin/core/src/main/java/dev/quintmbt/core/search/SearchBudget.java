package dev.quintmbt.core.search;

import dev.quintmbt.core.eval.DomainSampler;

/** The limits of a search. They are in cost units, never in seconds, so that results are machine-independent. */
public enum SearchBudget {
    OFF(0, 0, 0),
    QUICK(60_000_000L, 300_000, DomainSampler.DEFAULT_LIMIT),
    THOROUGH(3_000_000_000L, 5_000_000, 1_000_000),
    COMPLETE(Long.MAX_VALUE, Integer.MAX_VALUE, 100_000_000);

    private final long maxCost;
    private final int maxStates;
    private final long maxDomainSize;

    SearchBudget(long maxCost, int maxStates, long maxDomainSize) {
        this.maxCost = maxCost;
        this.maxStates = maxStates;
        this.maxDomainSize = maxDomainSize;
    }

    public long getMaxCost() {
        return maxCost;
    }

    int getMaxStates() {
        return maxStates;
    }

    /** Returns the maximum size of a {@code nondet} domain that is enumerated exhaustively. */
    public long getMaxDomainSize() {
        return maxDomainSize;
    }
}
