package dev.quintmbt.pipeline.suite;

import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.search.BreadthFirstSearch;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.search.SearchResult;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.TraceFormatter;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.transition.TransitionRelation;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Exports the state graph of a model within {@code MAX_STATES} and {@code MAX_EDGES}, for the report. */
public final class StateGraphExporter {

    private static final int MAX_STATES = 80;

    private static final int MAX_EDGES = 1500;

    /** @param violations the invariants that each state violates, by its index; only of the states that violate one */
    public record Graph(
            List<Map<String, String>> states,
            List<Integer> initial,
            List<Edge> edges,
            Map<Integer, List<String>> violations) {}

    public record Edge(int from, int to, String label) {}

    private StateGraphExporter() {}

    /** @param stateCount the number of states that a complete search found */
    static Optional<Graph> exportGraph(TransitionReplayer replayer, SearchBudget budget, int stateCount) {
        return stateCount > MAX_STATES ? Optional.empty() : exportGraph(replayer, budget);
    }

    /** Searches past violations, so it also serves a spec that fails. Returns empty if evaluation fails. */
    public static Optional<Graph> exportGraph(TransitionReplayer replayer, SearchBudget budget) {
        try {
            return searchGraph(replayer, budget);
        } catch (EvaluationException _) {
            return Optional.empty();
        }
    }

    private static Optional<Graph> searchGraph(TransitionReplayer replayer, SearchBudget budget) {
        Model.TransitionSystem system = replayer.getModel().requireStateMachine();
        TransitionRelation checker = new TransitionRelation(replayer.getModel()
                .withInvariants(
                        Stream.concat(system.invariants().stream(), Stream.ofNullable(system.expectedViolation()))
                                .toList()));
        Map<Integer, List<String>> violations = new TreeMap<>();
        Map<List<Value>, Integer> indices = new HashMap<>();
        List<Map<String, String>> states = new ArrayList<>();
        Set<Integer> initial = new LinkedHashSet<>();
        Set<Edge> edges = new LinkedHashSet<>();
        SearchResult result = new BreadthFirstSearch(replayer, budget, SearchBudget.QUICK.getMaxCost())
                .run((sourceIndex, source, successor) -> {
                    int target = indices.computeIfAbsent(States.toKey(successor.state()), _ -> states.size());
                    if (target == states.size()) {
                        states.add(
                                TraceFormatter.formatState(replayer.getModel().toValuesByName(successor.state())));
                        Frame frame = checker.newFrame(Mode.SAMPLE);
                        frame.setState(successor.state());
                        violations.put(
                                target, checker.getProperties(Mode.SAMPLE).listViolatedInvariants(frame));
                    }
                    if (source == null) {
                        initial.add(target);
                    } else {
                        edges.add(new Edge(
                                sourceIndex,
                                target,
                                new Step(replayer.labelSuccessor(successor).calls(), List.of(), Map.of())
                                        .formatLabel()));
                    }
                    return states.size() > MAX_STATES || edges.size() > MAX_EDGES;
                });
        violations.values().removeIf(List::isEmpty);
        return result.complete()
                ? Optional.of(new Graph(states, List.copyOf(initial), List.copyOf(edges), violations))
                : Optional.empty();
    }
}
