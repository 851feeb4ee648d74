package dev.quintmbt.junit;

import dev.quintmbt.junit.internal.concurrent.ConcurrentLoop;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * Calls one adapter from several threads and checks that each history is linearizable, as {@code <Name>ConcurrentTest}
 * does. The same seed gives the same scenarios.
 */
public final class ConcurrentTester {
    private final Supplier<ConcurrentLoop> loopFactory;
    private long seed = 1;
    private int threadCount = 2;
    private boolean usesLincheck;
    private Duration maxTime = Duration.ofSeconds(2);

    ConcurrentTester(Supplier<ConcurrentLoop> loopFactory) {
        this.loopFactory = loopFactory;
    }

    public ConcurrentTester seed(long value) {
        seed = value;
        return this;
    }

    public ConcurrentTester threads(int count) {
        if (count < 2) {
            throw new IllegalArgumentException("count is " + count + ", but a race needs at least 2 threads");
        }
        threadCount = count;
        return this;
    }

    /** Lets Lincheck's model checker schedule the threads. It must be on the class path. */
    public ConcurrentTester useLincheck() {
        usesLincheck = true;
        return this;
    }

    public ConcurrentTester maxTime(Duration duration) {
        maxTime = duration;
        return this;
    }

    /**
     * Returns the number of runs that were checked.
     *
     * @throws AssertionError with a shrunk scenario, if a history is not linearizable or the threads deadlock
     */
    public long run() {
        return loopFactory.get().run(seed, threadCount, usesLincheck, maxTime);
    }
}
