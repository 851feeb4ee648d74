package dev.quintmbt.junit;

import dev.quintmbt.core.io.Digest;
import dev.quintmbt.core.store.ReplayResult;
import dev.quintmbt.core.trace.BinaryTraceReader;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.junit.internal.replay.Failure;
import dev.quintmbt.junit.internal.replay.FailureReporter;
import dev.quintmbt.junit.internal.replay.HangWatchdog;
import dev.quintmbt.junit.internal.replay.TraceExecutor;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Replays one stored trace, driven by the calls of its generated test. The state is observed after each step.
 *
 * @param <A> the generated adapter type
 */
public final class Replay<A extends SpecAdapter<?, ?>> {
    private final SpecBinding<? extends A, ?, ?> binding;
    private final FailureReporter.TestContext test;
    private final HangWatchdog watchdog;
    private final TraceExecutor<?, ?, ?> executor;

    /** How many calls of the next step the test has made. The last of them executes the whole step. */
    private int callIndex;

    private boolean finished;

    Replay(
            SpecBinding<? extends A, ?, ?> binding,
            Class<?> testClass,
            String traceId,
            TraceExecutor.Factory executorFactory) {
        this.binding = binding;
        binding.getStoredSpec().requireUpToDate();
        byte[] traceBytes = binding.getStoredSpec().getBinaryTrace(traceId);
        List<Step> steps = BinaryTraceReader.decode(traceBytes).steps();
        String heading = "Spec " + binding.getStoredSpec().getName() + ", trace " + traceId + ": ";
        this.watchdog = new HangWatchdog(executorFactory, heading);
        this.test = new FailureReporter.TestContext(
                traceId, Digest.of(traceBytes), heading, testClass.getSimpleName(), watchdog);
        this.executor = watchdog.createExecutor(steps, TraceExecutor.Purpose.REPLAY);
    }

    /** Creates an adapter and calls its {@code init}. Returns a proxy that forwards the trace's calls to it, and compares
     * their results. The proxy's own results are placeholders.
     */
    public A start() {
        restart();
        return createProxy(Call.Kind.ACTION);
    }

    /** Returns a proxy for a forbidden call: the implementation must refuse it and leave its state unchanged. */
    public A forbidden() {
        return createProxy(Call.Kind.REFUSED);
    }

    private A createProxy(Call.Kind kind) {
        Class<? extends A> type = binding.getAdapterType();
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (method.getDeclaringClass() == Object.class) {
                        return method.invoke(this, arguments);
                    }
                    executeNextCall(kind, call -> matchesInvocation(call, method, arguments));
                    Class<?> resultType = method.getReturnType();
                    return resultType == long.class ? (Object) 0L : resultType == boolean.class ? (Object) false : null;
                }));
    }

    /** Replays an {@code init} step: closes the adapter and creates a new one. */
    public void restart() {
        executeNextCall(Call.Kind.INIT, call -> true);
    }

    /** Replays a step that calls no adapter method. The state is still compared. */
    public void stutter() {
        executeNextCall(Call.Kind.STUTTER, call -> true);
    }

    /** Replays a step that the code may have taken by itself. The state is still compared. */
    public void internal() {
        executeNextCall(Call.Kind.INTERNAL, call -> true);
    }

    /** Returns the argument at {@code index} of the next call, for values too large to inline in the test. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T> T argument(int index) {
        return (T) binding.getMethods().decodeArguments(peekNextCall())[index];
    }

    /** Replays the remaining steps of a trace that is too long to inline in the test. */
    public void rest() {
        while (!executor.isDone()) {
            executeNextCall(peekNextCall().kind(), call -> true);
        }
    }

    /** Closes the adapter and records the result. Does nothing if a failed call already did so. */
    public void finish() {
        if (finished) {
            return;
        }
        Failure failure = executor.close();
        if (failure != null) {
            reportFailure(failure);
        }
        finished = true;
        watchdog.close();
        // An adapter may rely on results alone. The goal report checks that its replays together compare something.
        Optional<String> error = executor.isDone()
                ? executor.explainVacuity()
                        .filter(_ -> !executor.lacksReturningCall())
                        .map(
                                reason -> "the replay " + reason + ", so it proves nothing."
                                        + " In observe, pass the code's values to the Check, at the latest when check.isLast().")
                : Optional.of("the test ended before the trace did.");
        if (error.isPresent()) {
            throw binding.getFailureReporter().reportError(test, executor.toComparisons(), error.get(), null);
        }
        writeResult(ReplayResult.Status.PASSED, "");
        ReplayResult.Adaptation adaptation = executor.toComparisons().adaptation();
        if (adaptation != null && adaptation.divergentStep() >= 0) {
            System.out.println(test.heading() + "after the code's choices, the spec might not allow step "
                    + adaptation.divergentStep() + ", so the replay went on with other calls.");
        }
    }

    private Call peekNextCall() {
        return executor.peekNextStep().calls().get(callIndex);
    }

    private boolean matchesInvocation(Call call, Method method, Object @Nullable [] arguments) {
        return binding.getMethods().getMethod(call).equals(method)
                && Arrays.equals(
                        binding.getMethods().decodeArguments(call), arguments == null ? new Object[0] : arguments);
    }

    private void executeNextCall(Call.Kind kind, Predicate<Call> matches) {
        if (finished || executor.isDone() || peekNextCall().kind() != kind || !matches.test(peekNextCall())) {
            throw recordTraceMismatch();
        }
        callIndex = (callIndex + 1) % executor.peekNextStep().calls().size();
        Failure failure = callIndex == 0 ? executor.executeNextStep() : null;
        if (failure != null) {
            reportFailure(failure);
        }
    }

    private IllegalStateException recordTraceMismatch() {
        String message = test.heading() + "the test does not match its stored trace. Run: mvn test-compile";
        IllegalStateException mismatch = new IllegalStateException(message);
        if (!finished) {
            finished = true;
            Failure closeFailure = executor.close();
            watchdog.close();
            if (closeFailure != null) {
                mismatch.addSuppressed(closeFailure.thrown());
            }
            writeResult(ReplayResult.Status.FAILED, message);
        }
        return mismatch;
    }

    private void reportFailure(Failure failure) {
        finished = true;
        try (watchdog) {
            binding.getFailureReporter().throwFailure(test, executor, failure, null);
        }
    }

    private void writeResult(ReplayResult.Status status, String message) {
        binding.getFailureReporter().writeResult(test, executor.toComparisons(), status, message, null);
    }
}
