package dev.quintmbt.junit.internal.concurrent;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.fuzz.Scenario;
import dev.quintmbt.junit.SpecAdapter;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs scenarios on real threads with varied timing. The test's own thread only watches them for a deadlock. */
final class ThreadScheduler implements Scheduler {
    private static final Duration DEFAULT_STEP_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration WATCHDOG_INTERVAL = Duration.ofMillis(250);
    private static final Duration MAX_OVERLAP_WAIT = Duration.ofSeconds(10);
    private static final int MIN_SCENARIO_COUNT = 10;
    private static final long MIN_SLICE_NANOS = 1_000_000;
    private static final int MIN_RUNS_PER_SLICE = 2;
    private static final int MIN_REPRODUCTION_SLICES = 8;
    private static final int MAX_STACK_DEPTH = 20;

    private final ThreadTeam team;
    private final ExecutorService leader;
    private volatile @Nullable Thread leaderThread;
    private volatile @Nullable Progress progress;
    private volatile boolean closed;

    /** Written by the leader, and read between its tasks. */
    private int overlappingScenarioCount;

    private boolean hasScenarioOverlapped;

    /** A run that has started. */
    private record Progress(Scenario scenario, long startTime, Duration timeout) {}

    ThreadScheduler(int threadCount) {
        this.team = new ThreadTeam(threadCount);
        this.leader = Executors.newSingleThreadExecutor(
                task -> leaderThread = OrderedExecutor.newThread("quint-concurrent-1", task));
    }

    @Override
    public int getBatchSize(int round) {
        return 1;
    }

    @Override
    public boolean needsMoreRounds(int round, TimeLimit limit) {
        return round < MIN_SCENARIO_COUNT
                || (overlappingScenarioCount < MIN_SCENARIO_COUNT
                        && limit.getElapsedNanos() < MAX_OVERLAP_WAIT.toNanos());
    }

    @Override
    public boolean hasOverlap() {
        return overlappingScenarioCount > 0;
    }

    /** Slices grow with the elapsed time: wide races show in the first scenarios, and narrow ones need many runs. */
    @Override
    public @Nullable FailedScenario explore(List<ScenarioRunner<?, ?, ?>> runners, int round, TimeLimit limit) {
        long sliceNanos =
                round == 0 ? 0 : Math.clamp(limit.getElapsedNanos() / 200, MIN_SLICE_NANOS, 50 * MIN_SLICE_NANOS);
        return runWatched(() -> runEach(runners, sliceNanos));
    }

    @Override
    public @Nullable FailedScenario reproduce(List<ScenarioRunner<?, ?, ?>> runners, TimeLimit limit) {
        FailedScenario failed = null;
        for (int i = 0; failed == null && (i < MIN_REPRODUCTION_SLICES || !limit.isExpired()); i++) {
            failed = runWatched(() -> runEach(runners, 2 * MIN_SLICE_NANOS));
        }
        return failed;
    }

    private @Nullable FailedScenario runEach(List<ScenarioRunner<?, ?, ?>> runners, long sliceNanos) {
        for (ScenarioRunner<?, ?, ?> runner : runners) {
            long start = System.nanoTime();
            hasScenarioOverlapped = false;
            for (int i = 0; !closed && (i < MIN_RUNS_PER_SLICE || System.nanoTime() - start < sliceNanos); i++) {
                HistoryFailure failure = runOnce(runner);
                if (failure != null) {
                    return new FailedScenario(runner.getScenario(), failure, "");
                }
            }
            overlappingScenarioCount += hasScenarioOverlapped ? 1 : 0;
        }
        return null;
    }

    private @Nullable HistoryFailure runOnce(ScenarioRunner<?, ?, ?> runner) {
        progress = new Progress(runner.getScenario(), System.nanoTime(), Duration.ZERO);
        SpecAdapter<?, ?> adapter;
        try {
            adapter = runner.openAdapter();
        } catch (Exception | AssertionError e) {
            return new HistoryFailure.Threw(List.of(), "init", e);
        }
        Duration timeout = adapter.stepTimeout().isZero() ? DEFAULT_STEP_TIMEOUT : adapter.stepTimeout();
        for (TimedCall call : runner.getPrefix()) {
            progress = new Progress(runner.getScenario(), System.nanoTime(), timeout);
            call.invokeTimed(adapter);
        }
        int callCount = runner.getThreads().stream().mapToInt(List::size).max().orElse(1);
        progress = new Progress(runner.getScenario(), System.nanoTime(), timeout.multipliedBy(callCount));
        hasScenarioOverlapped |= team.runTogether(adapter, runner.getThreads(), runner.hasImmutableResults());
        progress = new Progress(
                runner.getScenario(),
                System.nanoTime(),
                DEFAULT_STEP_TIMEOUT.plus(timeout).plus(adapter.settleTime()));
        return closed ? null : runner.finishRun(adapter);
    }

