package dev.quintmbt.junit.internal.concurrent;

import dev.quintmbt.core.fuzz.Scenario;
import dev.quintmbt.junit.Observation;
import dev.quintmbt.junit.SpecAdapter;
import dev.quintmbt.junit.internal.replay.ComparisonCoverage;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.kotlinx.lincheck.strategy.LincheckFailure;
import org.jetbrains.kotlinx.lincheck.strategy.ManagedDeadlockFailure;
import org.jetbrains.kotlinx.lincheck.strategy.ManagedLivelockFailure;
import org.jetbrains.lincheck.LincheckAssertionError;
import org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jspecify.annotations.Nullable;

/** Runs scenarios under Lincheck's model checker, which enumerates the interleavings of in-memory code. */
final class LincheckScheduler implements Scheduler {
    private static final int MAX_INVOCATIONS = 2_048;

    private @Nullable SpecAdapter<?, ?> sampleAdapter;
    private @Nullable HistoryFailure failure;

    /** Pinned scenarios get the maximum. Shrinking gets a multiple of what found the failure. */
    private int reproductionInvocations = MAX_INVOCATIONS;

    /** Ends a batch from inside the verifier, since Lincheck has no time limit. */
    private static final class TimeLimitException extends RuntimeException {}

    /** Each batch instruments the classes again, so batches are large. */
    @Override
    public int getBatchSize(int round) {
        return 32 << Math.min(round, 3);
    }

    @Override
    public @Nullable FailedScenario explore(List<ScenarioRunner<?, ?, ?>> runners, int round, TimeLimit limit) {
        int invocationCount = MAX_INVOCATIONS >> Math.max(0, 6 - round);
        reproductionInvocations = Math.min(MAX_INVOCATIONS, 2 * invocationCount);
        return runners.isEmpty() ? null : checkScenarios(runners, invocationCount, limit);
    }

    /** The search is deterministic, so it is bounded by its invocations alone. */
    @Override
    public @Nullable FailedScenario reproduce(List<ScenarioRunner<?, ?, ?>> runners, TimeLimit limit) {
        return checkScenarios(runners, reproductionInvocations, null);
    }

    private @Nullable FailedScenario checkScenarios(
            List<ScenarioRunner<?, ?, ?>> runners, int invocationCount, @Nullable TimeLimit limit) {
        ScenarioRunner<?, ?, ?> first = runners.getFirst();
        if (sampleAdapter == null) {
            try {
                sampleAdapter = first.openAdapter();
                sampleAdapter.close();
            } catch (Exception | AssertionError e) {
                return new FailedScenario(first.getScenario(), new HistoryFailure.Threw(List.of(), "init", e), "");
            }
        }
        ModelCheckingOptions options = new ModelCheckingOptions()
                .iterations(0)
                .invocationsPerIteration(invocationCount)
                .minimizeFailedScenario(false)
                .verifier(LincheckVerifier.class)
                .addGuarantee(ManagedStrategyGuaranteeKt.forClasses(listIgnoredClasses(first))
                        .allMethods()
                        .ignore());
        List<Object> roots = new ArrayList<>(List.of(sampleAdapter));
        for (ScenarioRunner<?, ?, ?> runner : runners) {
            LincheckRun<?, ?, ?> run = new LincheckRun<>(runner, found -> recordRun(found, limit));
            options.addCustomScenario(translateScenario(run));
            if (run.hasEnumKeys()) {
                // The hash tables of the inputs must be instrumented before they are filled.
                roots.add(new LinkedHashSet<>());
            }
        }
        failure = null;
        try {
            ScopedValue.where(LincheckTarget.INSTRUMENTATION_ROOTS, roots.toArray())
                    .run(() -> options.check(LincheckTarget.class));
            return null;
        } catch (TimeLimitException _) {
            return null;
        } catch (LincheckAssertionError e) {
            return translateFailure(e);
        }
    }

    private static <S> String[] listIgnoredClasses(ScenarioRunner<?, S, ?> runner) {
        Object check = runner.getBinding()
                .createCheck(new Observation<>(List.of(), true, new ComparisonCoverage(false), Set.of()));
        return Stream.of(LincheckRun.class, LincheckCall.class, check.getClass())
                .map(Class::getCanonicalName)
                .toArray(String[]::new);
    }

    private FailedScenario translateFailure(LincheckAssertionError error) {
        LincheckFailure cause = error.getFailure$lincheck();
        Scenario scenario =
                LincheckVerifier.getRun(cause.getScenario()).getRunner().getScenario();
        String report = String.valueOf(error.getMessage()).strip();
        String interleaving = InterleavingFormatter.formatInterleaving(report, scenario);
        if (failure != null) {
            return new FailedScenario(scenario, failure, interleaving);
        }
        return new FailedScenario(
                scenario,
                cause instanceof ManagedDeadlockFailure || cause instanceof ManagedLivelockFailure
                        ? new HistoryFailure.Hung(
                                cause instanceof ManagedDeadlockFailure
                                        ? "the threads are deadlocked"
                                        : "a thread spins forever",
                                interleaving,
                                false)
                        : new HistoryFailure.Hung("Lincheck could not complete the calls", report, true),
                "");
    }

    private boolean recordRun(@Nullable HistoryFailure found, @Nullable TimeLimit limit) {
        if (found != null) {
            failure = found;
        } else if (failure == null && limit != null && limit.isExpired()) {
            throw new TimeLimitException();
        }
        return found == null;
    }

    private static ExecutionScenario translateScenario(LincheckRun<?, ?, ?> run) {
        List<Actor> init = new ArrayList<>(List.of(createActor("init", run)));
        init.addAll(createActors(run, run.getRunner().getPrefix()));
        return new ExecutionScenario(
                init,
                run.getRunner().getThreads().stream()
                        .map(calls -> createActors(run, calls))
                        .toList(),
                List.of(createActor("observe", run)),
                null);
    }

    private static List<Actor> createActors(LincheckRun<?, ?, ?> run, List<TimedCall> calls) {
        return calls.stream()
                .map(call -> createActor("call", new LincheckCall<>(run, call)))
                .toList();
    }

    private static Actor createActor(String name, Object argument) {
        try {
            return new Actor(LincheckTarget.class.getMethod(name, argument.getClass()), List.of(argument));
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {}

    @Override
    public boolean needsMoreRounds(int round, TimeLimit limit) {
        return false;
    }

    @Override
    public boolean hasOverlap() {
        return true;
    }
}
