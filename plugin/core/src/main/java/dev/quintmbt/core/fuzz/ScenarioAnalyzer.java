package dev.quintmbt.core.fuzz;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.conformance.ForbiddenCallGenerator;
import dev.quintmbt.core.conformance.TransitionMatcher;
import dev.quintmbt.core.linearizability.Operation;
import dev.quintmbt.core.linearizability.TransitionTable;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.transition.TraceConverter;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.value.TupleValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Answers what the spec says of calls that run in any order. Not thread-safe. */
public final class ScenarioAnalyzer {
    private static final int MAX_TABLE_STATES = 100_000;

    private final TransitionMatcher matcher;
    private final @Nullable ForbiddenCallGenerator forbiddenCalls;
    private TransitionTable table;

    /** How two calls interact in a state, in descending order of their chance to expose a race. */
    enum Conflict {
        /** The results depend on the order, as when both calls check the same condition and then act. */
        RESULTS_DIFFER,
        /** Only the final state depends on the order. */
        STATES_DIFFER,
        /** They commute, but both change the state, so the code may lose an update. */
        BOTH_WRITE,
        NONE;

        boolean dependsOnOrder() {
            return this == RESULTS_DIFFER || this == STATES_DIFFER;
        }
    }

    private record PairOutcome(List<Optional<Value>> results, int target) {}

    /** @param allowsRefusals whether the adapter may be given a call that the spec forbids */
    public ScenarioAnalyzer(TransitionMatcher matcher, boolean allowsRefusals) {
        this.matcher = matcher;
        this.forbiddenCalls = allowsRefusals ? new ForbiddenCallGenerator(matcher.getReplayer()) : null;
        this.table = new TransitionTable(matcher);
    }

    /** Returns the memoised transitions. Forgets them if they have grown large, which invalidates their ids. */
    public TransitionTable trimTable() {
        table = table.getStateCount() > MAX_TABLE_STATES ? new TransitionTable(matcher) : table;
        return table;
    }

    /** Returns whether every call of {@code scenario} is allowed, whatever the order and the code's choices. */
    public boolean isValid(Scenario scenario) {
        Set<Integer> states = Set.of(table.internState(scenario.initialState()));
        for (Call call : scenario.prefix()) {
            states = applyCall(states, call);
        }
        Set<List<Object>> visited = new HashSet<>();
        return !states.isEmpty()
                && states.stream()
                        .allMatch(state -> allowsEveryOrder(
                                state,
                                scenario.threads(),
                                Collections.nCopies(scenario.threads().size(), 0),
                                visited));
    }

    private boolean allowsEveryOrder(
            int state, List<List<Call>> threads, List<Integer> indices, Set<List<Object>> visited) {
        if (!visited.add(List.of(state, indices))) {
            return true;
        }
        for (int thread = 0; thread < threads.size(); thread++) {
            if (indices.get(thread) < threads.get(thread).size()) {
                Set<Integer> targets =
                        applyCall(Set.of(state), threads.get(thread).get(indices.get(thread)));
                List<Integer> next = new ArrayList<>(indices);
                next.set(thread, indices.get(thread) + 1);
                if (targets.isEmpty()
                        || !targets.stream().allMatch(target -> allowsEveryOrder(target, threads, next, visited))) {
                    return false;
                }
            }
        }
        return true;
    }

    /**
     * Returns whether every call of {@code history} is allowed in every order of it. A valid scenario can lose that
     * property when a call has an unknown outcome, since that call may take effect late or never.
     */
    public boolean allowsEveryOrder(Value[] initialState, List<Operation> history) {
        return allowsEveryOrder(table.internState(initialState), history, new BitSet(), new HashSet<>());
    }

    private boolean allowsEveryOrder(int state, List<Operation> history, BitSet applied, Set<List<Object>> visited) {
        if (!visited.add(List.of(state, applied))) {
            return true;
        }
        int[] remaining = IntStream.range(0, history.size())
                .filter(index -> !applied.get(index))
                .toArray();
        long deadline = IntStream.of(remaining)
                .mapToLong(index -> history.get(index).completedAt())
                .min()
                .orElse(0);
        Set<String> busyProcesses = new HashSet<>();
        for (int index : remaining) {
            Operation operation = history.get(index);
            if (operation.invokedAt() <= deadline && !busyProcesses.contains(operation.process())) {
                Set<Integer> targets = applyCall(Set.of(state), operation.call().withResult(null));
                BitSet next = (BitSet) applied.clone();
                next.set(index);
                if (targets.isEmpty()
                        || !targets.stream().allMatch(target -> allowsEveryOrder(target, history, next, visited))) {
                    return false;
                }
            }
            if (operation.isCompleted()) {
                busyProcesses.add(operation.process());
            }
        }
        return true;
    }