    private @Nullable FailedScenario runWatched(Callable<@Nullable FailedScenario> task) {
        Future<Optional<FailedScenario>> result = leader.submit(() -> Optional.ofNullable(task.call()));
        while (!OrderedExecutor.awaitCompletion(result, WATCHDOG_INTERVAL)) {
            Progress current = progress;
            String headline = current == null ? null : findHang(current);
            if (current != null && headline != null) {
                return new FailedScenario(
                        current.scenario(), new HistoryFailure.Hung(headline, formatStacks(), true), "");
            }
        }
        return OrderedExecutor.await(result).orElse(null);
    }

    private @Nullable String findHang(Progress current) {
        Duration elapsed = Duration.ofNanos(System.nanoTime() - current.startTime());
        // A lock with a timeout can be part of a cycle for a moment.
        long[] deadlocked = elapsed.compareTo(WATCHDOG_INTERVAL) > 0
                ? ManagementFactory.getThreadMXBean().findDeadlockedThreads()
                : null;
        if (deadlocked != null
                && listThreads().stream()
                        .noneMatch(thread ->
                                thread.getState() == Thread.State.TIMED_WAITING && isAmong(thread, deadlocked))
                && listThreads().stream().anyMatch(thread -> isAmong(thread, deadlocked))) {
            return "the threads are deadlocked";
        }
        return !current.timeout().isZero() && elapsed.compareTo(current.timeout()) > 0
                ? "the calls did not return within " + current.timeout().toMillis() + " ms"
                : null;
    }

    private static boolean isAmong(Thread thread, long[] threadIds) {
        return LongStream.of(threadIds).anyMatch(id -> id == thread.threadId());
    }

    private List<Thread> listThreads() {
        return Stream.concat(Stream.ofNullable(leaderThread), team.getWorkers().stream())
                .toList();
    }

    /** Formats the threads that are in the adapter, and not those that wait for them. */
    private String formatStacks() {
        long[] threadIds = listThreads().stream().mapToLong(Thread::threadId).toArray();
        return Stream.of(ManagementFactory.getThreadMXBean().getThreadInfo(threadIds, Integer.MAX_VALUE))
                .filter(thread -> thread != null
                        && Stream.of(thread.getStackTrace())
                                .anyMatch(frame -> isIn(frame, TimedCall.class) || isIn(frame, ScenarioRunner.class)))
                .map(ThreadScheduler::formatStack)
                .collect(joining("\n"));
    }

    private static String formatStack(ThreadInfo thread) {
        List<StackTraceElement> frames = Stream.of(thread.getStackTrace())
                .takeWhile(frame -> !isIn(frame, TimedCall.class) && !isIn(frame, ScenarioRunner.class))
                .filter(frame -> !frame.getClassName().contains("reflect.")
                        && !frame.getClassName().startsWith("java.lang.invoke."))
                .toList();
        List<String> lines = new ArrayList<>(
                frames.stream().map(frame -> "at " + formatFrame(frame)).toList());
        if (lines.size() > MAX_STACK_DEPTH) {
            // The outermost frames say which call it is.
            lines.subList(MAX_STACK_DEPTH / 2, lines.size() - MAX_STACK_DEPTH / 2)
                    .clear();
            lines.add(MAX_STACK_DEPTH / 2, "... " + Strings.formatCount(frames.size() - MAX_STACK_DEPTH, "frame"));
        }
        String owner = thread.getLockOwnerName() == null
                ? ""
                : " on " + thread.getLockName() + ", which " + thread.getLockOwnerName() + " holds";
        return "  " + thread.getThreadName() + " is " + thread.getThreadState() + owner + "\n    "
                + String.join("\n    ", lines);
    }

    private static String formatFrame(StackTraceElement frame) {
        return new StackTraceElement(
                        frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber())
                .toString();
    }

    private static boolean isIn(StackTraceElement frame, Class<?> type) {
        return frame.getClassName().equals(type.getName());
    }

    @Override
    public void close() {
        closed = true;
        team.close();
        leader.shutdownNow();
    }
}
