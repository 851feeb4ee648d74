package dev.quintmbt.core.conformance;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.conformance.StateSet.Candidate;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueDiff;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Subset construction: each operation maps a set of states and one observation to the next set, which is empty if the
 * spec does not allow the observation. Replays, pinned traces, recorded runs and histories all use it.
 */
public final class Conformance {
    private static final TransitionPattern INTERNAL_STEP =
            new TransitionPattern(List.of(Call.internal("")), List.of(), Map.of());
    private static final TransitionPattern STUTTER_STEP =
            new TransitionPattern(List.of(Call.stutter("")), List.of(), Map.of());

    private final TransitionMatcher matcher;
    private final int maxCandidates;
    private final boolean keepsPaths;
    private final List<TransitionPattern> silentSteps = new ArrayList<>();
    private final BiFunction<Value[], Transition, Set<String>> findObligations;

    /** A state set has more candidates than its limit. */
    public static final class LimitExceededException extends RuntimeException {
        LimitExceededException(int limit) {
            super("the spec could be in more than " + Strings.formatCount(limit, "state")
                    + " here, which is the limit.");
        }
    }

    private Conformance(
            TransitionMatcher matcher,
            int maxCandidates,
            boolean keepsPaths,
            boolean infersStutters,
            BiFunction<Value[], Transition, Set<String>> findObligations) {
        this.matcher = matcher;
        this.maxCandidates = maxCandidates;
        this.keepsPaths = keepsPaths;
        this.findObligations = findObligations;
        if (matcher.hasInternalActions()) {
            silentSteps.add(INTERNAL_STEP);
        }
        if (infersStutters) {
            silentSteps.add(STUTTER_STEP);
        }
    }

    /** For a stored trace. Candidates refer to their predecessors, which takes memory for each step. */
    static Conformance forStoredTrace(TransitionMatcher matcher) {
        return new Conformance(matcher, 100_000, true, false, (_, _) -> Set.of());
    }

    /** For recorded calls, between which any action that has no method may happen. */
    public static Conformance forRecording(TransitionMatcher matcher) {
        Model.MethodOptions options = matcher.getReplayer().getModel().methodOptions();
        boolean hasActionsWithoutMethod = !options.actions().isEmpty() || options.actionVariable() != null;
        return new Conformance(matcher, 100_000, false, hasActionsWithoutMethod, (_, _) -> Set.of());
    }

    /** @param findObligations returns the obligations that a transition from a state exercises */
    public static Conformance forReplay(
            TransitionMatcher matcher, BiFunction<Value[], Transition, Set<String>> findObligations) {
        return new Conformance(matcher, 10_000, false, false, findObligations);
    }

    public boolean hasSilentSteps() {
        return !silentSteps.isEmpty();
    }

    /** Returns the initial states whose transition matches {@code pattern} and {@code filter}. */
    public StateSet findInitialStates(TransitionPattern pattern, Predicate<Transition> filter) {
        TransitionMatcher.Matches matches = matcher.findTransitions(null, pattern, filter);
        StateSet states = StateSet.of(matches.transitions(), matches.exhaustive());
        // A stored trace prefers among transitions that reach the same state, so it needs the duplicates.
        return keepsPaths ? states : requireWithinLimit(states.removeDuplicates());
    }

    /** Returns the successors of {@code states} under transitions that match {@code pattern} and {@code filter}. */
    StateSet applyTransition(StateSet states, TransitionPattern pattern, Predicate<Transition> filter) {
        return expandStates(states, state -> matcher.findTransitions(state, pattern, filter));
    }

    /** Consumes the single call of {@code pattern}: a candidate's next pending call, or a transition's first call. */
    public StateSet applyCall(StateSet states, TransitionPattern pattern) {
        StateSet started = expandStates(
                states.filter(candidate -> candidate.pendingCalls().isEmpty()),
                state -> matcher.findStartingWith(state, pattern));
        List<Candidate> next = new ArrayList<>();
        for (Candidate candidate : started.candidates()) {
            next.add(candidate.withPendingCalls(dropFirst(candidate.transition().calls())));
        }
        for (Candidate candidate : states.candidates()) {
            List<Call> pendingCalls = candidate.pendingCalls();
            if (!pendingCalls.isEmpty() && pattern.matchesCalls(pendingCalls.subList(0, 1))) {
                next.add(candidate.withPendingCalls(dropFirst(pendingCalls)));
            }
        }
        return requireWithinLimit(new StateSet(next, started.exhaustive()));
    }

