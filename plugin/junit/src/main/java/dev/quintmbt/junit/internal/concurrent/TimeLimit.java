package dev.quintmbt.junit.internal.concurrent;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A time limit that starts at its first check, so that the first run, which loads and connects, is not counted. */
final class TimeLimit {
    private final long maxNanos;
    private volatile boolean isStarted;
    private volatile long startTime;

    TimeLimit(Duration duration) {
        this.maxNanos = TimeUnit.NANOSECONDS.convert(duration);
    }

    long getElapsedNanos() {
        if (!isStarted) {
            startTime = System.nanoTime();
            isStarted = true;
        }
        return System.nanoTime() - startTime;
    }

    boolean isExpired() {
        return getElapsedNanos() >= maxNanos;
    }
}
