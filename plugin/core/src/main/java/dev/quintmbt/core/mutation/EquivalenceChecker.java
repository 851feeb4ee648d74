package dev.quintmbt.core.mutation;

import dev.quintmbt.core.action.CallLabeler;
import dev.quintmbt.core.conformance.TransitionMatcher;
import dev.quintmbt.core.conformance.TransitionPattern;
import dev.quintmbt.core.eval.BudgetExceededException;
import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.eval.DomainSampler;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.eval.EvaluationLog;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.search.BreadthFirstSearch;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.TraceFormatter;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.transition.Successor;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionRelation;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueDiff;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the successors of a spec and a mutant in each reachable state, in breadth-first order. Thread-safe. */
final class EquivalenceChecker {
    private static final int MAX_CHANGES = 4;

    private final Model model;
    private final TransitionReplayer replayer;
    private final TransitionMatcher matcher;
    private final long domainSizeLimit;
    private final List<Vertex> vertices = new ArrayList<>();
    private final boolean isComplete;
    private final Map<List<Object>, Successor> expectedInitial;
    private final List<Map<List<Object>, Successor>> expectedSuccessors = new ArrayList<>();

    /** A reachable state, with the transition by which the search first found it. */
    private record Vertex(int index, @Nullable Vertex parent, Transition transition) {
        List<Transition> getPath() {
            return Stream.iterate(this, Objects::nonNull, Vertex::parent)
                    .map(Vertex::transition)
                    .toList()
                    .reversed();
        }
    }

    EquivalenceChecker(TransitionReplayer replayer, SearchBudget budget, long costLimit) {
        this.model = replayer.getModel();
        this.replayer = replayer;
        this.matcher = new TransitionMatcher(replayer);
        this.domainSizeLimit = budget.getMaxDomainSize();
        Set<List<Value>> visited = new HashSet<>();
        int[] lastSourceIndex = {0};
        this.isComplete = new BreadthFirstSearch(replayer, budget, costLimit)
                .run((sourceIndex, source, successor) -> {
                    if (visited.add(States.toKey(successor.state()))) {
                        vertices.add(new Vertex(
                                vertices.size(),
                                source == null ? null : vertices.get(sourceIndex),
                                replayer.labelSuccessor(successor)));
                    }
                    lastSourceIndex[0] = Math.max(0, sourceIndex);
                    return false;
                })
                .complete();
        // Keep only the states that the search expanded within its budget.
        vertices.subList(isComplete ? vertices.size() : lastSourceIndex[0], vertices.size())
                .clear();
        TransitionRelation relation = replayer.getRelation();
        this.expectedInitial = enumerateSuccessors(relation, relation.newFrame(Mode.ENUMERATE), null);
        vertices.forEach(vertex -> expectedSuccessors.add(enumerateSuccessors(
                relation, relation.newFrame(Mode.ENUMERATE), vertex.transition().state())));
    }

    /**
     * Classifies {@code mutant} as equivalent, undecided or survived, without checking any properties.
     *
     * @throws EvaluationException if {@code mutant} fails to evaluate
     */
    MutantStatus checkMutant(Mutation mutation, Model mutant, long costLimit) {
        TransitionRelation relation = new TransitionRelation(mutant.withoutProperties());
        Frame frame = relation.newFrame(Mode.ENUMERATE);
        frame.setBudget(costLimit);
        try {
            Map<List<Object>, Successor> initial = enumerateSuccessors(relation, frame, null);
            if (!initial.keySet().equals(expectedInitial.keySet())) {
                return describeInitialDifference(initial);
            }
            for (Vertex vertex : vertices) {
                Map<List<Object>, Successor> mutantSuccessors =
                        enumerateSuccessors(relation, frame, vertex.transition().state());
                if (!mutantSuccessors
                        .keySet()
                        .equals(expectedSuccessors.get(vertex.index()).keySet())) {
                    return describeStepDifference(vertex, mutation, relation, mutantSuccessors);
                }
            }
        } catch (BudgetExceededException _) {
            return new MutantStatus.Undecided();
        }
        return isComplete ? new MutantStatus.Equivalent() : new MutantStatus.Undecided();
    }

    /** Returns the successors of {@code state}, keyed by target state and branch choices, which identify the action. */
    private Map<List<Object>, Successor> enumerateSuccessors(
            TransitionRelation relation, Frame frame, Value @Nullable [] state) {
        Map<List<Object>, Successor> successors = new LinkedHashMap<>();
        relation.enumerateSuccessors(
                frame, state, new DomainSampler(domainSizeLimit), new EvaluationLog(), successor -> {
                    Set<Choice> branches = successor.choices().stream()
                            .filter(choice -> !replayer.getConverter().isNondet(choice))
                            .collect(Collectors.toSet());
                    successors.putIfAbsent(List.of(States.toKey(successor.state()), branches), successor);
                    return false;
                });
        return successors;
    }

