package dev.quintmbt.junit.internal.concurrent;

import dev.quintmbt.core.fuzz.Scenario;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs scenarios under many interleavings. */
interface Scheduler extends AutoCloseable {
    /** @param interleaving how the threads were scheduled, if the scheduler knows; otherwise empty */
    record FailedScenario(Scenario scenario, HistoryFailure failure, String interleaving) {}

    /** Returns how many scenarios {@link #explore} should get in round {@code round}, which counts from 0. */
    int getBatchSize(int round);

    /** Returns whether round {@code round} should run although {@code limit} has expired, as on a slow or busy system. */
    boolean needsMoreRounds(int round, TimeLimit limit);

    /** Returns whether the calls of two threads overlapped in some run. */
    boolean hasOverlap();

    /** Runs each of {@code runners} briefly. Returns the first failure, or null. */
    @Nullable
    FailedScenario explore(List<ScenarioRunner<?, ?, ?>> runners, int round, TimeLimit limit);

    /** Runs {@code runners}, which are likely to fail, thoroughly. Returns the first failure, or null. */
    @Nullable
    FailedScenario reproduce(List<ScenarioRunner<?, ?, ?>> runners, TimeLimit limit);

    @Override
    void close();
}
