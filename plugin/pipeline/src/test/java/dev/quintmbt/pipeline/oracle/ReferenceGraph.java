package dev.quintmbt.pipeline.oracle;

import java.util.ArrayDeque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.Set;

/**
 * The result of a naive breadth-first search, which stores whole states.
 *
 * @param depths each reachable state's distance from an initial state, in breadth-first order
 * @param executed the constructs that the search evaluated
 */
record ReferenceGraph(
        Set<Map<String, Object>> initialStates,
        Map<Map<String, Object>, Integer> depths,
        Map<Map<String, Object>, Set<Map<String, Object>>> successors,
        Set<Construct> executed) {

    /** Returns empty if there are more than {@code maxStates} states or {@code maxTransitions} transitions. */
    static Optional<ReferenceGraph> search(Action init, Action step, int maxStates, int maxTransitions) {
        Set<Construct> executed = EnumSet.noneOf(Construct.class);
        Set<Map<String, Object>> initialStates = new LinkedHashSet<>(init.execute(new Environment(Map.of(), executed)));
        Map<Map<String, Object>, Integer> depths = new LinkedHashMap<>();
        Map<Map<String, Object>, Set<Map<String, Object>>> successors = new HashMap<>();
        initialStates.forEach(state -> depths.put(state, 0));
        Queue<Map<String, Object>> queue = new ArrayDeque<>(initialStates);
        int transitionCount = 0;
        while (!queue.isEmpty()) {
            Map<String, Object> state = queue.remove();
            var targets = step.execute(new Environment(state, executed));
            successors.put(state, new LinkedHashSet<>(targets));
            int targetDepth = depths.get(state) + 1;
            for (Map<String, Object> target : targets) {
                if (depths.putIfAbsent(target, targetDepth) == null) {
                    queue.add(target);
                }
            }
            transitionCount += targets.size();
            if (depths.size() > maxStates || transitionCount > maxTransitions) {
                return Optional.empty();
            }
        }
        return Optional.of(new ReferenceGraph(initialStates, depths, successors, executed));
    }

    /** Returns the least depth of a state in which {@code invariant} is false. */
    OptionalInt findViolationDepth(Expression invariant, Set<Construct> invariantConstructs) {
        return depths.keySet().stream()
                .filter(state -> !invariant.evaluateBoolean(new Environment(state, invariantConstructs)))
                .mapToInt(depths::get)
                .findFirst();
    }

    int countStates(int maxDepth) {
        return (int) depths.values().stream().filter(depth -> depth <= maxDepth).count();
    }

    long countDeadlocks(int maxDepth) {
        return depths.keySet().stream()
                .filter(state ->
                        depths.get(state) <= maxDepth && successors.get(state).isEmpty())
                .count();
    }
}
