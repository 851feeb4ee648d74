package dev.quintmbt.junit.internal.replay;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.conformance.Conformance;
import dev.quintmbt.core.conformance.StateSet;
import dev.quintmbt.core.conformance.TransitionMatcher;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.transition.SuccessorGenerator;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The spec states that fit what one adapter has shown, once its code has had a choice. */
final class StateTracker {
    private static final int MAX_SUBSTITUTE_SAMPLES = 50;
    private static final long SAMPLE_BUDGET = 10_000_000;

    private final TransitionReplayer replayer;
    private final TransitionMatcher matcher;
    private final Conformance conformance;
    private StateSet states;

    /** The outcomes of the current step that fit its results so far. */
    private StateSet outcomes;

    private List<Call> inputs = List.of();
    private List<Step.Choice> inputPicks = List.of();

    /** @param state the variables of the single state that the spec is in */
    StateTracker(StoredSpec spec, Map<String, Value> state, boolean countsObligations) {
        this.replayer = spec.getReplayer();
        // A scenario may pass an argument that the step never picks.
        this.matcher = spec.getMatcher(true);
        this.conformance = Conformance.forReplay(
                matcher, countsObligations ? spec.getObligationMatcher()::findExercised : (_, _) -> Set.of());
        this.states = StateSet.of(replayer.getConverter().toState(state));
        this.outcomes = states;
    }

    /** Starts the step that makes {@code calls}. Returns false, and changes nothing, unless every state allows it. */
    boolean startStep(List<Call> calls, List<Step.Choice> picks) {
        List<Call> requested = calls.stream().map(call -> call.withResult(null)).toList();
        Optional<StateSet> next = conformance.applyInputs(states, requested, picks);
        if (next.isPresent()) {
            outcomes = next.get();
            inputs = requested;
            inputPicks = matcher.removeInternalPicks(picks);
        }
        return next.isPresent();
    }

    /** Starts a random step that every state allows. Returns false if none was found. */
    boolean startRandomStep(SplitMix64Random random) {
        SuccessorGenerator generator = new SuccessorGenerator(replayer);
        Value[] source = states.candidates().getFirst().state();
        for (int i = 0; i < MAX_SUBSTITUTE_SAMPLES; i++) {
            Transition transition = generator
                    .sampleSuccessor(source, random, SAMPLE_BUDGET)
                    .map(successor -> replayer.replayStep(source, successor.choices()))
                    .orElse(null);
            if (transition != null
                    && transition.calls().getFirst().callsMethod()
                    && startStep(transition.calls(), replayer.getConverter().extractNondetChoices(transition))) {
                return true;
            }
        }
        return false;
    }

    List<Step.Choice> getInputPicks() {
        return inputPicks;
    }

    /** Returns the calls of the current step, with the results of one outcome that still fits. */
    List<Call> getCalls() {
        List<Call> calls = outcomes.candidates().getFirst().transition().calls();
        return IntStream.range(0, inputs.size())
                .mapToObj(i -> inputs.get(i).withResult(calls.get(i).result()))
                .toList();
    }

    /** Keeps the outcomes in which call {@code index} returns {@code actual}. If none does, returns their results. */
    List<Value> applyResult(int index, Value actual) {
        if (!outcomes.exhaustive() && inputs.size() == 1) {
            // The result may be the very value that a choice from a large set took.
            outcomes = conformance
                    .applyInputs(states, List.of(inputs.getFirst().withResult(actual)), inputPicks)
                    .orElse(outcomes);
        }
        Function<StateSet.Candidate, @Nullable Value> getResult =
                outcome -> outcome.transition().calls().get(index).result();
        StateSet matching = outcomes.filter(outcome ->
                Objects.requireNonNullElse(getResult.apply(outcome), actual).isEqualTo(actual));
        if (matching.isEmpty()) {
            return outcomes.candidates().stream()
                    .map(outcome -> requireNonNull(getResult.apply(outcome)))
                    .distinct()
                    .toList();
        }
        outcomes = matching;
        return List.of();
    }

    void finishStep(boolean isOutcomeUnknown) {
        if (!isOutcomeUnknown) {
            states = outcomes;
        } else if (!inputs.stream().allMatch(this::isWithoutEffect)) {
            states = conformance.applyUnknownOutcome(states, inputs);
        }
    }

    private boolean isWithoutEffect(Call call) {
        return call.kind() == Call.Kind.REFUSED
                || replayer.getLabeler()
                        .getSignature()
                        .findMethod(call.action())
                        .orElseThrow()
                        .readOnly();
    }

    /** Lets the code take its internal steps, and returns the distinct states that it could then show. */
    List<Map<String, Value>> listVisibleStates() {
        states = conformance.addSilentSuccessors(states);
        return states.candidates().stream().map(this::toVisibleState).distinct().toList();
    }

    /** Keeps the states that look like one of {@code visibleStates}, and those that the code can go on to. */
    void retainStates(Set<Map<String, Value>> visibleStates) {
        StateSet matching = states.filter(candidate -> visibleStates.contains(toVisibleState(candidate)));
        if (matching.candidates().size() < states.candidates().size()) {
            states = conformance.addSilentSuccessors(matching);
        }
    }

    private Map<String, Value> toVisibleState(StateSet.Candidate candidate) {
        return replayer.getConverter().computeVisibleState(candidate.state());
    }

    /** Returns the state after one outcome of the current step. */
    Map<String, Value> getOutcomeState() {
        return toVisibleState(outcomes.candidates().getFirst());
    }

    /** Returns false if a choice of the code had too many values to enumerate. */
    boolean isExhaustive() {
        return states.exhaustive() && outcomes.exhaustive();
    }

    /** Returns the obligations that were exercised whichever of the states the code is in. */
    Set<String> findCertainObligations() {
        Set<String> certain = new HashSet<>(states.candidates().getFirst().obligations());
        states.candidates().forEach(candidate -> certain.retainAll(candidate.obligations()));
        return certain;
    }
}
