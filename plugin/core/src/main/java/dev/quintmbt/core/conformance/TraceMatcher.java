package dev.quintmbt.core.conformance;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.TraceFormatter;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Matches a stored trace against the current spec: each step by its calls if it has any, else by its state. */
public final class TraceMatcher {
    private static final int MAX_ALTERNATIVES = 64;

    private final TransitionReplayer replayer;
    private final StepTypeChecker typeChecker;
    private final TransitionMatcher matcher;
    private final Conformance conformance;
    private final boolean hasInternalChoices;

    public TraceMatcher(TransitionReplayer replayer) {
        this.replayer = replayer;
        this.typeChecker =
                new StepTypeChecker(replayer.getModel(), replayer.getLabeler().getSignature());
        this.matcher = new TransitionMatcher(replayer);
        this.conformance = Conformance.forStoredTrace(matcher);
        this.hasInternalChoices = replayer.getLabeler().hasInternalChoices();
    }

    /** @throws SpecException naming the first of {@code steps} that the spec does not allow, and why */
    public List<Transition> matchTrace(List<Step> steps) {
        StateSet states = null;
        for (int index = 0; index < steps.size(); index++) {
            Step step = steps.get(index);
            try {
                if (!step.calls().isEmpty() || !step.state().isEmpty()) {
                    states = matchStep(states == null ? null : conformance.addSilentSuccessors(states), step);
                } else if (index > 0
                        && steps.stream().anyMatch(other -> !other.calls().isEmpty())) {
                    // Only Quint writes such a step, at the end of a test that expects a refusal.
                    throw new SpecException("it has neither \"calls\" in its \"#meta\" nor a state.");
                }
            } catch (SpecException | Conformance.LimitExceededException e) {
                throw new SpecException(
                        "step " + index + (step.calls().isEmpty() ? "" : ", " + step.formatLabel()) + ": "
                                + e.getMessage(),
                        e);
            }
        }
        if (states == null) {
            throw new SpecException("no state has a variable.");
        }
        // Enumeration reorders the choices of a step, and shrinking compares them by index.
        List<Transition> transitions = new ArrayList<>();
        for (Transition transition : states.candidates().getFirst().getPath()) {
            Value[] source =
                    transitions.isEmpty() ? null : transitions.getLast().state();
            transitions.add(
                    transition.isRefusal()
                            ? transition
                            : requireNonNull(replayer.replayStep(source, transition.choices())));
        }
        return transitions;
    }

    /** @param states null before the initial step */
    private StateSet matchStep(@Nullable StateSet states, Step step) {
        boolean hasCalls = !step.calls().isEmpty();
        TransitionPattern pattern =
                hasCalls ? typeChecker.createCallPattern(step) : typeChecker.createStatePattern(step);
        if (hasCalls && step.calls().getFirst().kind() == Call.Kind.REFUSED) {
            StateSet forbiddingStates = states == null
                    ? null
                    : conformance.applyRefusal(
                            states, requireNonNull(pattern.calls()).getFirst());
            if (forbiddingStates == null || forbiddingStates.isEmpty()) {
                throw new SpecException("the spec does not forbid this.");
            }
            return forbiddingStates;
        }
        Predicate<Transition> hasStoredState =
                transition -> conformance.diffState(pattern, transition.state()).isEmpty();
        Predicate<Transition> filter = hasCalls ? _ -> true : hasStoredState;
        StateSet next = states == null
                ? conformance.findInitialStates(pattern, filter)
                : conformance.applyTransition(states, pattern, filter);
        if (next.isEmpty()) {
            Value[] source =
                    states == null ? null : states.candidates().getFirst().state();
            throw new SpecException(
                    (hasCalls && source != null
                                    ? "the spec does not allow this.\n"
                                            + matcher.findBlocker(source, pattern)
                                                    .formatMessage(matcher.getReplayer()
                                                            .getModel()
                                                            .sourceMap())
                                    : describeNearestState(source, pattern))
                            + (next.exhaustive()
                                    ? ""
                                    : "\nNot every choice of the step could be tried. Give the step its calls, arguments and picks."));
        }
        // If the calls match several transitions, prefer those that reach the stored state. If the code chooses among
        // them, a later call may need any of the others.
        StateSet exactMatches = next.filter(candidate -> hasStoredState.test(candidate.transition()));
        String actionTaken = StepTypeChecker.getActionTaken(step);
        Set<List<Object>> keys = new HashSet<>();
        return new StateSet(
                (exactMatches.isEmpty() || hasInternalChoices ? next : exactMatches)
                        .candidates().stream()
                                .sorted(Comparator.comparing((StateSet.Candidate candidate) ->
                                                candidate.transition().calls().stream()
                                                        .noneMatch(call ->
                                                                call.action().equals(actionTaken)))
                                        .thenComparingInt(candidate -> conformance
                                                .diffState(pattern, candidate.state())
                                                .size()))
                                .filter(candidate -> keys.add(candidate.toKey()))
                                .limit(hasInternalChoices ? Long.MAX_VALUE : MAX_ALTERNATIVES)
                                .toList(),
                true);
    }

    private String describeNearestState(Value @Nullable [] source, TransitionPattern pattern) {
        String reason =
                source == null ? "this is no initial state of the spec." : "no step of the spec leads to this state.";
        return matcher
                .findTransitions(source, new TransitionPattern(null, List.of(), pattern.state()), _ -> true)
                .transitions()
                .stream()
                .min(Comparator.comparingInt(transition ->
                        conformance.diffState(pattern, transition.state()).size()))
                .map(transition ->
                        reason + " The nearest is " + transition.calls().getFirst() + ":\n"
                                + Strings.indent(TraceFormatter.formatDifferences(
                                        conformance.diffState(pattern, transition.state()), "spec", "trace", 8)))
                .orElse(reason);
    }
}
