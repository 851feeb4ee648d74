package dev.quintmbt.pipeline.check;

import dev.quintmbt.core.Strings;

/**
 * How far the SMT solver checked the invariants.
 *
 * @param depth they hold for all inputs up to this many steps; -1 if nothing was decided
 * @param proved whether they also hold at every greater depth
 */
public record SymbolicSummary(int depth, boolean proved) {
    /** Whether this says more than a search that covered {@code searchDepth} steps in full. */
    boolean exceedsSearch(int searchDepth) {
        return proved || depth > Math.max(0, searchDepth);
    }

    /** Returns a phrase that follows "holds". */
    String describeExtent() {
        return proved ? "for all inputs and all depths" : "for all inputs, up to " + Strings.formatCount(depth, "step");
    }
}
