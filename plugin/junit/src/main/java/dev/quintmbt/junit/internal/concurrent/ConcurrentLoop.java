package dev.quintmbt.junit.internal.concurrent;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.fuzz.Scenario;
import dev.quintmbt.core.fuzz.ScenarioAnalyzer;
import dev.quintmbt.core.fuzz.ScenarioGenerator;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.core.store.ReplayResult;
import dev.quintmbt.core.trace.BinaryTraceReader;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.junit.SpecAdapter;
import dev.quintmbt.junit.SpecBinding;
import dev.quintmbt.junit.internal.replay.ShrinkLimits;
import dev.quintmbt.junit.internal.replay.StoredSpec;
import dev.quintmbt.junit.internal.replay.TestExceptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opentest4j.TestAbortedException;

/** Runs a spec's pinned scenarios and then generated ones, until a failure or the time limit. Shrinks a failure. */
public final class ConcurrentLoop {
    private static final String LINCHECK_CLASS = "org.jetbrains.lincheck.datastructures.ModelCheckingOptions";

    private static final Duration MAX_PINNED_TIME = Duration.ofSeconds(10);
    private static final Duration SHRINK_ROUND_TIME = Duration.ofSeconds(1);
    private static final long PROGRESS_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final StoredSpec spec;
    private final String testName;
    private final ScenarioAnalyzer analyzer;
    private final Function<Scenario, ScenarioRunner<?, ?, ?>> runnerFactory;
    private long seed;
    private long runCount;
    private long scenarioCount;
    private boolean hasComparison;

    public <A extends SpecAdapter<S, C>, S, C> ConcurrentLoop(
            SpecBinding<A, S, C> binding, String testName, Callable<? extends A> adapterFactory) {
        this.spec = binding.getStoredSpec();
        this.testName = testName;
        this.analyzer = new ScenarioAnalyzer(
                spec.getMatcher(false), spec.getDescriptor().adapter().refusals());
        HistoryVerifier verifier = new HistoryVerifier(spec, false);
        this.runnerFactory = scenario -> new ScenarioRunner<>(binding, adapterFactory, verifier, analyzer, scenario);
    }

    /** Returns the number of runs. */
    public long run(long initialSeed, int threadCount, boolean usesLincheck, Duration maxTime) {
        seed = initialSeed;
        List<Scenario> pinned = listPinnedScenarios();
        int maxThreadCount =
                pinned.stream().mapToInt(scenario -> scenario.threads().size()).reduce(threadCount, Math::max);
        try (Scheduler scheduler = usesLincheck ? createLincheckScheduler() : new ThreadScheduler(maxThreadCount)) {
            Scheduler.FailedScenario failed = pinned.isEmpty()
                    ? null
                    : runBatch(
                            pinned,
                            runners -> scheduler.reproduce(
                                    runners, new TimeLimit(Collections.min(List.of(maxTime, MAX_PINNED_TIME)))));
            failed = failed != null ? failed : exploreScenarios(scheduler, threadCount, new TimeLimit(maxTime));
            if (failed != null) {
                throw reportFailure(scheduler, failed);
            }
            if (!scheduler.hasOverlap()) {
                throw reportUnusable("the calls of two threads never overlapped in "
                        + summarize().formatConcurrency()
                        + ", so no race could show. Give the test JVM two cores, or set scheduler to lincheck.");
            }
        }
        if (!hasComparison) {
            throw reportUnusable(
                    "no run compared a result or a state, so it proves nothing. In observe, pass the code's values to the Check.");
        }
        writeResult("", "");
        return runCount;
    }

    private Scheduler createLincheckScheduler() {
        try {
            Class.forName(LINCHECK_CLASS, false, getClass().getClassLoader());
        } catch (ClassNotFoundException _) {
            throw reportUnusable("the setting scheduler is lincheck, but Lincheck is not on the test class path."
                    + " Add the dependency org.jetbrains.lincheck:lincheck:3.7 with the scope test.");
        }
        return new LincheckScheduler();
    }

    private List<Scenario> listPinnedScenarios() {
        List<Scenario> scenarios = new ArrayList<>();
        new TreeMap<>(spec.getBinaryTraces())
                .forEach((id, bytes) -> analyzer.fromTrace(BinaryTraceReader.decode(bytes))
                        .ifPresent(scenario -> {
                            if (!analyzer.isValid(scenario)) {
                                throw reportUnusable("the spec no longer allows the calls of the trace " + id
                                        + " in every order. Edit or delete its pinned file.");
                            }
                            scenarios.add(scenario);
                        }));
        return scenarios;
    }

    private Scheduler.@Nullable FailedScenario exploreScenarios(Scheduler scheduler, int threadCount, TimeLimit limit) {
        ScenarioGenerator generator = new ScenarioGenerator(
                spec.getReplayer(),
                analyzer,
                seed,
                threadCount,
                spec.getDescriptor().adapter().usesBigIntegers());
        long nextProgressNanos = PROGRESS_INTERVAL_NANOS;
        for (int round = 0; round == 0 || !limit.isExpired() || scheduler.needsMoreRounds(round, limit); round++) {
            List<Scenario> batch = Stream.generate(generator::generateScenario)
                    .limit(scheduler.getBatchSize(round))
                    .takeWhile(Optional::isPresent)
                    .flatMap(Optional::stream)
                    .toList();
            if (batch.isEmpty() && round == 0) {
                throw reportUnusable(
                        "no two calls were found that the spec allows in both orders, so there is nothing to race."
                                + " If the code refuses the later call, set refusals to true.");
            }
            int currentRound = round;
            Scheduler.FailedScenario failed =
                    runBatch(batch, runners -> scheduler.explore(runners, currentRound, limit));
            if (failed != null) {
                return failed;
            }
            if (limit.getElapsedNanos() >= nextProgressNanos) {
                nextProgressNanos += PROGRESS_INTERVAL_NANOS;
                System.out.println(formatHeading() + TimeUnit.NANOSECONDS.toSeconds(limit.getElapsedNanos()) + " s, "
                        + summarize().formatConcurrency() + ".");
            }
        }
        return null;
    }

