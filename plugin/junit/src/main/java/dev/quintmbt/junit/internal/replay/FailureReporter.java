package dev.quintmbt.junit.internal.replay;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.store.ReplayResult;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.opentest4j.TestAbortedException;

/**
 * Stores the results of one spec's tests, and creates the exceptions of those that fail. Of similar failures, only the
 * first is shrunk and thrown in full.
 */
public final class FailureReporter {
    private final StoredSpec storedSpec;
    private final List<KnownFailure> knownFailures = new ArrayList<>();

    /** The test that first reported each error that is no {@link Failure}, by its text. */
    private final Map<String, String> testNamesByError = new ConcurrentHashMap<>();

    /** @param shrunkTraceId empty if the failure was not shrunk */
    private record KnownFailure(Failure failure, String testName, int stepCount, String shrunkTraceId) {}

    /**
     * @param resultId the id under which the test stores its result
     * @param checksum that of the test's stored trace; empty if it generated the trace
     * @param heading the start of the message, which names the spec and the trace
     */
    public record TestContext(
            String resultId, String checksum, String heading, String testName, TraceExecutor.Factory executorFactory) {}

    /**
     * @param savedTraceId the id of the trace in the failures directory, or empty
     * @param firstTestName the test that first failed in this way
     */
    private record Explanation(
            String message, Failure failure, String savedTraceId, boolean ownsSavedTrace, String firstTestName) {}

    public FailureReporter(StoredSpec storedSpec) {
        this.storedSpec = storedSpec;
    }

    /** Closes {@code executor}, stores the test's result, and throws the exception for {@code failure}. */
    public void throwFailure(
            TestContext test,
            TraceExecutor<?, ?, ?> executor,
            Failure failure,
            ReplayResult.@Nullable Exploration exploration) {
        Failure closeFailure = executor.close();
        if (failure.thrown() instanceof TestAbortedException aborted) {
            writeResult(
                    test,
                    executor.toComparisons(),
                    ReplayResult.Status.ABORTED,
                    String.valueOf(aborted.getMessage()),
                    exploration);
            throw aborted;
        }
        Explanation explanation = explainFailure(test, executor, failure);
        storedSpec.writeResult(
                test.resultId(),
                new ReplayResult(
                        executor.toComparisons(),
                        ReplayResult.Status.FAILED,
                        test.checksum(),
                        storedSpec.getInputsDigest(),
                        Strings.escapeControlCharacters(explanation.message()),
                        failure.stepIndex(),
                        failure.toStoredMismatches(),
                        explanation.savedTraceId(),
                        explanation.ownsSavedTrace(),
                        explanation.ownsSavedTrace() ? explanation.failure().toStoredMismatches() : List.of(),
                        exploration,
                        failure.toStoredCause(explanation.firstTestName())));
        Throwable thrown = selectException(
                test,
                explanation.firstTestName(),
                TestExceptions.createException(explanation.message(), explanation.failure()),
                test.heading() + FailureFormatter.formatLine(failure, executor.getExecutedSteps()));
        if (closeFailure != null) {
            thrown.addSuppressed(AdapterExceptions.sanitize(requireNonNull(closeFailure.thrown())));
        }
        if (thrown instanceof Error error) {
            throw error;
        }
        throw (RuntimeException) thrown;
    }

    /** Stores the result of a test that fails for {@code reason} and at no particular step. Returns its exception. */
    public AssertionError reportError(
            TestContext test,
            ReplayResult.Comparisons comparisons,
            String reason,
            ReplayResult.@Nullable Exploration exploration) {
        String line = test.heading() + reason;
        String message = line + "\n\n" + storedSpec.getDescriptor().formatRerunHint(test.testName());
        String firstTestName = testNamesByError.computeIfAbsent(reason, _ -> test.testName());
        storedSpec.writeResult(
                test.resultId(),
                createResult(test, comparisons, ReplayResult.Status.FAILED, message, exploration)
                        .withCause(new ReplayResult.Cause(ReplayResult.Cause.Kind.ERROR, "", "", firstTestName)));
        return (AssertionError) selectException(test, firstTestName, TestExceptions.createError(message, null), line);
    }

    /** Stores a result that has no failing step. */
    public void writeResult(
            TestContext test,
            ReplayResult.Comparisons comparisons,
            ReplayResult.Status status,
            String message,
            ReplayResult.@Nullable Exploration exploration) {
        storedSpec.writeResult(test.resultId(), createResult(test, comparisons, status, message, exploration));
    }

    private ReplayResult createResult(
            TestContext test,
            ReplayResult.Comparisons comparisons,
            ReplayResult.Status status,
            String message,
            ReplayResult.@Nullable Exploration exploration) {
        return new ReplayResult(
                comparisons,
                status,
                test.checksum(),
                storedSpec.getInputsDigest(),
                message,
                -1,
                List.of(),
                "",
                false,
                List.of(),
                exploration,
                null);
    }

