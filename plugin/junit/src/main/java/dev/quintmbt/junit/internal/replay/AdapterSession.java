package dev.quintmbt.junit.internal.replay;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.junit.Observation;
import dev.quintmbt.junit.SpecAdapter;
import dev.quintmbt.junit.SpecBinding;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One adapter, from {@code init} to {@code close}. Applies its step timeout and its settle time. */
public final class AdapterSession<A extends SpecAdapter<S, C>, S, C> {
    private static final long MAX_POLL_INTERVAL_MILLIS = 100;

    private final SpecBinding<A, S, C> binding;
    private final AdapterMethods methods;
    private final A adapter;
    private final TimeoutExecutor timeoutExecutor;

    /** @param timeout zero to call {@code adapter} on the calling thread */
    public AdapterSession(SpecBinding<A, S, C> binding, A adapter, Duration timeout) {
        this.binding = binding;
        this.methods = binding.getMethods();
        this.adapter = adapter;
        this.timeoutExecutor = new TimeoutExecutor(timeout);
    }

    /** Returns the thread that runs the adapter's methods for {@code caller}. */
    Thread getThread(Thread caller) {
        return timeoutExecutor.getThread(caller);
    }

    public Duration getSettleTime() {
        return adapter.settleTime();
    }

    void init(SpecState<S> initial) throws Throwable {
        timeoutExecutor.runTask(() -> adapter.init(initial.getObject()));
    }

    /** Returns the result of {@code call}; null if its method is void. Throws what the method throws. */
    @Nullable
    Value invoke(Call call) throws Throwable {
        try {
            return methods.encodeResult(
                    call,
                    timeoutExecutor.callTask(
                            () -> methods.getMethod(call).invoke(adapter, methods.decodeArguments(call))));
        } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
        }
    }

    /** Observes with exponential backoff, until the state matches or the settle time elapses. Returns the last try. */
    public Observation<S> observe(Supplier<Observation<S>> observationFactory) throws Throwable {
        Duration settleTime = adapter.settleTime();
        long deadline = settleTime.isZero() ? 0 : System.nanoTime() + settleTime.toNanos();
        for (long intervalMillis = 1;
                !settleTime.isZero() && System.nanoTime() < deadline;
                intervalMillis = Math.min(2 * intervalMillis, MAX_POLL_INTERVAL_MILLIS)) {
            try {
                Observation<S> observation = observeOnce(observationFactory.get());
                if (observation.finishObservation().isEmpty()) {
                    return observation;
                }
            } catch (AssertionError | RuntimeException _) {
                // An adapter may throw while the state is inconsistent. The final attempt propagates the exception.
            }
            Thread.sleep(intervalMillis);
        }
        return observeOnce(observationFactory.get());
    }

    private Observation<S> observeOnce(Observation<S> observation) throws Throwable {
        timeoutExecutor.runTask(() -> adapter.observe(binding.createCheck(observation)));
        return observation;
    }

    void close() throws Throwable {
        try {
            timeoutExecutor.runTask(adapter::close);
        } finally {
            timeoutExecutor.shutdown();
        }
    }
}
