package dev.quintmbt.junit.internal.replay;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.quintmbt.core.concurrent.OrderedExecutor;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Runs adapter methods on the calling thread if {@code timeout} is zero, else on a worker thread. */
final class TimeoutExecutor {
    private final Duration timeout;
    private @Nullable ExecutorService executor;
    private volatile @Nullable Thread thread;

    /** An adapter method timed out. The stack trace is that of the worker thread. */
    static final class StepTimeoutException extends Exception {
        StepTimeoutException(Duration timeout) {
            super("no return within the step timeout of " + timeout.toMillis() + " ms");
        }
    }

    @FunctionalInterface
    interface Task {
        void run() throws Exception;
    }

    TimeoutExecutor(Duration timeout) {
        this.timeout = timeout;
    }

    /** Returns the thread that runs the tasks of {@code caller}. */
    Thread getThread(Thread caller) {
        return requireNonNullElse(thread, caller);
    }

    void runTask(Task task) throws Throwable {
        callTask(() -> {
            task.run();
            return task;
        });
    }

    @SuppressWarnings("ThrowSpecificExceptions")
    @Nullable
    Object callTask(Callable<?> task) throws Throwable {
        if (timeout.isZero()) {
            return task.call();
        }
        if (executor == null) {
            executor = Executors.newSingleThreadExecutor(
                    runnable -> thread = OrderedExecutor.newThread("quint-adapter", runnable));
        }
        Future<?> future = executor.submit(task);
        try {
            return future.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            future.cancel(true);
            throw e;
        } catch (ExecutionException e) {
            throw requireNonNull(e.getCause());
        } catch (TimeoutException e) {
            StepTimeoutException timeoutException = new StepTimeoutException(timeout);
            timeoutException.setStackTrace(requireNonNull(thread).getStackTrace());
            shutdown();
            throw timeoutException;
        }
    }

    /** Interrupts the worker thread without waiting for it to terminate. */
    void shutdown() {
        if (executor != null) {
            executor.shutdownNow();
            executor = null;
        }
    }
}
