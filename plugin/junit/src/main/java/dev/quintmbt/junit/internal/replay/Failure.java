package dev.quintmbt.junit.internal.replay;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.conformance.Conformance;
import dev.quintmbt.core.store.ReplayResult;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.TraceFormatter;
import dev.quintmbt.core.value.ValuePrinter;
import dev.quintmbt.junit.Observation;
import dev.quintmbt.junit.Refusal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A state mismatch or an exception during a replay.
 *
 * @param stepIndex the index of the failing step in the trace
 * @param methodName the adapter method that threw, or after which the state differed
 * @param wrongCall the call whose result is the only mismatch; null if the state differed
 * @param thrown null for a mismatch
 * @param settleTime how long the observation was retried
 */
public record Failure(
        int stepIndex,
        String methodName,
        List<Observation.Mismatch> mismatches,
        @Nullable Call wrongCall,
        @Nullable Throwable thrown,
        Duration settleTime) {

    static Failure thrown(int stepIndex, String methodName, Throwable thrown) {
        return new Failure(stepIndex, methodName, List.of(), null, thrown, Duration.ZERO);
    }

    static Failure wrongResult(int stepIndex, Call call, Observation.Mismatch mismatch) {
        return new Failure(stepIndex, call.action(), List.of(mismatch), call, null, Duration.ZERO);
    }

    static Failure wrongState(
            int stepIndex, String methodName, List<Observation.Mismatch> mismatches, Duration settleTime) {
        return new Failure(stepIndex, methodName, mismatches, null, null, settleTime);
    }

    /** Returns whether the replay could not go on, since too many states fit what the adapter showed. */
    boolean exceedsStateLimit() {
        return thrown instanceof Conformance.LimitExceededException;
    }

    /** Returns whether the exception comes from the replay, so that its stack trace says nothing about the code. */
    boolean isThrownByLibrary() {
        return exceedsStateLimit() || thrown instanceof MissingRefusalError;
    }

    /** The adapter did not throw {@link Refusal} for a forbidden call. */
    static final class MissingRefusalError extends AssertionError {
        MissingRefusalError() {
            super("If the code did refuse, make the adapter throw a Refusal.");
        }
    }

    /** Returns the names of the variables and projections that differed. */
    Set<String> getLabels() {
        return mismatches.stream().map(Observation.Mismatch::label).collect(Collectors.toCollection(TreeSet::new));
    }

    /** Returns whether {@code other} has the same method, and the same exception class or a common mismatch label. */
    boolean isSimilarTo(Failure other) {
        if (!methodName.equals(other.methodName)) {
            return false;
        }
        return (thrown == null || other.thrown == null)
                ? !Collections.disjoint(getLabels(), other.getLabels())
                : thrown.getClass() == other.thrown.getClass();
    }

    /** Returns an id for this kind of failure that is safe as a file name. */
    String computeId() {
        String cause = thrown == null
                ? getLabels().iterator().next()
                : thrown.getClass().getSimpleName();
        return Strings.abbreviate((methodName + "-" + cause).replaceAll("[^A-Za-z0-9_]+", "-"), 60)
                .replace("...", "");
    }

    /** Returns false after memory exhaustion, an interrupt or a timeout, which make repeated replays unsafe. */
    boolean isShrinkable() {
        return !(thrown instanceof OutOfMemoryError
                        || thrown instanceof InterruptedException
                        || thrown instanceof TimeoutExecutor.StepTimeoutException)
                && !Thread.currentThread().isInterrupted();
    }

    public List<ReplayResult.Mismatch> toStoredMismatches() {
        return mismatches.stream()
                .map(mismatch -> new ReplayResult.Mismatch(
                        mismatch.label(),
                        TraceFormatter.formatAlternatives(mismatch.allowed()),
                        ValuePrinter.printAbbreviated(mismatch.actual())))
                .toList();
    }

    /** @param firstTest the test that first failed in this way */
    ReplayResult.Cause toStoredCause(String firstTest) {
        ReplayResult.Cause.Kind kind = switch (thrown) {
            case null -> wrongCall == null ? ReplayResult.Cause.Kind.WRONG_STATE : ReplayResult.Cause.Kind.WRONG_RESULT;
            case Conformance.LimitExceededException _ -> ReplayResult.Cause.Kind.UNDECIDED;
            case MissingRefusalError _ -> ReplayResult.Cause.Kind.MISSING_REFUSAL;
            case Refusal _ -> ReplayResult.Cause.Kind.UNEXPECTED_REFUSAL;
            case TimeoutExecutor.StepTimeoutException _ -> ReplayResult.Cause.Kind.TIMEOUT;
            default -> ReplayResult.Cause.Kind.EXCEPTION;
        };
        boolean isThrownByAdapter =
                kind == ReplayResult.Cause.Kind.EXCEPTION || kind == ReplayResult.Cause.Kind.UNEXPECTED_REFUSAL;
        String exception = isThrownByAdapter ? Strings.escapeControlCharacters(String.valueOf(thrown)) : "";
        return new ReplayResult.Cause(kind, methodName, exception, firstTest);
    }
}