    /** Returns {@code full}, or only {@code line} if the build or another test prints the failure in full. */
    private static Throwable selectException(TestContext test, String firstTestName, Throwable full, String line) {
        if (TestJvm.hasBriefFailures()) {
            return TestExceptions.abbreviate(full, line);
        }
        return firstTestName.equals(test.testName())
                ? full
                : TestExceptions.abbreviate(
                        full, line.replaceFirst("\\.?$", ". ") + "It fails as " + firstTestName + " does.");
    }

    /** Synchronized so that parallel tests do not shrink the same failure twice. */
    private synchronized Explanation explainFailure(
            TestContext test, TraceExecutor<?, ?, ?> executor, Failure failure) {
        List<KnownFailure> similarFailures = knownFailures.stream()
                .filter(known -> known.failure().isSimilarTo(failure))
                .toList();
        for (KnownFailure known : similarFailures) {
            if (!known.shrunkTraceId().isEmpty()) {
                return explainRepetition(test, executor, failure, known);
            }
        }
        return switch (shrinkFailure(test, executor, failure)) {
            case FailureShrinker.Shrunk shrunk -> explainShrunk(test, failure, shrunk);
            case FailureShrinker.Unshrunk(String reason) -> {
                if (similarFailures.isEmpty()) {
                    knownFailures.add(new KnownFailure(failure, test.testName(), failure.stepIndex(), ""));
                }
                String firstTestName = similarFailures.isEmpty()
                        ? test.testName()
                        : similarFailures.getFirst().testName();
                yield explainUnshrunk(test, executor, failure, reason, firstTestName);
            }
        };
    }

    private FailureShrinker.Outcome shrinkFailure(TestContext test, TraceExecutor<?, ?, ?> executor, Failure failure) {
        if (failure.exceedsStateLimit()) {
            return new FailureShrinker.Unshrunk("Not shrunk, since the code has not differed from the spec.");
        }
        return failure.isShrinkable()
                ? new FailureShrinker(test.executorFactory(), executor, failure).shrinkTrace(storedSpec)
                : new FailureShrinker.Unshrunk(
                        "Not shrunk, since repeating the replay is unsafe after a timeout, an interrupt or an OutOfMemoryError.");
    }

    private Explanation explainRepetition(
            TestContext test, TraceExecutor<?, ?, ?> executor, Failure failure, KnownFailure known) {
        String message = test.heading() + FailureFormatter.formatBrief(failure, executor.getExecutedSteps())
                + "\nIt fails as " + known.testName() + " does, whose message has a trace of "
                + Strings.formatCount(known.stepCount(), "step") + ".\n"
                + storedSpec.formatRerunAdvice(test.testName());
        return new Explanation(message, failure, known.shrunkTraceId(), false, known.testName());
    }

    private Explanation explainShrunk(TestContext test, Failure failure, FailureShrinker.Shrunk shrunk) {
        String id = failure.computeId();
        knownFailures.add(
                new KnownFailure(failure, test.testName(), shrunk.steps().size() - 1, id));
        String message = test.heading() + FailureFormatter.formatFull(shrunk.failure(), shrunk.steps()) + "\n\n"
                + FailureHints.formatHints(shrunk.executor(), shrunk.steps(), storedSpec)
                + shrunk.note()
                + shrunk.quintRun()
                        .map(run -> " As a test for the spec:\n\n" + run + "\n")
                        .orElse("")
                + saveTrace(id, shrunk.failure(), shrunk.steps())
                + storedSpec.formatRerunAdvice(test.testName());
        return new Explanation(message, shrunk.failure(), id, true, test.testName());
    }

    private Explanation explainUnshrunk(
            TestContext test, TraceExecutor<?, ?, ?> executor, Failure failure, String reason, String firstTestName) {
        List<Step> steps = executor.getExecutedSteps();
        // A generated trace exists nowhere else.
        String id = test.checksum().isEmpty() ? test.resultId() + "-" + failure.computeId() : "";
        String message = test.heading() + FailureFormatter.formatFull(failure, steps) + "\n\n"
                + (failure.isShrinkable() && executor.isAdaptive()
                        ? FailureHints.formatHints(executor, steps, storedSpec)
                        : "")
                + reason
                + (id.isEmpty() ? "\n" : saveTrace(id, failure, FailureShrinker.listInputs(executor)))
                + storedSpec.formatRerunAdvice(test.testName());
        return new Explanation(message, failure, id, !id.isEmpty(), firstTestName);
    }

    private String saveTrace(String id, Failure failure, List<Step> steps) {
        return storedSpec.saveFailure(id, Trace.of(steps), FailureFormatter.formatHeadline(failure, steps));
    }
}
