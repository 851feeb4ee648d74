package dev.quintmbt.core.concurrent;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A thread pool whose results are consumed in submission order, so output is independent of the thread count. */
public final class OrderedExecutor implements AutoCloseable {
    /** Long {@code then} chains and deeply nested expressions cause deep recursion. */
    private static final long STACK_BYTES = 512L << 20;

    private final int threadCount;
    private final ExecutorService pool;

    public OrderedExecutor(int threadCount) {
        this.threadCount = threadCount;
        this.pool = Executors.newFixedThreadPool(threadCount, task -> newThread("quint-engine", task));
    }

    public static OrderedExecutor createForAllCores() {
        return new OrderedExecutor(Runtime.getRuntime().availableProcessors());
    }

    /** Creates a daemon thread with a stack of {@link #STACK_BYTES}. */
    public static Thread newThread(String name, Runnable task) {
        Thread thread = new Thread(null, task, name, STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    }

    /** Starts {@code task} on a new thread. */
    public static <T> Future<T> spawn(String name, Callable<T> task) {
        FutureTask<T> future = new FutureTask<>(task);
        newThread(name, future).start();
        return future;
    }

    /** Waits for {@code task} to complete, normally or exceptionally. Returns false if {@code timeout} elapses. */
    public static boolean awaitCompletion(Future<?> task, Duration timeout) {
        try {
            task.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException _) {
            return false;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException _) {
            // The task has completed; await rethrows its exception.
        }
        return true;
    }

    /** Returns the result of {@code task}, or rethrows its exception. An interrupt cancels {@code task}. */
    public static <T> T await(Future<T> task) {
        try {
            return task.get();
        } catch (InterruptedException _) {
            task.cancel(true);
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException unchecked
                    ? unchecked
                    : new IllegalStateException(e.getCause());
        }
    }

    public <T> Future<T> submit(Callable<T> task) {
        return pool.submit(task);
    }

    /**
     * Runs {@code task} for indices 0 to {@code count - 1}, and passes the results to {@code consumer} in index order
     * on the calling thread.
     *
     * @return false if {@code consumer} returned false, which cancels the remaining tasks
     */
    public <T> boolean runInOrder(int count, IntFunction<T> task, Predicate<T> consumer) {
        if (count <= 1 || threadCount == 1) {
            return IntStream.range(0, count).allMatch(index -> consumer.test(task.apply(index)));
        }
        Deque<Future<T>> pending = new ArrayDeque<>();
        try {
            for (int next = 0; next < count || !pending.isEmpty(); ) {
                while (next < count && pending.size() < 3 * threadCount) {
                    int index = next++;
                    pending.add(pool.submit(() -> task.apply(index)));
                }
                if (!consumer.test(await(pending.remove()))) {
                    return false;
                }
            }
            return true;
        } finally {
            pending.forEach(future -> future.cancel(true));
        }
    }

    @Override
    public void close() {
        // Cancels the queued tasks, so that threads waiting for them do not block forever.
        pool.shutdownNow().forEach(task -> ((Future<?>) task).cancel(true));
    }
}
