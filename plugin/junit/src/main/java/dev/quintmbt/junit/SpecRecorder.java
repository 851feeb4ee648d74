package dev.quintmbt.junit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.conformance.Conformance;
import dev.quintmbt.core.conformance.TraceValidator;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.source.SourceMap;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.ItfValueParser;
import dev.quintmbt.core.trace.LogEntry;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValuePrinter;
import dev.quintmbt.junit.internal.concurrent.HistoryVerifier;
import dev.quintmbt.junit.internal.convert.ValueEncoder;
import dev.quintmbt.junit.internal.replay.RejectionFormatter;
import dev.quintmbt.junit.internal.replay.TestExceptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;

/**
 * The base class of every generated {@code Recorder}, which adds one method for each action and variable. It records
 * the implementation's calls and states, which {@link #verify} validates against the spec. Thread-safe.
 *
 * @param <R> the generated subclass
 */
public abstract class SpecRecorder<R extends SpecRecorder<R>> {
    private static final int MAX_CONTEXT_ENTRIES = 10;

    private final SpecBinding<?, ?, ?> binding;
    private final List<Entry> entries = new ArrayList<>();
    private volatile boolean allowsAnyArguments;
    private volatile @Nullable String partitionParameter;

    private record Entry(@Nullable Call call, Map<String, Value> observedState) {
        @Override
        public String toString() {
            return (call == null ? "" : call.formatWithResult() + " ")
                    + (observedState.isEmpty() ? "" : ValuePrinter.printAbbreviated(RecordValue.of(observedState)));
        }
    }

    protected SpecRecorder(SpecBinding<?, ?, ?> binding) {
        this.binding = binding;
    }

    /** Records a restart of the system. */
    public final R restart() {
        return addEntry(Call.init("init"));
    }

    /**
     * Accepts arguments outside the constant sets that the spec's step picks from, such as real ids. Guards still
     * apply.
     */
    public final R allowAnyArguments() {
        allowsAnyArguments = true;
        return self();
    }

    /** Makes {@link #verifyHistory} check the calls for each value of {@code parameter} apart, as for a store's keys. */
    public final R partitionBy(String parameter) {
        partitionParameter = parameter;
        return self();
    }

    /**
     * Checks that the concurrent history in the file {@code history} is linearizable.
     *
     * @throws AssertionError if it is not
     * @throws IllegalStateException if a limit leaves that undecided
     * @throws IllegalArgumentException if the file is malformed
     */
    public final void verifyHistory(Path history) throws IOException {
        new HistoryVerifier(binding.getStoredSpec(), allowsAnyArguments).verifyFile(history, partitionParameter);
    }

    /**
     * Validates the recorded entries against the spec.
     *
     * @throws AssertionError naming the first entry that the spec does not allow, and the guard or value that prevents
     *     it
     */
    public final synchronized void verify() {
        Verification verification = new Verification();
        entries.forEach(entry -> verification.validateEntry(entry, "entry " + (verification.entryCount + 1)));
        verification.requireNonEmpty("Nothing was recorded");
    }

    /**
     * Validates the file {@code log} instead of the recorded entries. Each line is a JSON object with {@code action}
     * and {@code args}, {@code state}, or all three.
     *
     * @throws AssertionError as {@link #verify()} does, or if {@code log} is malformed
     */
    public final void verify(Path log) throws IOException {
        Verification verification = new Verification();
        try (InputStream bytes = Files.newInputStream(log)) {
            ItfValueParser.readAll(log.toString(), bytes, input -> {
                String location = log + ":" + input.getLineNumber();
                LogEntry entry = LogEntry.read(input);
                Call call;
                try {
                    call = verification.validator.resolveCall(entry);
                } catch (SpecException e) {
                    throw new SpecException(location + ": " + e.getMessage(), e);
                }
                verification.validateEntry(new Entry(call, entry.state()), location);
                return verification;
            });
        } catch (SpecException e) {
            throw new AssertionFailedError(e.getMessage());
        }
        verification.requireNonEmpty(log + " has no entry");
    }

    /** For generated code: records a call. An empty {@code Optional} leaves its argument unconstrained. */
    protected final R called(String action, Object... arguments) {
        return addEntry(binding.getMethods().encodeCall(action, arguments));
    }

    /** For generated code: records a call with its {@code result}. */
    protected final R returned(Object result, String action, Object... arguments) {
        return addEntry(
                binding.getMethods().encodeCall(action, arguments).withResult(new ValueEncoder().encode(result)));
    }

    /** For generated code: records the {@code value} of {@code variable} after the last call. */
    protected final synchronized R saw(String variable, Object value) {
        if (entries.isEmpty() || entries.getLast().observedState().containsKey(variable)) {
            addEntry(null);
        }
        entries.getLast().observedState().put(variable, new ValueEncoder().encode(value));
        return self();
    }

    private synchronized R addEntry(@Nullable Call call) {
        entries.add(new Entry(call, new TreeMap<>()));
        return self();
    }

    @SuppressWarnings("unchecked")
    private R self() {
        return (R) this;
    }

    private final class Verification {
        final TransitionReplayer replayer = binding.getStoredSpec().getReplayer();
        final TraceValidator validator =
                new TraceValidator(binding.getStoredSpec().getMatcher(allowsAnyArguments));
        final Deque<Entry> recentEntries = new ArrayDeque<>();
        int entryCount;

        void validateEntry(Entry entry, String location) {
            Optional<String> reason = explainRejection(entry);
            if (reason.isPresent()) {
                String context = recentEntries.isEmpty()
                        ? ""
                        : "\n\nThe entries before it:\n"
                                + Strings.indent(recentEntries.stream()
                                        .map(Entry::toString)
                                        .collect(joining("\n")));
                throw TestExceptions.createError(
                        "Spec " + binding.getStoredSpec().getName() + ", " + location + ", "
                                + entry.toString().strip() + ": " + reason.get()
                                + validator.getFoldDetector().explainFailure() + context,
                        null);
            }
            recentEntries.add(entry);
            if (++entryCount > MAX_CONTEXT_ENTRIES) {
                recentEntries.remove();
            }
        }

        private Optional<String> explainRejection(Entry entry) {
            SourceMap sourceMap = replayer.getModel().sourceMap();
            try {
                return validator
                        .validateEntry(entry.call(), entry.observedState())
                        .map(rejection -> RejectionFormatter.formatRejection(rejection, sourceMap));
            } catch (Conformance.LimitExceededException e) {
                return Optional.of(e.getMessage() + " Record more of the state, or more arguments.");
            } catch (EvaluationException e) {
                return Optional.of(e.formatMessage(sourceMap));
            } catch (SpecException e) {
                return Optional.of(requireNonNull(e.getMessage()));
            }
        }

        void requireNonEmpty(String emptyMessage) {
            if (entryCount == 0) {
                throw new AssertionFailedError(emptyMessage + ", so there is nothing to verify.");
            }
        }
    }
}
