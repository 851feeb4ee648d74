package dev.quintmbt.core.conformance;

import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The spec states that are consistent with the observations so far.
 *
 * @param exhaustive false if a nondeterministic choice was sampled, so that other states may also be consistent
 */
public record StateSet(List<Candidate> candidates, boolean exhaustive) {
    /**
     * A candidate state, represented by its incoming transition.
     *
     * @param previous null for an initial state, or if paths are not kept
     * @param pendingCalls the calls of {@code transition} that have not been observed yet
     * @param unknownInputs the calls of each step whose outcome is unknown, and which may still take effect
     * @param obligations those that every path to this candidate exercises
     */
    public record Candidate(
            @Nullable Candidate previous,
            Transition transition,
            List<Call> pendingCalls,
            List<List<Call>> unknownInputs,
            Set<String> obligations) {
        Candidate withPendingCalls(List<Call> calls) {
            return new Candidate(previous, transition, calls, unknownInputs, obligations);
        }

        Candidate withUnknownInputs(List<List<Call>> inputs) {
            return new Candidate(previous, transition, pendingCalls, inputs, obligations);
        }

        /** Returns whether {@code other}, which has the same key, has no future that this candidate lacks. */
        private boolean subsumes(Candidate other) {
            List<List<Call>> remaining = new ArrayList<>(unknownInputs);
            return other.unknownInputs.stream().allMatch(remaining::remove);
        }

        private Candidate retainObligationsOf(Candidate other) {
            Set<String> common = new HashSet<>(obligations);
            common.retainAll(other.obligations);
            return new Candidate(previous, transition, pendingCalls, unknownInputs, common);
        }

        public Value[] state() {
            return transition.state();
        }

        /** Returns a deduplication key made of the state and {@code pendingCalls}. */
        List<Object> toKey() {
            return List.of(States.toKey(state()), pendingCalls);
        }

        public List<Transition> getPath() {
            return Stream.iterate(this, Objects::nonNull, Candidate::previous)
                    .map(Candidate::transition)
                    .toList()
                    .reversed();
        }
    }

    /** Collects candidates, merging each into an earlier one that subsumes it. */
    static final class Builder {
        private final Map<List<Object>, List<Candidate>> candidatesByKey = new LinkedHashMap<>();
        private int size;

        /** Returns the candidate that was added or changed; null if {@code candidate} adds nothing. */
        @Nullable
        Candidate add(Candidate candidate) {
            List<Candidate> group = candidatesByKey.computeIfAbsent(candidate.toKey(), _ -> new ArrayList<>(1));
            for (int i = 0; i < group.size(); i++) {
                Candidate known = group.get(i);
                if (known.subsumes(candidate)) {
                    if (candidate.obligations().containsAll(known.obligations())) {
                        return null;
                    }
                    group.set(i, known.retainObligationsOf(candidate));
                    return group.get(i);
                }
            }
            group.add(candidate);
            size++;
            return candidate;
        }

        int size() {
            return size;
        }

        StateSet build(boolean exhaustive) {
            return new StateSet(
                    candidatesByKey.values().stream().flatMap(List::stream).toList(), exhaustive);
        }
    }

    /** Returns the set of the target states of {@code transitions}, with no history. */
    public static StateSet of(List<Transition> transitions, boolean exhaustive) {
        return new StateSet(
                transitions.stream()
                        .map(transition -> new Candidate(null, transition, List.of(), List.of(), Set.of()))
                        .toList(),
                exhaustive);
    }

    public static StateSet of(Value[] state) {
        return of(List.of(new Transition(List.of(), List.of(), state)), true);
    }

    public boolean isEmpty() {
        return candidates.isEmpty();
    }

    public StateSet filter(Predicate<Candidate> predicate) {
        return new StateSet(candidates.stream().filter(predicate).toList(), exhaustive);
    }

    public StateSet removeDuplicates() {
        if (candidates.size() == 1) {
            return this;
        }
        Builder builder = new Builder();
        candidates.forEach(builder::add);
        return builder.build(exhaustive);
    }
}