    /** A mutation in an operator shared by step and init may change only the initial states. */
    private MutantStatus describeInitialDifference(Map<List<Object>, Successor> actual) {
        Successor original = findFirstMissing(expectedInitial, actual)
                .or(() -> expectedInitial.values().stream().findFirst())
                .orElseThrow();
        return new MutantStatus.Survived(
                replayer.replayPath(List.of(original.choices())),
                findFirstMissing(actual, expectedInitial)
                        .map(extra -> "The mutant starts differently"
                                + formatChanges(
                                        original.state(),
                                        extra.state(),
                                        difference -> difference.describe("spec", "mutant")))
                        .orElse("The mutant does not allow this initial state."));
    }

    private static Optional<Successor> findFirstMissing(
            Map<List<Object>, Successor> successors, Map<List<Object>, Successor> others) {
        return successors.entrySet().stream()
                .filter(entry -> !others.containsKey(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    private MutantStatus describeStepDifference(
            Vertex vertex,
            Mutation mutation,
            TransitionRelation mutant,
            Map<List<Object>, Successor> mutantSuccessors) {
        Value[] from = vertex.transition().state();
        Map<List<Object>, Successor> specSuccessors = expectedSuccessors.get(vertex.index());
        List<Transition> transitions = new ArrayList<>(vertex.getPath());
        Optional<Successor> extra = findFirstMissing(mutantSuccessors, specSuccessors);
        Successor step = extra.or(() -> findFirstMissing(specSuccessors, mutantSuccessors))
                .orElseThrow();
        Transition specTransition = replayer.replayStep(from, step.choices());
        if (specTransition == null) {
            List<Call> calls = findMutantCalls(mutation, from, step.choices());
            specTransition = findSpecTransition(from, calls, step.state()).orElse(null);
            if (specTransition == null) {
                transitions.add(new Transition(step.choices(), calls, hasViews(step.state()) ? step.state() : from));
                return new MutantStatus.Survived(
                        transitions,
                        "Only the mutant allows the last step"
                                + formatChanges(from, step.state(), ValueDiff::formatAsChange));
            }
        }
        transitions.add(specTransition);
        Value[] mutantState = extra.isPresent()
                ? step.state()
                : mutant.computeSuccessor(mutant.newFrame(Mode.REPLAY).withChoices(step.choices(), null), from);
        return new MutantStatus.Survived(
                transitions,
                mutantState == null
                        ? "The mutant does not allow the last step."
                        : "The last step ends differently"
                                + formatChanges(
                                        specTransition.state(),
                                        mutantState,
                                        difference -> difference.describe("spec", "mutant")));
    }

    /** Labels a step of the mutant, by applying {@code mutation} to the step that has the spec's call markers. */
    private List<Call> findMutantCalls(Mutation mutation, Value[] from, List<Choice> choices) {
        CallLabeler labeler = replayer.getLabeler();
        TransitionRelation relation = TransitionRelation.ofActions(
                model, labeler.getMarkedInit(), mutation.createRewriter().rewrite(labeler.getMarkedStep()));
        EvaluationLog log = new EvaluationLog();
        Value[] state = relation.computeSuccessor(
                relation.newFrame(Mode.REPLAY).withChoices(choices, null).withLog(log), from);
        return state == null
                ? List.of(Call.stutter(model.requireStateMachine().step().name()))
                : labeler.extractCalls(EvaluationLog.extractMarkers(log.getEntries()), state);
    }

    /** A mutated condition can lead to other choices than the spec makes for the same {@code calls}. */
    private Optional<Transition> findSpecTransition(Value[] from, List<Call> calls, Value[] mutantState) {
        if (calls.stream().noneMatch(Call::callsMethod)) {
            return Optional.empty();
        }
        List<Call> inputs = calls.stream().map(call -> call.withResult(null)).toList();
        return matcher
                .findTransitions(
                        from,
                        new TransitionPattern(inputs, List.of(), Map.of()),
                        transition -> !Arrays.equals(transition.state(), mutantState))
                .transitions()
                .stream()
                .findFirst();
    }

    /** Whether the views can be evaluated in {@code state}, which the spec may be unable to reach. */
    private boolean hasViews(Value[] state) {
        try {
            replayer.getConverter().computeVisibleState(state);
            return true;
        } catch (EvaluationException _) {
            return false;
        }
    }

    private String formatChanges(Value[] first, Value[] second, Function<ValueDiff, String> formatter) {
        List<String> lines = new Step(List.of(), List.of(), model.toValuesByName(second))
                .computeChangesSince(model.toValuesByName(first)).stream()
                        .map(formatter)
                        .toList();
        return lines.isEmpty() ? "." : ": " + String.join("; ", TraceFormatter.truncateLines(lines, MAX_CHANGES));
    }
}
