package dev.quintmbt.core.transition;

import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.eval.Node;
import dev.quintmbt.core.eval.TermCompiler;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts transitions to trace steps, with variables, views and nondet choices by name. Thread-safe. */
public final class TraceConverter {
    private final Model model;
    private final TermCompiler compiler;
    private final Map<String, Node> views = new LinkedHashMap<>();
    private final Map<Integer, String> nondetNames = new HashMap<>();
    /** Sorted. Test generation looks up every choice of every successor, and a map would box each site. */
    private final int[] nondetSites;

    TraceConverter(Model model) {
        this.model = model;
        this.compiler =
                new TermCompiler(Mode.REPLAY, model.requireStateMachine().width());
        model.requireStateMachine().views().forEach(view -> views.put(view.name(), compiler.compileValue(view.term())));
        model.listNondets()
                .forEach(nondet -> nondetNames.put(nondet.id(), nondet.binder().getName()));
        this.nondetSites =
                nondetNames.keySet().stream().mapToInt(site -> site).sorted().toArray();
    }

    /** Whether {@code choice} is that of a {@code nondet}, rather than an {@code any}. */
    public boolean isNondet(Choice choice) {
        return Arrays.binarySearch(nondetSites, choice.site()) >= 0;
    }

    /** Returns the name that a {@code nondet} binds; null for an {@code any}. */
    public @Nullable String getNondetName(Choice choice) {
        return nondetNames.get(choice.site());
    }

    public List<Step> toSteps(List<Transition> transitions) {
        return transitions.stream()
                .map(transition -> new Step(
                        transition.calls(), extractNondetChoices(transition), computeVisibleState(transition.state())))
                .toList();
    }

    /** Like {@link #toSteps}, without the choices, which only an adaptive replay reads. */
    public List<Step> toReplayedSteps(List<Transition> transitions) {
        List<Step> steps = new ArrayList<>(transitions.size());
        for (Transition transition : transitions) {
            steps.add(new Step(transition.calls(), List.of(), computeVisibleState(transition.state())));
        }
        return steps;
    }

    /** Returns the assigned variables and the views of {@code state}, by name. */
    public Map<String, Value> computeVisibleState(Value[] state) {
        Map<String, Value> valuesByName = model.toValuesByName(state);
        if (!views.isEmpty()) {
            Frame frame = compiler.newFrame();
            frame.setState(state);
            views.forEach((name, view) -> valuesByName.put(name, frame.evaluateNode(view)));
        }
        return valuesByName;
    }

    /** The inverse of {@link #computeVisibleState}. */
    public Value[] toState(Map<String, Value> valuesByName) {
        return model.variables().stream()
                .limit(model.requireStateMachine().width())
                .map(variable -> valuesByName.get(variable.name()))
                .toArray(Value[]::new);
    }

    public List<Step.Choice> extractNondetChoices(Transition transition) {
        List<Step.Choice> nondetChoices = new ArrayList<>();
        for (Choice choice : transition.choices()) {
            String name = getNondetName(choice);
            if (name != null) {
                nondetChoices.add(new Step.Choice(name, choice.value()));
            }
        }
        return nondetChoices;
    }
}
