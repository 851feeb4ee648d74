package dev.quintmbt.junit.internal.concurrent;

import dev.quintmbt.core.conformance.StateSet;
import dev.quintmbt.core.fuzz.Scenario;
import dev.quintmbt.core.fuzz.ScenarioAnalyzer;
import dev.quintmbt.core.linearizability.Operation;
import dev.quintmbt.core.linearizability.Verdict;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.junit.SpecAdapter;
import dev.quintmbt.junit.SpecBinding;
import dev.quintmbt.junit.UnknownOutcome;
import dev.quintmbt.junit.internal.replay.AdapterMethods;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one scenario any number of times, each on a new adapter. A {@link Scheduler} makes the calls. */
final class ScenarioRunner<A extends SpecAdapter<S, C>, S, C> {
    private static final int MAX_CACHED_HISTORIES = 1_000;

    private final SpecBinding<A, S, C> binding;
    private final Callable<? extends A> adapterFactory;
    private final HistoryVerifier verifier;
    private final ScenarioAnalyzer analyzer;
    private final Scenario scenario;
    private final Map<String, Value> initialValues;
    private final boolean hasImmutableResults;
    private final List<TimedCall> prefix;
    private final List<List<TimedCall>> threads = new ArrayList<>();
    private final List<TimedCall> allCalls;

    /** The end states of the histories that were linearizable. A scenario has few, however often it runs. */
    private final Map<List<Object>, List<Map<String, Value>>> endStatesByHistory = new HashMap<>();

    private S initialState;
    private long runCount;
    private boolean hasComparison;

    /** @param endStates those of the linearizations of {@code history}; empty if there is a {@code failure} */
    record CheckedCalls(
            List<Operation> history, @Nullable HistoryFailure failure, List<Map<String, Value>> endStates) {}

    ScenarioRunner(
            SpecBinding<A, S, C> binding,
            Callable<? extends A> adapterFactory,
            HistoryVerifier verifier,
            ScenarioAnalyzer analyzer,
            Scenario scenario) {
        this.binding = binding;
        this.adapterFactory = adapterFactory;
        this.verifier = verifier;
        this.analyzer = analyzer;
        this.scenario = scenario;
        this.initialValues = verifier.toVisibleStates(Collections.singletonList(scenario.initialState()))
                .getFirst();
        this.initialState = binding.createState(initialValues).getObject();
        this.prefix = prepareCalls("prefix", scenario.prefix());
        scenario.threads().forEach(calls -> threads.add(prepareCalls("thread " + (threads.size() + 1), calls)));
        this.allCalls = Stream.concat(prefix.stream(), threads.stream().flatMap(List::stream))
                .toList();
        this.hasImmutableResults = threads.stream().flatMap(List::stream).allMatch(TimedCall::hasImmutableResult);
    }

    private List<TimedCall> prepareCalls(String process, List<Call> calls) {
        AdapterMethods methods = binding.getMethods();
        return calls.stream()
                .map(call -> new TimedCall(methods, process, call, methods.decodeArguments(call)))
                .toList();
    }

    Scenario getScenario() {
        return scenario;
    }

    List<TimedCall> getPrefix() {
        return prefix;
    }

    List<List<TimedCall>> getThreads() {
        return threads;
    }

    long getRunCount() {
        return runCount;
    }

    /** Returns whether some run compared a result, a refusal or a state. */
    boolean hasComparison() {
        return hasComparison;
    }

    boolean hasImmutableResults() {
        return hasImmutableResults;
    }

    SpecBinding<A, S, C> getBinding() {
        return binding;
    }

    /** Replaces the initial state and the arguments with equal new objects. */
    void decodeInputs() {
        initialState = binding.createState(initialValues).getObject();
        allCalls.forEach(TimedCall::decodeArguments);
    }

    /** Returns a new adapter in the initial state. */
    A openAdapter() throws Exception {
        A adapter = adapterFactory.call();
        try {
            adapter.init(initialState);
        } catch (Exception e) {
            adapter.close();
            throw e;
        }
        return adapter;
    }

    /** Verifies the calls that were made on {@code opened} and its final state, and closes it. Null if all is well. */
    @Nullable
    HistoryFailure finishRun(SpecAdapter<?, ?> opened) {
        @SuppressWarnings("unchecked") // It is the result of openAdapter.
        A adapter = (A) opened;
        CheckedCalls calls = checkCalls();
        FinalObserver<A, S, C> observer = new FinalObserver<>(binding, adapter);
        HistoryFailure failure =
                calls.failure() != null ? calls.failure() : observer.compareState(calls.endStates(), calls::history);
        try {
            adapter.close();
        } catch (Exception | AssertionError e) {
            failure = failure != null ? failure : new HistoryFailure.Threw(calls.history(), "close", e);
        }
        return recordRun(calls, observer, failure);
    }

    /**
     * Counts a run, and returns its {@code failure}. Returns null instead if an unknown outcome may have led to a call
     * that the spec forbids, for which the code's behavior is unspecified.
     */
    @Nullable
    HistoryFailure recordRun(CheckedCalls calls, FinalObserver<A, S, C> observer, @Nullable HistoryFailure failure) {
        if (failure != null
                && allCalls.stream().anyMatch(call -> call.getThrown() instanceof UnknownOutcome)
                && !analyzer.allowsEveryOrder(scenario.initialState(), calls.history())) {
            return null;
        }
        runCount++;
        hasComparison |= observer.hasComparison();
        return failure;
    }

    /** Checks the calls of the latest run for linearizability. */
    CheckedCalls checkCalls() {
        RecordedHistory recorded = new RecordedHistory(allCalls);
        List<Operation> history = recorded.operations();
        if (recorded.exception() != null) {
            return new CheckedCalls(history, recorded.exception(), List.of());
        }
        List<Object> key = toKey(history);
        List<Map<String, Value>> endStates = endStatesByHistory.get(key);
        if (endStates == null) {
            Verdict verdict = verifier.checkSafely(() -> verifier.createChecker(StateSet.of(scenario.initialState()))
                    .findEndStates(history, analyzer.trimTable()));
            if (!(verdict instanceof Verdict.Linearizable linearizable)) {
                return new CheckedCalls(history, verifier.toFailure(verdict), List.of());
            }
            endStates = verifier.toVisibleStates(linearizable.endStates());
            if (endStatesByHistory.size() < MAX_CACHED_HISTORIES) {
                endStatesByHistory.put(key, endStates);
            }
            hasComparison |= history.stream()
                    .anyMatch(operation ->
                            operation.call().result() != null || operation.outcome() == Operation.Outcome.REFUSED);
        }
        return new CheckedCalls(history, null, endStates);
    }

    /** Returns all that the verdict depends on: the outcomes, and which operation precedes which. */
    private static List<Object> toKey(List<Operation> history) {
        List<Object> key = new ArrayList<>(history.size() + 1);
        BitSet precedence = new BitSet();
        int bit = 0;
        for (Operation operation : history) {
            key.add(Objects.requireNonNullElse(operation.call().result(), operation.outcome()));
            for (Operation other : history) {
                precedence.set(bit++, operation.completedAt() < other.invokedAt());
            }
        }
        key.add(precedence);
        return key;
    }
}
