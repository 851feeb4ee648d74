package dev.quintmbt.junit;

import dev.quintmbt.junit.internal.replay.FuzzLoop;
import java.time.Duration;

/**
 * Generates traces of a spec and replays them against the code, as {@code <Name>FuzzTest} does. It ends at the first
 * failure or limit. The same seed gives the same calls.
 */
public final class Fuzzer {
    private final FuzzLoop loop;
    private long seed = 1;
    private long maxSteps = Long.MAX_VALUE;
    private Duration maxTime = Duration.ofSeconds(2);

    Fuzzer(FuzzLoop loop) {
        this.loop = loop;
    }

    public Fuzzer seed(long value) {
        seed = value;
        return this;
    }

    /** Limits the replayed steps. By default only the time is limited. */
    public Fuzzer maxSteps(long count) {
        maxSteps = count;
        return this;
    }

    public Fuzzer maxTime(Duration duration) {
        maxTime = duration;
        return this;
    }

    /**
     * Returns the number of steps that were replayed.
     *
     * @throws AssertionError with a shrunk trace, if the code differs from the spec or the spec breaks an invariant
     */
    public long run() {
        return loop.run(seed, maxSteps, maxTime);
    }
}
