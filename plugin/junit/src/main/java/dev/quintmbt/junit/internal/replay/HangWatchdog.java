package dev.quintmbt.junit.internal.replay;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.trace.Step;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Prints the step and the stack of an adapter call that does not return. It only reads what the executor publishes, so
 * the call stays on its thread and waits for nothing.
 */
public final class HangWatchdog implements TraceExecutor.Factory, AutoCloseable {
    private static final String SECONDS_PROPERTY = "quint.hangSeconds";
    private static final int SAMPLES_PER_THRESHOLD = 30;

    private final TraceExecutor.Factory delegate;
    private final String heading;
    private final Duration threshold = Duration.ofSeconds(Integer.getInteger(SECONDS_PROPERTY, 30));
    private final AtomicReference<@Nullable AdapterCall> currentCall = new AtomicReference<>();
    private final Thread thread = Thread.ofPlatform()
            .name("quint-watchdog")
            .daemon()
            .inheritInheritableThreadLocals(false)
            .unstarted(this::watchCalls);

    /** @param session null while the adapter is constructed */
    record AdapterCall(
            String methodName,
            int stepIndex,
            Step step,
            Thread caller,
            @Nullable AdapterSession<?, ?, ?> session) {
        Thread getThread() {
            return session == null ? caller : session.getThread(caller);
        }
    }

    /** @param heading the start of the message, which names the spec and the trace */
    public HangWatchdog(TraceExecutor.Factory delegate, String heading) {
        this.delegate = delegate;
        this.heading = heading;
        if (threshold.isPositive()) {
            thread.start();
        }
    }

    /** Creates an executor whose calls are watched. Only one of them may run at a time. */
    @Override
    public TraceExecutor<?, ?, ?> createExecutor(List<Step> steps, TraceExecutor.Purpose purpose) {
        TraceExecutor<?, ?, ?> executor = delegate.createExecutor(steps, purpose);
        executor.publishCallsTo(currentCall);
        return executor;
    }

    @SuppressWarnings("ReferenceEquality")
    private void watchCalls() {
        AdapterCall previous = null;
        long repeatCount = 0;
        try {
            while (true) {
                Thread.sleep(threshold.dividedBy(SAMPLES_PER_THRESHOLD));
                AdapterCall call = currentCall.getAcquire();
                repeatCount = call == previous ? repeatCount + 1 : 0;
                previous = call;
                if (call != null && repeatCount == SAMPLES_PER_THRESHOLD) {
                    System.err.println(formatWarning(call));
                }
            }
        } catch (InterruptedException _) {
            // The test has ended.
        }
    }

    private String formatWarning(AdapterCall call) {
        String frames = Stream.of(AdapterExceptions.trimFrames(call.getThread().getStackTrace()))
                .map(frame -> "\n\tat " + frame)
                .collect(joining());
        return heading + "the adapter's " + call.methodName() + " has not returned after " + threshold.toSeconds()
                + " s, at step " + call.stepIndex() + ", " + call.step().formatLabel() + frames
                + "\nThe test keeps waiting. To make it fail, override stepTimeout() in the adapter.";
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