    /** Returns the states after {@code call}; empty unless it may be made in each of {@code states}. */
    private Set<Integer> applyCall(Set<Integer> states, Call call) {
        Set<Integer> targets = new HashSet<>();
        for (int state : states) {
            for (int source : table.getClosure(state)) {
                List<TransitionTable.Outcome> outcomes = table.getDirectOutcomes(source, table.internCall(call));
                if (outcomes.isEmpty()
                        && (forbiddenCalls == null || !forbiddenCalls.isCandidate(table.getState(source), call))) {
                    return new HashSet<>();
                }
                outcomes.forEach(outcome -> targets.add(outcome.target()));
                targets.addAll(outcomes.isEmpty() ? Set.of(source) : Set.of());
            }
        }
        return targets;
    }

    Conflict findConflict(Value[] source, Call first, Call second) {
        int state = table.internState(source);
        Set<PairOutcome> inOrder = listPairOutcomes(state, first, second, false);
        Set<PairOutcome> swapped = listPairOutcomes(state, second, first, true);
        if (!inOrder.equals(swapped)) {
            return extractResults(inOrder).equals(extractResults(swapped))
                    ? Conflict.STATES_DIFFER
                    : Conflict.RESULTS_DIFFER;
        }
        return changesState(state, first) && changesState(state, second) ? Conflict.BOTH_WRITE : Conflict.NONE;
    }

    private static Set<List<Optional<Value>>> extractResults(Set<PairOutcome> outcomes) {
        return outcomes.stream().map(PairOutcome::results).collect(Collectors.toSet());
    }

    private boolean changesState(int state, Call call) {
        return table.getDirectOutcomes(state, table.internCall(call)).stream()
                .anyMatch(outcome -> outcome.target() != state);
    }

    /** Returns each combination of the two results and the final state. */
    private Set<PairOutcome> listPairOutcomes(int state, Call first, Call second, boolean swapsResults) {
        Set<PairOutcome> combinations = new HashSet<>();
        for (TransitionTable.Outcome early : listOutcomesOrRefusal(state, first)) {
            for (TransitionTable.Outcome late : listOutcomesOrRefusal(early.target(), second)) {
                List<Optional<Value>> results =
                        List.of(Optional.ofNullable(early.result()), Optional.ofNullable(late.result()));
                combinations.add(new PairOutcome(swapsResults ? results.reversed() : results, late.target()));
            }
        }
        return combinations;
    }

    private List<TransitionTable.Outcome> listOutcomesOrRefusal(int state, Call call) {
        List<TransitionTable.Outcome> outcomes = table.getDirectOutcomes(state, table.internCall(call));
        return outcomes.isEmpty()
                ? List.of(new TransitionTable.Outcome(VariantValue.of("#refused", TupleValue.UNIT), state))
                : outcomes;
    }

    /** Returns {@code scenario} as a sequential trace, whose {@code #meta} says how many of its last calls each thread makes. */
    public Trace toTrace(Scenario scenario) {
        TraceConverter converter = matcher.getReplayer().getConverter();
        Value[] state = scenario.initialState();
        String init =
                matcher.getReplayer().getModel().requireStateMachine().init().name();
        List<Transition> transitions =
                new ArrayList<>(List.of(new Transition(List.of(), List.of(Call.init(init)), state)));
        for (Call call : scenario.listCalls()) {
            transitions.add(matcher.findOutcomes(state, List.of(call)).transitions().stream()
                    .findFirst()
                    .orElse(new Transition(List.of(), List.of(call.withKind(Call.Kind.REFUSED)), state)));
            state = transitions.getLast().state();
        }
        return Trace.of(converter.toSteps(transitions))
                .withMeta(
                        Trace.THREADS,
                        scenario.threads().stream()
                                .map(calls -> String.valueOf(calls.size()))
                                .collect(joining(",")));
    }

    /** Returns the scenario that {@link #toTrace} made {@code trace} of; empty if it is a sequential trace. */
    public Optional<Scenario> fromTrace(Trace trace) {
        List<Integer> callCounts = trace.parseThreadCallCounts();
        List<Call> calls = trace.steps().stream()
                .flatMap(step -> step.calls().stream())
                .filter(Call::callsMethod)
                .map(call -> call.withKind(Call.Kind.ACTION))
                .toList();
        List<List<Call>> threads = new ArrayList<>();
        int end = calls.size();
        for (int count : callCounts.reversed()) {
            threads.addFirst(calls.subList(end - count, end));
            end -= count;
        }
        Value[] initialState = matcher.getReplayer()
                .getConverter()
                .toState(trace.steps().getFirst().state());
        return threads.isEmpty()
                ? Optional.empty()
                : Optional.of(new Scenario(initialState, calls.subList(0, end), threads));
    }
}
