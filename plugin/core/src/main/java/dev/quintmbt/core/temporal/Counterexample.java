package dev.quintmbt.core.temporal;

import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.search.BreadthFirstSearch;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.transition.Transition;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A finite path, or a lasso.
 *
 * @param path the choices of each step that is not in {@code stutterSteps}, starting with the initial step
 * @param stutterSteps the indexes of the steps at which no action is taken
 * @param loopIndex the index of the state that the last state equals, and after which the steps repeat forever. It is
 *     the last index if the behaviour stutters forever, and {@link #NO_LOOP} for a finite path
 */
public record Counterexample(List<List<Choice>> path, Set<Integer> stutterSteps, int loopIndex) {
    public static final int NO_LOOP = -1;
    private static final Call STUTTER_CALL = Call.stutter("(stutter)");

    static Counterexample of(BreadthFirstSearch search, long[] fingerprints, int loopIndex) {
        Set<Integer> stutterSteps = IntStream.range(1, fingerprints.length)
                .filter(i -> fingerprints[i] == fingerprints[i - 1])
                .boxed()
                .collect(Collectors.toSet());
        long[] changes = IntStream.range(0, fingerprints.length)
                .filter(i -> !stutterSteps.contains(i))
                .mapToLong(i -> fingerprints[i])
                .toArray();
        return new Counterexample(search.findPath(changes), stutterSteps, loopIndex);
    }

    public int getStateCount() {
        return path.size() + stutterSteps.size();
    }

    /** Returns all steps, given those of {@code path} as {@code actionSteps}. */
    public List<Transition> insertStutterSteps(List<Transition> actionSteps) {
        List<Transition> transitions = new ArrayList<>(actionSteps);
        for (int index : new TreeSet<>(stutterSteps)) {
            transitions.add(
                    index,
                    new Transition(
                            List.of(),
                            List.of(STUTTER_CALL),
                            transitions.get(index - 1).state()));
        }
        return transitions;
    }
}
