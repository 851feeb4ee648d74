package dev.quintmbt.core.shrink;

import dev.quintmbt.core.conformance.TransitionMatcher;
import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.testgen.ProbeEvaluator;
import dev.quintmbt.core.testgen.ProbeResult;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds valid traces of the spec from fragments of other traces. */
final class TraceRebuilder {
    private final TransitionReplayer replayer;
    private final ProbeEvaluator probeEvaluator;
    private final TransitionMatcher matcher;
    private final ShrinkState shrinkState;
    private final boolean hasInternalChoices;

    TraceRebuilder(TransitionReplayer replayer, ProbeEvaluator probeEvaluator, ShrinkState shrinkState) {
        this.replayer = replayer;
        this.probeEvaluator = probeEvaluator;
        this.matcher = new TransitionMatcher(replayer);
        this.shrinkState = shrinkState;
        this.hasInternalChoices = replayer.getLabeler().hasInternalChoices();
    }

    /** Returns {@code prefix} extended by replaying {@code suffix}, skipping steps that the spec no longer allows. */
    List<Transition> replaySuffix(List<Transition> prefix, List<Transition> suffix) {
        List<Transition> transitions = new ArrayList<>(prefix);
        shrinkState.addRebuiltSteps(prefix.size() + suffix.size());
        for (Transition transition : suffix) {
            Transition next = replayStep(transitions.getLast().state(), transition);
            if (next != null) {
                transitions.add(next);
            }
        }
        return transitions;
    }

    private @Nullable Transition replayStep(Value[] state, Transition original) {
        if (original.isRefusal()) {
            return matcher.isForbidden(state, original.calls().get(0))
                    ? new Transition(List.of(), original.calls(), state)
                    : null;
        }
        Transition next = replayer.replayStep(state, original.choices());
        if (next != null || !hasInternalChoices || !original.calls().get(0).callsMethod()) {
            return next;
        }
        // Only the inputs matter to the code, which makes its own choices.
        return matcher
                .findOutcomes(state, original.calls(), replayer.getConverter().extractNondetChoices(original))
                .transitions()
                .stream()
                .findFirst()
                .map(outcome -> replayer.replayStep(state, outcome.choices()))
                .orElse(null);
    }

    /** Returns a hash of the control-flow path of the last of {@code transitions}. */
    long computeLastPathHash(List<Transition> transitions) {
        Transition last = transitions.getLast();
        ProbeResult probeResult = transitions.size() < 2 || last.isRefusal()
                ? null
                : probeEvaluator.probeTransition(
                        transitions.get(transitions.size() - 2).state(), last.choices());
        return probeResult == null ? last.calls().get(0).action().hashCode() : probeResult.getPathHash();
    }

    /**
     * Applies {@code replacement} to each nondet choice. The calls and states of the result are stale until replayed.
     */
    List<Transition> replaceNondetValues(List<Transition> transitions, Function<Choice, Value> replacement) {
        return transitions.stream()
                .map(transition -> new Transition(
                        transition.choices().stream()
                                .map(choice -> replayer.getConverter().isNondet(choice)
                                        ? new Choice(choice.site(), replacement.apply(choice))
                                        : choice)
                                .toList(),
                        transition.calls(),
                        transition.state()))
                .toList();
    }
}