    private Scheduler.@Nullable FailedScenario runBatch(
            List<Scenario> scenarios, Function<List<ScenarioRunner<?, ?, ?>>, Scheduler.@Nullable FailedScenario> run) {
        List<ScenarioRunner<?, ?, ?>> runners =
                scenarios.stream().<ScenarioRunner<?, ?, ?>>map(runnerFactory).toList();
        Scheduler.FailedScenario failed = run.apply(runners);
        for (ScenarioRunner<?, ?, ?> runner : runners) {
            runCount += runner.getRunCount();
            scenarioCount += Long.signum(runner.getRunCount());
            hasComparison |= runner.hasComparison();
        }
        return failed;
    }

    private AssertionError reportFailure(Scheduler scheduler, Scheduler.FailedScenario original) {
        if (original.failure() instanceof HistoryFailure.Threw threw
                && threw.thrown() instanceof TestAbortedException aborted) {
            throw aborted;
        }
        if (runCount == 0
                && original.failure() instanceof HistoryFailure.Threw threw
                && threw.history().isEmpty()) {
            // No call was made, so the scenario is irrelevant.
            String message = formatHeading() + "the adapter's constructor or init threw " + threw.thrown();
            writeResult(message, "");
            return TestExceptions.abbreviateIfDeferred(TestExceptions.createError(message, threw.thrown()));
        }
        ShrinkLimits limits = new ShrinkLimits();
        Scheduler.FailedScenario failed =
                limits.explainDisabled().isEmpty() ? shrinkScenario(scheduler, original, limits) : original;
        HistoryFormatter formatter = new HistoryFormatter(spec, failed.failure(), "");
        String id = "race-"
                + failed.scenario().threads().stream()
                        .map(calls -> calls.getFirst().action().replaceAll("\\W+", "_"))
                        .sorted()
                        .limit(2)
                        .collect(joining("-"));
        int originalSize = original.scenario().listCalls().size();
        String message = formatHeading() + formatter.formatHeadline() + "\n\n" + formatter.formatDetails() + "\n\n"
                + (failed.interleaving().isEmpty() ? "" : failed.interleaving() + "\n\n")
                + "The scenario:\n" + formatScenario(failed.scenario()) + "\n\n"
                + "Found after " + summarize().formatConcurrency() + "."
                + (failed.scenario().listCalls().size() < originalSize
                        ? " Shrunk from " + Strings.formatCount(originalSize, "call") + "."
                        : "")
                + limits.formatTimeoutNote()
                + spec.saveFailure(id, analyzer.toTrace(failed.scenario()), formatter.formatHeadline())
                + spec.formatRerunAdvice(testName);
        writeResult(message, id);
        return TestExceptions.abbreviateIfDeferred(formatter.report(OutputLayout.CONCURRENT, testName, message));
    }

    private Scheduler.FailedScenario shrinkScenario(
            Scheduler scheduler, Scheduler.FailedScenario original, ShrinkLimits limits) {
        Scheduler.FailedScenario best = original;
        while (limits.hasTime()
                && !(best.failure() instanceof HistoryFailure.Hung hung && hung.leavesThreadsBlocked())) {
            List<ScenarioRunner<?, ?, ?>> candidates = best.scenario().listReductions().stream()
                    .filter(analyzer::isValid)
                    .<ScenarioRunner<?, ?, ?>>map(runnerFactory)
                    .toList();
            long start = System.nanoTime();
            Scheduler.FailedScenario smaller =
                    candidates.isEmpty() ? null : scheduler.reproduce(candidates, new TimeLimit(SHRINK_ROUND_TIME));
            limits.addElapsedTime(System.nanoTime() - start);
            if (smaller == null) {
                break;
            }
            best = smaller;
        }
        return best;
    }

    private static String formatScenario(Scenario scenario) {
        Function<List<Call>, String> formatCalls =
                calls -> calls.stream().map(Call::toString).collect(joining(", "));
        List<String> lines = new ArrayList<>(
                scenario.prefix().isEmpty() ? List.of() : List.of("prefix:   " + formatCalls.apply(scenario.prefix())));
        for (int i = 0; i < scenario.threads().size(); i++) {
            lines.add("thread " + (i + 1) + ": "
                    + formatCalls.apply(scenario.threads().get(i)));
        }
        return Strings.indent(String.join("\n", lines));
    }

    private AssertionError reportUnusable(String reason) {
        writeResult(formatHeading() + reason, "");
        return TestExceptions.createError(formatHeading() + reason, null);
    }

    private String formatHeading() {
        return "Spec " + spec.getName() + ", concurrent calls with seed " + seed + ": ";
    }

    private ReplayResult.Exploration summarize() {
        return new ReplayResult.Exploration(seed, runCount, scenarioCount, 0, false);
    }

    private void writeResult(String message, String savedTraceId) {
        spec.writeResult(
                OutputLayout.CONCURRENT,
                ReplayResult.ofExploration(spec.getInputsDigest(), message, savedTraceId, summarize()));
    }
}
