package dev.quintmbt.junit.internal.replay;

import dev.quintmbt.core.fuzz.FuzzTraceGenerator;
import dev.quintmbt.core.store.AdapterDescriptor;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.core.store.ReplayResult;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.transition.TransitionReplayer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Replays the traces of a {@link FuzzTraceGenerator} until a failure or a limit. */
public final class FuzzLoop {
    private static final long PROGRESS_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** A state set that outgrows its limit within this many steps is too large for any trace. */
    private static final int MIN_DECIDED_LENGTH = 20;

    private final StoredSpec spec;
    private final FailureReporter reporter;
    private final String testName;
    private final TraceExecutor.Factory executorFactory;

    public FuzzLoop(StoredSpec spec, FailureReporter reporter, String testName, TraceExecutor.Factory executorFactory) {
        this.spec = spec;
        this.reporter = reporter;
        this.testName = testName;
        this.executorFactory = executorFactory;
    }

    /** Returns the number of steps that were replayed. */
    public long run(long seed, long maxSteps, Duration maxTime) {
        String heading = "Spec " + spec.getName() + ", fuzzing with seed " + seed + ": ";
        try (HangWatchdog watchdog = new HangWatchdog(executorFactory, heading)) {
            FailureReporter.TestContext test =
                    new FailureReporter.TestContext(OutputLayout.FUZZ, "", heading, testName, watchdog);
            return new Campaign(test, seed, maxSteps, maxTime).run();
        }
    }

    private final class Campaign {
        private final long seed;
        private final long maxSteps;
        private final long maxNanos;
        private final FailureReporter.TestContext test;
        private final TransitionReplayer replayer = spec.getReplayer();
        private final FuzzTraceGenerator generator;
        private long startTime;
        private long nextProgressNanos = PROGRESS_INTERVAL_NANOS;
        private long runCount;
        private long stepCount;
        private int maxLength = FuzzTraceGenerator.MAX_LENGTH;
        private boolean dependsOnLastState = true;
        private boolean hasProof;
        private @Nullable String vacuity;

        Campaign(FailureReporter.TestContext test, long seed, long maxSteps, Duration maxTime) {
            this.seed = seed;
            this.maxSteps = maxSteps;
            this.maxNanos = TimeUnit.NANOSECONDS.convert(maxTime);
            this.test = test;
            AdapterDescriptor adapter = spec.getDescriptor().adapter();
            this.generator = new FuzzTraceGenerator(replayer, seed, adapter.usesBigIntegers(), adapter.refusals());
            this.startTime = System.nanoTime();
        }

        long run() {
            do {
                FuzzTraceGenerator.FuzzTrace trace = generator.generateTrace(maxLength, dependsOnLastState);
                runCount++;
                if (trace.failure() != null) {
                    throw new SpecFailureReporter(spec, test)
                            .reportFailure(trace.failure(), trace.transitions(), summarize());
                }
                if (!trace.transitions().isEmpty()) {
                    replayTrace(
                            spec.getDescriptor().adapter().hasInternalChoices()
                                    ? replayer.getConverter().toSteps(trace.transitions())
                                    : replayer.getConverter().toReplayedSteps(trace.transitions()));
                }
            } while (isWithinLimits());
            if (!hasProof) {
                String reason = vacuity == null ? "no initial state was sampled" : "every replay " + vacuity;
                throw reporter.reportError(
                        test, ReplayResult.Comparisons.NONE, reason + ", so it proves nothing.", summarize());
            }
            reporter.writeResult(test, ReplayResult.Comparisons.NONE, ReplayResult.Status.PASSED, "", summarize());
            return stepCount;
        }

        private void replayTrace(List<Step> steps) {
            TraceExecutor<?, ?, ?> executor = test.executorFactory().createExecutor(steps, TraceExecutor.Purpose.FUZZ);
            Failure failure = executor.executeNextStep();
            // The first adapter may have to start a server, which is not what the limit is for.
            startTime = runCount == 1 ? System.nanoTime() : startTime;
            while (failure == null && !executor.isDone()) {
                stepCount++;
                // An adapter that runs the code at the last state may need a whole trace.
                if (!isWithinLimits() && !executor.dependsOnLastState()) {
                    executor.truncate();
                }
                failure = executor.executeNextStep();
            }
            if (failure != null && failure.exceedsStateLimit() && failure.stepIndex() > MIN_DECIDED_LENGTH) {
                maxLength = Math.max(MIN_DECIDED_LENGTH, failure.stepIndex() / 2);
                stepCount--;
                failure = null;
            }
            failure = failure != null ? failure : executor.close();
            if (failure != null) {
                reporter.throwFailure(test, executor, failure, summarize());
            }
            dependsOnLastState = executor.dependsOnLastState();
            if (!hasProof) {
                vacuity = executor.explainVacuity().orElse(null);
                hasProof = vacuity == null;
            }
        }

        /** Also prints the progress, when it is due. */
        private boolean isWithinLimits() {
            long elapsedNanos = System.nanoTime() - startTime;
            if (elapsedNanos >= nextProgressNanos) {
                nextProgressNanos += PROGRESS_INTERVAL_NANOS;
                System.out.println(test.heading() + TimeUnit.NANOSECONDS.toSeconds(elapsedNanos) + " s, "
                        + summarize().formatFuzzing() + ".");
            }
            // Counting runs too ends a spec whose traces have no steps.
            return Math.max(stepCount, runCount) < maxSteps && elapsedNanos < maxNanos;
        }

        private ReplayResult.Exploration summarize() {
            int stateCount = generator.getDistinctStateCount();
            return new ReplayResult.Exploration(
                    seed, runCount, stepCount, stateCount, stateCount == FuzzTraceGenerator.MAX_COUNTED_STATES);
        }
    }
}
