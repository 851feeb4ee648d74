package dev.quintmbt.junit.internal.concurrent;

import dev.quintmbt.core.Shell;
import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.conformance.Conformance;
import dev.quintmbt.core.conformance.StateSet;
import dev.quintmbt.core.conformance.TransitionMatcher;
import dev.quintmbt.core.conformance.TransitionPattern;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.io.Digest;
import dev.quintmbt.core.linearizability.HistoryReader;
import dev.quintmbt.core.linearizability.LinearizabilityChecker;
import dev.quintmbt.core.linearizability.Operation;
import dev.quintmbt.core.linearizability.TransitionTable;
import dev.quintmbt.core.linearizability.Verdict;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.junit.internal.replay.StoredSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Verifies recorded histories of one spec, and turns the verdicts into exceptions. */
public final class HistoryVerifier {
    private static final String LIMIT_PROPERTY = "quint.historyLimit";

    private final StoredSpec spec;
    private final TransitionMatcher matcher;
    private final long maxNodes = Long.getLong(LIMIT_PROPERTY, 2_000_000);

    public HistoryVerifier(StoredSpec spec, boolean allowsAnyArguments) {
        this.spec = spec;
        this.matcher = spec.getMatcher(allowsAnyArguments);
    }

    /** Verifies the history in {@code file}, from any initial state of the spec. */
    public void verifyFile(Path file, @Nullable String partitionParameter) throws IOException {
        List<Operation> history;
        try (InputStream bytes = Files.newInputStream(file)) {
            history = HistoryReader.read(file.toString(), bytes, spec.getReplayer());
        } catch (SpecException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        requireCompletedCall(history, file + " has no call that returned");
        HistoryFailure failure = toFailure(
                checkSafely(() -> createChecker(findInitialStates()).checkHistory(history, partitionParameter)));
        if (failure instanceof HistoryFailure.NotLinearizable(Verdict.Violation violation)) {
            throw reportFailure(failure, file + ":" + violation.unexplained().completedAt(), "process ");
        }
    }

    /**
     * Verifies {@code history} from {@code initialState}, and then the state of the adapter of {@code observer}.
     *
     * @param partitionParameter if not null, the state is not compared, since each partition has only a part of it
     */
    public void verifyRecorded(
            RecordedHistory history,
            Value[] initialState,
            @Nullable String partitionParameter,
            FinalObserver<?, ?, ?> observer) {
        List<Operation> operations = history.operations();
        HistoryFailure failure = history.exception();
        if (failure == null) {
            requireCompletedCall(operations, "No call of the history returned");
            LinearizabilityChecker checker = createChecker(StateSet.of(initialState));
            Verdict verdict = checkSafely(() -> partitionParameter == null
                    ? checker.findEndStates(operations, new TransitionTable(matcher))
                    : checker.checkHistory(operations, partitionParameter));
            failure = toFailure(verdict);
            if (partitionParameter == null && verdict instanceof Verdict.Linearizable(List<Value[]> endStates)) {
                failure = observer.compareState(toVisibleStates(endStates), () -> operations);
            }
        }
        if (failure != null) {
            throw reportFailure(failure, "recorded history", "");
        }
    }

    public StateSet findInitialStates() {
        return Conformance.forRecording(matcher).findInitialStates(TransitionPattern.WILDCARD, _ -> true);
    }

    LinearizabilityChecker createChecker(StateSet initialStates) {
        return new LinearizabilityChecker(matcher, initialStates, maxNodes);
    }

    /** Gives an error of the spec its location. Neither it nor a misuse is a verdict, so neither is an assertion error. */
    Verdict checkSafely(Supplier<Verdict> check) {
        try {
            return check.get();
        } catch (EvaluationException e) {
            throw new IllegalStateException(
                    "Spec " + spec.getName() + " fails to evaluate a call of the history.\n"
                            + e.formatMessage(spec.getReplayer().getModel().sourceMap()),
                    e);
        } catch (SpecException | Conformance.LimitExceededException e) {
            throw new IllegalStateException("Spec " + spec.getName() + ": " + e.getMessage(), e);
        }
    }

    /**
     * Returns null for a linearizable history.
     *
     * @throws IllegalStateException if {@code verdict} is undecided
     */
    @Nullable
    HistoryFailure toFailure(Verdict verdict) {
        return switch (verdict) {
            case Verdict.Linearizable _ -> null;
            case Verdict.Violation violation -> new HistoryFailure.NotLinearizable(violation);
            case Verdict.Undecided(Verdict.Limit limit) ->
                throw new IllegalStateException(
                        "Spec " + spec.getName() + ": the history is undecided, since " + explainLimit(limit));
        };
    }

    private String explainLimit(Verdict.Limit limit) {
        return switch (limit) {
            case CONFIGURATIONS ->
                "the search reached its limit of " + Strings.formatCount(maxNodes, "configuration")
                        + ". Use partitionBy, record fewer overlapping calls, or raise the limit with "
                        + Shell.formatProperty(LIMIT_PROPERTY, 10 * maxNodes) + ".";
            case ENUMERATION ->
                "a nondeterministic choice of the spec has too many values to enumerate. Record it as an argument, or use a smaller set.";
            case STATE_SET -> "the spec reaches too many states without a call. Bound its internal actions.";
        };
    }

    private static void requireCompletedCall(List<Operation> history, String message) {
        if (history.stream().noneMatch(Operation::isCompleted)) {
            throw new IllegalArgumentException(message + ", so there is nothing to verify.");
        }
    }

    private AssertionError reportFailure(HistoryFailure failure, String name, String processNoun) {
        HistoryFormatter formatter = new HistoryFormatter(spec, failure, processNoun);
        String message = "Spec " + spec.getName() + ", " + name + ": " + formatter.formatHeadline() + "\n\n"
                + formatter.formatDetails();
        return formatter.report("history-" + Digest.computeShortDigest(message), name, message);
    }

    List<Map<String, Value>> toVisibleStates(List<Value[]> states) {
        return states.stream()
                .map(spec.getReplayer().getConverter()::computeVisibleState)
                .toList();
    }
}
