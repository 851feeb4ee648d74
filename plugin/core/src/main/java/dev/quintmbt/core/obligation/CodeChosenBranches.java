package dev.quintmbt.core.obligation;

import dev.quintmbt.core.action.AdapterMethod;
import dev.quintmbt.core.conformance.TransitionMatcher;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the branches that inputs never force: wherever a trace can take one, the same calls allow another outcome. */
public final class CodeChosenBranches {
    private static final int MAX_INSPECTED_STEPS = 2_000;

    private final TransitionMatcher matcher;
    private final ObligationTracker obligations;
    private final Set<List<Object>> inspectedSteps = new HashSet<>();
    private final Set<String> choosingMethods;
    private final Set<String> possible = new HashSet<>();
    private final Set<String> forced = new HashSet<>();

    public CodeChosenBranches(TransitionReplayer replayer, ObligationTracker obligations) {
        this.matcher = new TransitionMatcher(replayer);
        this.obligations = obligations;
        this.choosingMethods = replayer.getLabeler().getSignature().methods().stream()
                .map(AdapterMethod::name)
                .filter(replayer.getLabeler()::mayHaveAlternatives)
                .collect(Collectors.toSet());
    }

    public void inspectTrace(List<Transition> transitions) {
        for (int i = 1; i < transitions.size() && inspectedSteps.size() < MAX_INSPECTED_STEPS; i++) {
            Value[] source = transitions.get(i - 1).state();
            List<Call> calls = transitions.get(i).calls();
            if (calls.stream()
                            .anyMatch(
                                    call -> call.kind() == Call.Kind.ACTION && choosingMethods.contains(call.action()))
                    && inspectedSteps.add(List.of(States.toKey(source), calls))) {
                List<Set<String>> outcomes = matcher
                        .findOutcomes(
                                source,
                                calls,
                                matcher.getReplayer().getConverter().extractNondetChoices(transitions.get(i)))
                        .transitions()
                        .stream()
                        .map(outcome -> obligations.findExercised(source, outcome))
                        .toList();
                outcomes.stream().flatMap(Set::stream).forEach(id -> {
                    possible.add(id);
                    if (outcomes.stream().allMatch(ids -> ids.contains(id))) {
                        forced.add(id);
                    }
                });
            }
        }
    }

    public boolean contains(Obligation obligation) {
        return obligation.kind() == Obligation.Kind.BRANCH
                && possible.contains(obligation.id())
                && !forced.contains(obligation.id());
    }
}
