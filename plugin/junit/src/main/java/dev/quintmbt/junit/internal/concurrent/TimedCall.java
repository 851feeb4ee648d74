package dev.quintmbt.junit.internal.concurrent;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.linearizability.Operation;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.junit.Refusal;
import dev.quintmbt.junit.UnknownOutcome;
import dev.quintmbt.junit.internal.replay.AdapterMethods;
import java.lang.invoke.VarHandle;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call of an adapter method, with its times and outcome. Only the calling thread writes to it. */
public final class TimedCall {
    private final AdapterMethods methods;
    private final String process;
    private final Call call;
    private final Method method;
    private Object[] arguments;
    private long invokedAt;
    private @Nullable Object returned;
    private @Nullable Value result;
    private @Nullable Throwable thrown;

    /** Written last, which publishes the other fields. */
    private volatile long completedAt = Operation.NEVER;

    public TimedCall(AdapterMethods methods, String process, Call call, Object[] arguments) {
        this.methods = methods;
        this.process = process;
        this.call = call;
        this.method = methods.getMethod(call);
        this.arguments = arguments;
        this.invokedAt = System.nanoTime();
    }

    /** Makes the call, and records what it returns or throws. */
    public void invokeTimed(Object adapter) {
        invokedAt = System.nanoTime();
        // The fences keep the call's memory accesses between the two times. Unlike a lock, they order no two threads.
        VarHandle.fullFence();
        invokeUntimed(adapter);
        VarHandle.fullFence();
        setTimes(invokedAt, System.nanoTime());
    }

    /**
     * Makes {@code calls} with nothing between them, for races whose window is shorter than reading the clock. All get
     * the same times. Requires that each {@link #hasImmutableResult}.
     */
    static void invokeBackToBack(Object adapter, List<TimedCall> calls) {
        long start = System.nanoTime();
        VarHandle.fullFence();
        for (int i = 0; i < calls.size(); i++) {
            calls.get(i).invokeUntimed(adapter);
        }
        VarHandle.fullFence();
        long end = System.nanoTime();
        calls.forEach(call -> call.setTimes(start, end));
    }

    private void invokeUntimed(Object adapter) {
        try {
            returned = invoke(adapter);
            thrown = null;
        } catch (Throwable e) {
            thrown = e;
        }
    }

    private void setTimes(long start, long end) {
        setOutcome(start, end, returned, thrown);
    }

    /** Returns whether later calls cannot change the object that this call returns. */
    boolean hasImmutableResult() {
        return isImmutable(method.getReturnType());
    }

    private static boolean isImmutable(Class<?> type) {
        if (type.isPrimitive() || type.isEnum() || type == String.class || type == BigInteger.class) {
            return true;
        }
        return type.isRecord()
                ? Stream.of(type.getRecordComponents()).allMatch(component -> isImmutable(component.getType()))
                : type.isSealed() && Stream.of(type.getPermittedSubclasses()).allMatch(TimedCall::isImmutable);
    }

    /** Replaces the arguments with equal new objects. */
    void decodeArguments() {
        arguments = methods.decodeArguments(call);
    }

    @Nullable
    Object invoke(Object adapter) throws Throwable {
        try {
            return method.invoke(adapter, arguments);
        } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
        }
    }

    /** Copies the result at once, since the code may go on to change an object that it returned. */
    void setOutcome(long start, long end, @Nullable Object object, @Nullable Throwable exception) {
        invokedAt = start;
        returned = object;
        thrown = exception;
        try {
            result = exception == null ? methods.encodeResult(call, object) : null;
        } catch (RuntimeException | AssertionError e) {
            thrown = e;
        }
        completedAt = end;
    }

    long getInvokedAt() {
        return invokedAt;
    }

    long getCompletedAt() {
        return completedAt;
    }

    public @Nullable Object getReturned() {
        return returned;
    }

    public @Nullable Throwable getThrown() {
        return thrown;
    }

    /** Returns the exception of this call, unless it is one that states an outcome. */
    @Nullable
    Throwable findUnexpectedException() {
        return thrown instanceof Refusal || thrown instanceof UnknownOutcome ? null : thrown;
    }

    Operation toOperation() {
        long end = completedAt;
        if (end == Operation.NEVER || (thrown != null && !(thrown instanceof Refusal))) {
            return new Operation(process, call, Operation.Outcome.UNKNOWN, invokedAt, Operation.NEVER);
        }
        return thrown != null
                ? new Operation(process, call, Operation.Outcome.REFUSED, invokedAt, end)
                : new Operation(process, call.withResult(result), Operation.Outcome.RETURNED, invokedAt, end);
    }

    @Override
    public String toString() {
        return call.toString();
    }
}
