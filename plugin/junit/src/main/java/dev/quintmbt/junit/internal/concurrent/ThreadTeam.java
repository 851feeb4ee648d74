package dev.quintmbt.junit.internal.concurrent;

import dev.quintmbt.core.value.SplitMix64Random;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Threads that run the calls of a scenario together. They spin while calls are short, since waking a thread takes far
 * longer than most races last, and park otherwise, to leave the cores to a server or a database.
 */
@SuppressWarnings("ThreadPriorityCheck") // Yielding only shortens a wait when threads outnumber cores.
final class ThreadTeam implements AutoCloseable {
    private static final long MAX_SPIN_NANOS = 200_000;
    private static final long MAX_BUSY_NANOS = 20_000;

    /**
     * How a thread waits for the others: it spins, then yields, and then parks.
     *
     * @param barrierSpinCount how often it spins at the start of a round, where reading the clock would delay it
     */
    private record WaitPolicy(int barrierSpinCount, long spinNanos, long yieldNanos) {
        static final WaitPolicy SHARE_CORES = new WaitPolicy(1_000, MAX_BUSY_NANOS, MAX_SPIN_NANOS);

        /**
         * Outlasts a time slice of another thread, such as the JIT compiler's. A thread that gives up its core sooner
         * gets moved to the core of its partner, and their calls no longer overlap.
         */
        static final WaitPolicy HOLD_CORES = new WaitPolicy(200_000, 300_000, 30_000_000);
    }

    private final boolean hasCorePerThread;
    private volatile WaitPolicy waitPolicy = WaitPolicy.SHARE_CORES;

    private final List<Thread> workers = new ArrayList<>();
    private final AtomicInteger arrivedCount = new AtomicInteger();
    private final AtomicInteger finishedCount = new AtomicInteger();
    private final SplitMix64Random random = new SplitMix64Random(0);
    private volatile @Nullable Round round;
    private volatile boolean closed;
    private long lastRoundNanos;

    /**
     * @param delays in nanoseconds, for each member; the leader is member 0
     * @param timesEachCall false to time only each member's calls as a whole
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Round(
            Thread leader, Object adapter, List<List<TimedCall>> calls, long[] delays, boolean timesEachCall) {}

    ThreadTeam(int size) {
        this.hasCorePerThread = size <= Runtime.getRuntime().availableProcessors();
        for (int member = 1; member < size; member++) {
            int index = member;
            workers.add(Thread.ofPlatform()
                    .daemon()
                    .name("quint-concurrent-" + (member + 1))
                    .start(() -> runWorker(index)));
        }
    }

    List<Thread> getWorkers() {
        return workers;
    }

    /**
     * Runs each list of {@code threads} on a thread of its own, the calling one included, and waits for all.
     *
     * @param allowsBackToBack whether {@link TimedCall#invokeBackToBack} may be used
     * @return whether the calls of two threads overlapped in time
     */
    boolean runTogether(Object adapter, List<List<TimedCall>> threads, boolean allowsBackToBack) {
        List<List<TimedCall>> calls = new ArrayList<>(threads);
        // The leader has the adapter's objects in its cache, and reaches the barrier first.
        Collections.rotate(calls, random.nextBelow(calls.size()));
        long[] delays = new long[calls.size()];
        long maxDelay = lastRoundNanos >> random.nextBelow(4);
        Arrays.setAll(delays, _ -> random.nextBelow(2) == 0 ? 0 : random.nextBelow(maxDelay + 1));
        arrivedCount.set(0);
        finishedCount.set(0);
        // Times for each call give a stricter check, and cost nothing that matters unless the calls are very short.
        boolean timesEachCall = !allowsBackToBack || lastRoundNanos > MAX_BUSY_NANOS || random.nextBelow(4) == 0;
        Round next = new Round(Thread.currentThread(), adapter, calls, delays, timesEachCall);
        round = next;
        workers.subList(0, calls.size() - 1).forEach(LockSupport::unpark);
        runMember(next, 0);
        waitUntil(() -> finishedCount.get() == calls.size());
        lastRoundNanos = 0;
        for (List<TimedCall> memberCalls : calls) {
            lastRoundNanos = Math.max(lastRoundNanos, getEndTime(memberCalls) - getStartTime(memberCalls));
        }
        waitPolicy =
                hasCorePerThread && lastRoundNanos < MAX_SPIN_NANOS ? WaitPolicy.HOLD_CORES : WaitPolicy.SHARE_CORES;
        return hasOverlap(calls);
    }

    private static boolean hasOverlap(List<List<TimedCall>> calls) {
        for (int i = 0; i < calls.size(); i++) {
            for (int j = 0; j < i; j++) {
                if (getStartTime(calls.get(i)) <= getEndTime(calls.get(j))
                        && getStartTime(calls.get(j)) <= getEndTime(calls.get(i))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static long getStartTime(List<TimedCall> calls) {
        return calls.getFirst().getInvokedAt();
    }

    private static long getEndTime(List<TimedCall> calls) {
        return calls.getLast().getCompletedAt();
    }

    @SuppressWarnings("ReferenceEquality")
    private void runWorker(int member) {
        Round finished = null;
        while (!closed) {
            Round previous = finished;
            waitUntil(() -> round != previous);
            finished = round;
            if (finished != null && !closed && member < finished.calls().size()) {
                runMember(finished, member);
                LockSupport.unpark(finished.leader());
            }
        }
    }

    private void runMember(Round current, int member) {
        List<TimedCall> calls = current.calls().get(member);
        int memberCount = current.calls().size();
        long delay = current.delays()[member];
        int barrierSpinCount = waitPolicy.barrierSpinCount();
        arrivedCount.incrementAndGet();
        for (int spinCount = 0; arrivedCount.get() < memberCount && !closed; spinCount++) {
            if (spinCount > barrierSpinCount) {
                Thread.yield();
            }
        }
        if (delay > MAX_SPIN_NANOS) {
            LockSupport.parkNanos(delay);
        } else if (delay > 0) {
            for (long start = System.nanoTime(); System.nanoTime() - start < delay; ) {
                Thread.onSpinWait();
            }
        }
        if (current.timesEachCall()) {
            calls.forEach(call -> call.invokeTimed(current.adapter()));
        } else {
            TimedCall.invokeBackToBack(current.adapter(), calls);
        }
        finishedCount.incrementAndGet();
    }

    private void waitUntil(BooleanSupplier condition) {
        for (long start = System.nanoTime(); !condition.getAsBoolean() && !closed; ) {
            long waitedNanos = System.nanoTime() - start;
            if (waitedNanos > waitPolicy.yieldNanos()) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
            } else if (waitedNanos > waitPolicy.spinNanos()) {
                Thread.yield();
            } else {
                Thread.onSpinWait();
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        workers.forEach(Thread::interrupt);
    }
}
