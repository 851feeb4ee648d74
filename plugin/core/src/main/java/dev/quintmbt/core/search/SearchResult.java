package dev.quintmbt.core.search;

import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.transition.CheckFailure;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The result of a breadth-first search.
 *
 * @param complete whether every reachable state was checked
 * @param stateCount the number of checked states
 * @param transitionCount the number of generated successors, including initial states and duplicates. States that differ
 *     only in variables that the step action never reads generate theirs once
 * @param depth every trace of up to this many steps was checked; -1 if some initial state was not
 * @param sampledSites ids of the choices that were not enumerated exhaustively
 * @param orderDependentFolds ids of the folds whose result depends on the element order
 * @param deadlockCount the number of states without a successor
 * @param deadlockPath a shortest path to a deadlocked state
 * @param observed indexes of the observations that hold in some state
 * @param failurePath a shortest path to {@code failure}
 */
public record SearchResult(
        boolean complete,
        int stateCount,
        long transitionCount,
        int depth,
        Set<Integer> sampledSites,
        Set<Integer> orderDependentFolds,
        long deadlockCount,
        List<List<Choice>> deadlockPath,
        BitSet observed,
        @Nullable CheckFailure failure,
        List<List<Choice>> failurePath) {}
