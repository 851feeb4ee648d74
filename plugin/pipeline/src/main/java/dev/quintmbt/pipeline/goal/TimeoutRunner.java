package dev.quintmbt.pipeline.goal;

import dev.quintmbt.core.Shell;
import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.pipeline.Log;
import dev.quintmbt.pipeline.check.Progress;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;

/** Runs a long task on its own thread, logs its progress, and cancels it at a timeout. */
final class TimeoutRunner {
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(4);

    private final Progress progress;
    private final Log log;
    private final Runnable onTimeout;

    /** @param onTimeout stops what an interrupt cannot, such as a child process */
    TimeoutRunner(Progress progress, Log log, Runnable onTimeout) {
        this.progress = progress;
        this.log = log;
        this.onTimeout = onTimeout;
    }

    /** @param timeout zero to disable the timeout */
    <T> T run(String specName, Duration timeout, Callable<T> task) {
        long startNanos = System.nanoTime();
        Future<T> future = OrderedExecutor.spawn("quint-check", task);
        while (true) {
            Duration remaining =
                    timeout.isZero() ? PROGRESS_INTERVAL : timeout.minusNanos(System.nanoTime() - startNanos);
            if (remaining.isNegative()) {
                String message = "Spec " + specName + " was stopped at the timeout of " + formatDuration(timeout)
                        + ", while " + progress.describe() + ". Raise the timeout setting ("
                        + Shell.formatProperty("quint.timeout", "30m") + "), or "
                        + progress.getAdvice() + ".";
                future.cancel(true);
                onTimeout.run();
                throw new SpecException(message);
            }
            if (OrderedExecutor.awaitCompletion(
                    future, remaining.compareTo(PROGRESS_INTERVAL) < 0 ? remaining : PROGRESS_INTERVAL)) {
                return getResult(future, specName);
            }
            log.info(specName + ": " + progress.describe() + " ("
                    + Duration.ofNanos(System.nanoTime() - startNanos).toSeconds() + " s)");
        }
    }

    private <T> T getResult(Future<T> future, String specName) {
        try {
            return OrderedExecutor.await(future);
        } catch (OutOfMemoryError e) {
            throw new SpecException(
                    "Spec " + specName + " ran out of memory while " + progress.describe()
                            + ". Give Maven more heap (MAVEN_OPTS=-Xmx8g), or " + progress.getAdvice() + ".",
                    e);
        }
    }

    private static String formatDuration(Duration duration) {
        return duration.toMillis() % 1000 == 0 ? duration.toSeconds() + " s" : duration.toMillis() + " ms";
    }
}
