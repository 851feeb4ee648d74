package dev.quintmbt.core.io;

/** Aborts a task before the heap is exhausted, rather than after minutes of garbage collection. */
public final class MemoryGuard {
    private static final int STATES_BETWEEN_CHECKS = 1024;

    private MemoryGuard() {}

    /** Calls {@link #checkHeapUsage()} at intervals of {@code stateCount}. */
    public static void checkHeapUsage(int stateCount) {
        if (stateCount % STATES_BETWEEN_CHECKS == 0) {
            checkHeapUsage();
        }
    }

    /** @throws OutOfMemoryError if live objects fill most of the heap */
    public static void checkHeapUsage() {
        if (getHeapUsageRatio() > 0.9) {
            System.gc();
            if (getHeapUsageRatio() > 0.75) {
                throw new OutOfMemoryError("The heap is nearly full");
            }
        }
    }

    private static double getHeapUsageRatio() {
        Runtime runtime = Runtime.getRuntime();
        return (double) (runtime.totalMemory() - runtime.freeMemory()) / runtime.maxMemory();
    }
}
