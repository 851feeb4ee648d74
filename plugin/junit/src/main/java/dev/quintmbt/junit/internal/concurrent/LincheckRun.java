package dev.quintmbt.junit.internal.concurrent;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueStructure;
import dev.quintmbt.core.value.VariantValue;
import dev.quintmbt.junit.Observation;
import dev.quintmbt.junit.SpecAdapter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The bookkeeping for one scenario under Lincheck. Lincheck is told to ignore these methods, so they add no switch
 * points. It runs one thread at a time, so a plain counter orders the events.
 */
public final class LincheckRun<A extends SpecAdapter<S, C>, S, C> {
    private final ScenarioRunner<A, S, C> runner;
    private final Predicate<@Nullable HistoryFailure> listener;
    private final boolean hasEnumKeys;
    private long clock;
    private @Nullable Verification<A, S, C> verification;
    private HistoryFailure.@Nullable Threw exception;

    /** @param observation null if {@code calls} have already failed */
    private record Verification<A extends SpecAdapter<S, C>, S, C>(
            ScenarioRunner.CheckedCalls calls,
            FinalObserver<A, S, C> observer,
            @Nullable Observation<S> observation) {}

    /** @param listener receives the failure of each interleaving or null, and returns whether it passed */
    LincheckRun(ScenarioRunner<A, S, C> runner, Predicate<@Nullable HistoryFailure> listener) {
        this.runner = runner;
        this.listener = listener;
        Set<Value> inputs = new HashSet<>();
        Stream.concat(
                        Stream.of(runner.getScenario().initialState()),
                        runner.getScenario().listCalls().stream().flatMap(call -> call.arguments().values().stream()))
                .forEach(value -> ValueStructure.collectSubvalues(value, inputs));
        this.hasEnumKeys = inputs.stream().anyMatch(LincheckRun::hasVariantKey);
    }

    private static boolean hasVariantKey(Value value) {
        return value instanceof MapValue map
                ? hasVariantKey(map.getKeys())
                : value instanceof EnumeratedSet set
                        && Stream.of(set.getElements()).anyMatch(VariantValue.class::isInstance);
    }

    ScenarioRunner<A, S, C> getRunner() {
        return runner;
    }

    /** Returns whether an input is a set or map whose layout depends on identity hash codes. */
    boolean hasEnumKeys() {
        return hasEnumKeys;
    }

    void resetState() {
        verification = null;
        exception = null;
    }

    long advanceClock() {
        return ++clock;
    }

    void recordOutcome(TimedCall call, long start, @Nullable Object returned, @Nullable Throwable thrown) {
        call.setOutcome(start, advanceClock(), returned, thrown);
    }

    void recordException(String method, Throwable thrown) {
        if (exception == null) {
            exception = new HistoryFailure.Threw(
                    verification == null ? List.of() : verification.calls().history(), method, thrown);
        }
    }

    /** Checks the calls, and returns the argument for {@code observe}; null if they have already failed. */
    @Nullable
    C prepareCheck(A adapter) {
        ScenarioRunner.CheckedCalls calls = runner.checkCalls();
        FinalObserver<A, S, C> observer = new FinalObserver<>(runner.getBinding(), adapter);
        Observation<S> observation = calls.failure() == null ? observer.createObservation(calls.endStates()) : null;
        verification = new Verification<>(calls, observer, observation);
        return observation == null ? null : runner.getBinding().createCheck(observation);
    }

    /** Returns whether the latest interleaving passed. */
    boolean verifyInterleaving() {
        if (verification == null) {
            return listener.test(requireNonNull(exception));
        }
        HistoryFailure failure = verification.observation() == null
                ? verification.calls().failure()
                : verification.observer().readObservation(verification.observation(), verification.calls()::history);
        return listener.test(
                runner.recordRun(verification.calls(), verification.observer(), failure != null ? failure : exception));
    }
}