    /**
     * Returns every outcome of the step that makes {@code inputs}, to be narrowed by its results. Empty unless each of
     * {@code states} allows that step or, for a forbidden call, forbids it.
     *
     * @param picks those that gave {@code inputs} in a trace, if they are known
     */
    public Optional<StateSet> applyInputs(StateSet states, List<Call> inputs, List<Step.Choice> picks) {
        List<Candidate> next = new ArrayList<>();
        boolean exhaustive = states.exhaustive();
        for (Candidate source : states.candidates()) {
            StateSet single = new StateSet(List.of(source), exhaustive);
            StateSet outcomes = inputs.getFirst().kind() == Call.Kind.REFUSED
                    ? applyRefusal(single, inputs.getFirst())
                    : expandStates(single, state -> matcher.findOutcomes(state, inputs, picks));
            if (outcomes.isEmpty()) {
                return Optional.empty();
            }
            next.addAll(outcomes.candidates());
            exhaustive = outcomes.exhaustive();
        }
        return Optional.of(new StateSet(next, exhaustive));
    }

    /** Returns {@code states}, in each of which {@code inputs} may take effect at any later time, or never. */
    public StateSet applyUnknownOutcome(StateSet states, List<Call> inputs) {
        return new StateSet(
                states.candidates().stream()
                        .map(candidate -> candidate.withUnknownInputs(
                                Stream.concat(candidate.unknownInputs().stream(), Stream.of(inputs))
                                        .toList()))
                        .toList(),
                states.exhaustive());
    }

    /** Keeps the states in which the spec forbids {@code call}. */
    StateSet applyRefusal(StateSet states, Call call) {
        return expandStates(
                states.filter(candidate -> matcher.isForbidden(candidate.state(), call)),
                state -> new TransitionMatcher.Matches(List.of(new Transition(List.of(), List.of(call), state)), true));
    }

    /**
     * Computes the epsilon closure under the steps that need no call, and those whose outcome was unknown.
     *
     * @throws LimitExceededException if the closure is too large
     */
    public StateSet addSilentSuccessors(StateSet states) {
        if (silentSteps.isEmpty()
                && states.candidates().stream()
                        .allMatch(source -> source.unknownInputs().isEmpty())) {
            return requireWithinLimit(states.removeDuplicates());
        }
        StateSet.Builder closure = new StateSet.Builder();
        Deque<Candidate> worklist = new ArrayDeque<>();
        Consumer<StateSet> addAll = set -> set.candidates().stream()
                .map(closure::add)
                .filter(Objects::nonNull)
                .forEach(worklist::add);
        addAll.accept(states);
        boolean exhaustive = states.exhaustive();
        while (!worklist.isEmpty() && closure.size() <= maxCandidates) {
            for (StateSet successors : listSilentSuccessors(worklist.remove())) {
                addAll.accept(successors);
                exhaustive &= successors.exhaustive();
            }
        }
        return requireWithinLimit(closure.build(exhaustive));
    }

    private List<StateSet> listSilentSuccessors(Candidate source) {
        List<StateSet> successors = new ArrayList<>();
        if (source.pendingCalls().isEmpty()) {
            for (TransitionPattern pattern : silentSteps) {
                successors.add(applyTransition(new StateSet(List.of(source), true), pattern, _ -> true));
            }
            for (List<Call> inputs : new LinkedHashSet<>(source.unknownInputs())) {
                List<List<Call>> remaining = new ArrayList<>(source.unknownInputs());
                remaining.remove(inputs);
                successors.add(expandStates(
                        new StateSet(List.of(source.withUnknownInputs(remaining)), true),
                        state -> matcher.findOutcomes(state, inputs)));
            }
        }
        return successors;
    }

    /** Returns the differences between {@code state} and the variables and views in {@code pattern}. */
    List<ValueDiff> diffState(TransitionPattern pattern, Value[] state) {
        return pattern.diffState(matcher.getReplayer().getConverter().computeVisibleState(state));
    }

    private StateSet requireWithinLimit(StateSet states) {
        if (states.candidates().size() > maxCandidates
                && states.removeDuplicates().candidates().size() > maxCandidates) {
            throw new LimitExceededException(maxCandidates);
        }
        return states;
    }

    private StateSet expandStates(StateSet states, Function<Value[], TransitionMatcher.Matches> findTransitions) {
        List<Candidate> next = new ArrayList<>();
        boolean exhaustive = states.exhaustive();
        for (Candidate source : states.candidates()) {
            TransitionMatcher.Matches matches = findTransitions.apply(source.state());
            for (Transition transition : matches.transitions()) {
                Set<String> obligations = findObligations.apply(source.state(), transition);
                next.add(new Candidate(
                        keepsPaths ? source : null,
                        transition,
                        List.of(),
                        source.unknownInputs(),
                        source.obligations().containsAll(obligations)
                                ? source.obligations()
                                : Stream.concat(source.obligations().stream(), obligations.stream())
                                        .collect(Collectors.toSet())));
            }
            exhaustive &= matches.exhaustive();
        }
        return new StateSet(next, exhaustive);
    }

    private static List<Call> dropFirst(List<Call> calls) {
        return calls.subList(1, calls.size());
    }
}
