package dev.quintmbt.junit;

import dev.quintmbt.core.value.Value;
import dev.quintmbt.junit.internal.concurrent.ConcurrentLoop;
import dev.quintmbt.junit.internal.replay.AdapterMethods;
import dev.quintmbt.junit.internal.replay.FailureReporter;
import dev.quintmbt.junit.internal.replay.FuzzLoop;
import dev.quintmbt.junit.internal.replay.SpecState;
import dev.quintmbt.junit.internal.replay.StoredSpec;
import dev.quintmbt.junit.internal.replay.TraceExecutor;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Binds a spec's generated types to its stored files. For use by generated code only.
 *
 * @param <A> the generated adapter type
 * @param <S> the generated state type
 * @param <C> the generated check type
 */
public final class SpecBinding<A extends SpecAdapter<S, C>, S, C> {
    private final Class<A> adapterType;
    private final Class<S> stateType;
    private final Function<Observation<S>, C> checkFactory;
    private final Consumer<A> configurer;
    private final StoredSpec storedSpec;
    private final FailureReporter failureReporter;
    private @Nullable AdapterMethods methods;

    public SpecBinding(
            String name, Class<A> adapterType, Class<S> stateType, Function<Observation<S>, C> checkFactory) {
        this(name, adapterType, stateType, checkFactory, _ -> {});
    }

    /** @param configurer passes the spec's constants to a {@link SharedAdapter} */
    public SpecBinding(
            String name,
            Class<A> adapterType,
            Class<S> stateType,
            Function<Observation<S>, C> checkFactory,
            Consumer<A> configurer) {
        this.configurer = configurer;
        this.adapterType = adapterType;
        this.stateType = stateType;
        this.checkFactory = checkFactory;
        this.storedSpec = new StoredSpec(name, adapterType);
        this.failureReporter = new FailureReporter(storedSpec);
    }

    /** Opens the stored trace {@code traceId}. {@code adapterFactory} must return a new adapter on each call. */
    public Replay<A> replay(Class<?> testClass, String traceId, Callable<? extends A> adapterFactory) {
        return new Replay<>(this, testClass, traceId, createExecutorFactory(adapterFactory));
    }

    public Fuzzer fuzzer(Class<?> testClass, Callable<? extends A> adapterFactory) {
        return new Fuzzer(new FuzzLoop(
                storedSpec, failureReporter, testClass.getSimpleName(), createExecutorFactory(adapterFactory)));
    }

    public ConcurrentTester concurrentTester(Class<?> testClass, Callable<? extends A> adapterFactory) {
        return new ConcurrentTester(() ->
                new ConcurrentLoop(this, testClass.getSimpleName(), () -> configureAdapter(adapterFactory.call())));
    }

    private TraceExecutor.Factory createExecutorFactory(Callable<? extends A> adapterFactory) {
        return (steps, purpose) ->
                new TraceExecutor<>(this, () -> configureAdapter(adapterFactory.call()), steps, purpose);
    }

    A configureAdapter(A adapter) {
        configurer.accept(adapter);
        return adapter;
    }

    Class<A> getAdapterType() {
        return adapterType;
    }

    FailureReporter getFailureReporter() {
        return failureReporter;
    }

    public StoredSpec getStoredSpec() {
        return storedSpec;
    }

    /** Reads the descriptor on the first call, so that a missing one fails a test and not a class initializer. */
    public synchronized AdapterMethods getMethods() {
        if (methods == null) {
            methods = new AdapterMethods(adapterType, storedSpec.getDescriptor().adapter());
        }
        return methods;
    }

    public SpecState<S> createState(Map<String, Value> values) {
        return new SpecState<>(stateType, values);
    }

    public C createCheck(Observation<S> observation) {
        return checkFactory.apply(observation);
    }
}
