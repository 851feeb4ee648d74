package dev.quintmbt.junit;

import dev.quintmbt.core.value.Value;
import dev.quintmbt.junit.internal.concurrent.FinalObserver;
import dev.quintmbt.junit.internal.concurrent.HistoryVerifier;
import dev.quintmbt.junit.internal.concurrent.RecordedHistory;
import dev.quintmbt.junit.internal.concurrent.TimedCall;
import dev.quintmbt.junit.internal.replay.AdapterMethods;
import dev.quintmbt.junit.internal.replay.StoredSpec;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * The base class of every generated {@code History}, which adds one method for each action. Any number of threads may
 * call these. Each forwards to the adapter, and records when the call started and ended, without a shared lock.
 *
 * @param <H> the generated subclass
 */
public abstract class SpecHistory<H extends SpecHistory<H>> {
    private final StoredSpec spec;
    private final AdapterMethods methods;
    private final Object adapter;
    private final FinalObserver<?, ?, ?> observer;
    private final Value[] initialState;
    private final Queue<ThreadLog> logs = new ConcurrentLinkedQueue<>();
    private final ThreadLocal<ThreadLog> currentLog = ThreadLocal.withInitial(this::addLog);
    private volatile boolean allowsAnyArguments;
    private volatile @Nullable String partitionParameter;

    private record ThreadLog(String process, Queue<TimedCall> calls) {}

    /** Calls the adapter's {@code init} with an initial state of the spec. */
    protected <A extends SpecAdapter<S, C>, S, C> SpecHistory(SpecBinding<A, S, C> binding, A adapter)
            throws Exception {
        this.spec = binding.getStoredSpec();
        this.methods = binding.getMethods();
        this.adapter = binding.configureAdapter(adapter);
        this.observer = new FinalObserver<>(binding, adapter);
        this.initialState = new HistoryVerifier(spec, false)
                .findInitialStates()
                .candidates()
                .getFirst()
                .state();
        adapter.init(binding.createState(spec.getReplayer().getConverter().computeVisibleState(initialState))
                .getObject());
    }

    /** As {@link SpecRecorder#allowAnyArguments()}. */
    public final H allowAnyArguments() {
        allowsAnyArguments = true;
        return self();
    }

    /** As {@link SpecRecorder#partitionBy}. The final state is then not compared. */
    public final H partitionBy(String parameter) {
        partitionParameter = parameter;
        return self();
    }

    /**
     * Checks that the calls are linearizable, and that {@code observe} then shows the state of some linearization. Call
     * it after the threads have finished.
     *
     * @throws AssertionError if they are not, or a call threw anything but {@link Refusal} or {@link UnknownOutcome}
     * @throws IllegalStateException if a limit leaves that undecided
     */
    public final void verify() {
        RecordedHistory history = new RecordedHistory(
                logs.stream().flatMap(log -> log.calls().stream()).toList());
        new HistoryVerifier(spec, allowsAnyArguments)
                .verifyRecorded(history, initialState, partitionParameter, observer);
    }

    /** For generated code: calls the adapter's method for {@code action}. Returns or throws what that does. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"}) // A void method's null is discarded.
    protected final <T> T invoke(String action, Object... arguments) throws Exception {
        ThreadLog log = currentLog.get();
        TimedCall call = new TimedCall(methods, log.process(), methods.encodeCall(action, arguments), arguments);
        log.calls().add(call);
        call.invokeTimed(adapter);
        if (call.getThrown() instanceof Exception exception) {
            throw exception;
        } else if (call.getThrown() instanceof Error error) {
            throw error;
        }
        return (T) call.getReturned();
    }

    private ThreadLog addLog() {
        ThreadLog log = new ThreadLog("thread " + Thread.currentThread().threadId(), new ConcurrentLinkedQueue<>());
        logs.add(log);
        return log;
    }

    @SuppressWarnings("unchecked")
    private H self() {
        return (H) this;
    }
}
