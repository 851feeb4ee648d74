package dev.quintmbt.pipeline.settings;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.value.SplitMix64Random;
import java.time.Duration;

/**
 * The settings of the tests that generate their own traces: {@code <Name>FuzzTest} and {@code <Name>ConcurrentTest}.
 *
 * @param maxSteps {@link #UNLIMITED} if only the time is limited
 */
public record FuzzSettings(long seed, long maxSteps, long maxMillis, int threads, Scheduler scheduler) {
    public static final long UNLIMITED = Long.MAX_VALUE;
    private static final int MAX_THREADS = 16;

    public enum Scheduler {
        THREADS,
        LINCHECK
    }

    /** @param seed the first one that is configured, from which each shard derives its own */
    static FuzzSettings read(LayeredSettings values, long seed, Shard shard) {
        boolean isStepLimitLifted =
                values.getString(Setting.FUZZ_TIME) != null && values.getString(Setting.FUZZ_STEPS) == null;
        int threads = values.getInt(Setting.THREADS, 1, MAX_THREADS, 1);
        if (threads == 1 && values.getString(Setting.SCHEDULER) != null) {
            throw new SpecException("The setting scheduler has no effect with 1 thread. Set threads to 2 or more.");
        }
        return new FuzzSettings(
                shard.index() == 1 ? seed : SplitMix64Random.deriveSeed(seed, shard.index()),
                isStepLimitLifted ? UNLIMITED : values.getInt(Setting.FUZZ_STEPS, 0, Integer.MAX_VALUE, 50_000),
                values.getDuration(Setting.FUZZ_TIME, Duration.ofSeconds(2)).toMillis(),
                threads,
                values.getEnum(Setting.SCHEDULER, Scheduler.THREADS));
    }

    FuzzSettings disable() {
        return new FuzzSettings(seed, maxSteps, 0, threads, scheduler);
    }

    public boolean hasFuzzTest() {
        return maxSteps > 0 && maxMillis > 0;
    }

    public boolean hasConcurrentTest() {
        return threads > 1 && maxMillis > 0;
    }
}
