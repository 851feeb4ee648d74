package dev.quintmbt.junit.internal.concurrent;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.linearizability.Operation;
import dev.quintmbt.core.linearizability.Verdict;
import dev.quintmbt.core.store.HistoryView;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.core.trace.TraceFormatter;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValuePrinter;
import dev.quintmbt.junit.internal.replay.FailureFormatter;
import dev.quintmbt.junit.internal.replay.StoredSpec;
import dev.quintmbt.junit.internal.replay.TestExceptions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Formats a rejected history as a message, with one column for each thread, and as a view for the report. */
final class HistoryFormatter {
    private static final int MAX_SHOWN_OPERATIONS = 12;
    private static final int MAX_LABEL_LENGTH = 44;

    private final StoredSpec spec;
    private final HistoryFailure failure;
    private final String processNoun;

    /** @param processNoun what precedes the name of a process in a heading, such as "process " */
    HistoryFormatter(StoredSpec spec, HistoryFailure failure, String processNoun) {
        this.spec = spec;
        this.failure = failure;
        this.processNoun = processNoun;
    }

    String formatHeadline() {
        return switch (failure) {
            case HistoryFailure.NotLinearizable(Verdict.Violation violation) ->
                "the history is not linearizable"
                        + (violation.partition() == null
                                ? ""
                                : " for " + ValuePrinter.printAbbreviated(violation.partition()))
                        + ": no order explains " + violation.unexplained().formatLabel() + " of " + processNoun
                        + violation.unexplained().process();
            case HistoryFailure.WrongState _ -> "no order of the calls ends in the state of the code";
            case HistoryFailure.Threw threw -> "the adapter's " + threw.method() + " threw";
            case HistoryFailure.Hung hung -> hung.headline();
        };
    }

    String formatDetails() {
        String columns = formatColumns(toView(""));
        return switch (failure) {
            case HistoryFailure.NotLinearizable(Verdict.Violation violation) ->
                columns + "\n\n" + formatLinearization(violation);
            case HistoryFailure.WrongState wrong ->
                Strings.indent(FailureFormatter.formatMismatches(wrong.mismatches())) + "\n\n" + columns;
            case HistoryFailure.Threw threw ->
                (Strings.indent(threw.thrown().toString()) + "\n\n" + columns).stripTrailing();
            case HistoryFailure.Hung hung -> hung.details();
        };
    }

    private String formatLinearization(Verdict.Violation violation) {
        Verdict.Linearization longest = violation.longest();
        int omittedCount = Math.max(0, longest.order().size() - MAX_SHOWN_OPERATIONS);
        StringBuilder text =
                new StringBuilder(longest.order().isEmpty() ? "No call can come first." : "The longest linearization:");
        text.append(omittedCount == 0 ? "" : "\n       ... " + Strings.formatCount(omittedCount, "earlier call"));
        for (int i = omittedCount; i < longest.order().size(); i++) {
            Operation operation = longest.order().get(i);
            text.append('\n')
                    .append(String.format(
                            Locale.ROOT,
                            "%5d. %s%s: %s",
                            i + 1,
                            processNoun,
                            operation.process(),
                            operation.formatLabel()));
        }
        Map<String, Value> state = spec.getReplayer().getConverter().computeVisibleState(longest.state());
        spec.getReplayer().getLabeler().getUnreadResultVariables().forEach(variable -> state.remove(variable.name()));
        Operation next = violation.unexplained();
        Value result = next.call().result();
        return text + "\nIn the state " + ValuePrinter.printAbbreviated(RecordValue.of(state)) + ", "
                + (next.outcome() == Operation.Outcome.REFUSED
                        ? "the spec allows " + next.call() + ", which the code refused"
                        : longest.allowsNextCall() && result != null
                                ? TraceFormatter.formatResultMismatch(next.call(), result, longest.allowedResults())
                                : "the spec does not allow " + next.call())
                + ".";
    }

    /** Shows the last operations, with those that overlap them and may have taken effect. */
    @SuppressWarnings("ReferenceEquality")
    HistoryView toView(String name) {
        Verdict.Violation violation =
                failure instanceof HistoryFailure.NotLinearizable(Verdict.Violation found) ? found : null;
        List<Operation> history = switch (failure) {
            case HistoryFailure.NotLinearizable notLinearizable ->
                notLinearizable.violation().prefix();
            case HistoryFailure.WrongState wrong -> wrong.history();
            case HistoryFailure.Threw threw -> threw.history();
            case HistoryFailure.Hung _ -> List.of();
        };
        Operation culprit = failure instanceof HistoryFailure.Threw threw
                ? threw.operation()
                : violation == null ? null : violation.unexplained();
        List<Operation> sorted = history.stream()
                .sorted(Comparator.comparingLong(Operation::invokedAt))
                .toList();
        List<Operation> shown =
                new ArrayList<>(sorted.subList(Math.max(0, sorted.size() - MAX_SHOWN_OPERATIONS), sorted.size()));
        if (culprit != null && !shown.contains(culprit)) {
            shown.addFirst(culprit);
        }
        // Calls that were not timed apart can be equal, so operations are compared by identity.
        Predicate<Operation> isCulprit = operation -> operation == culprit;
        List<Long> times = shown.stream()
                .flatMap(operation -> Stream.of(operation.invokedAt(), operation.completedAt()))
                .filter(time -> time != Operation.NEVER)
                .distinct()
                .sorted()
                .toList();
        List<Operation> order =
                violation == null ? List.of() : violation.longest().order();
        return new HistoryView(
                name,
                formatHeadline(),
                shown.stream()
                        .map(operation -> new HistoryView.Span(
                                processNoun + operation.process(),
                                violation == null && isCulprit.test(operation)
                                        ? operation.call() + " threw"
                                        : operation.formatLabel(),
                                times.indexOf(operation.invokedAt()),
                                times.indexOf(operation.completedAt()),
                                IntStream.range(0, order.size())
                                                .filter(i -> order.get(i) == operation)
                                                .findFirst()
                                                .orElse(-1)
                                        + 1,
                                isCulprit.test(operation)))
                        .toList(),
                sorted.size() - shown.size());
    }

    /** Writes a row for each invocation. A bar marks a call that is still running. */
    private static String formatColumns(HistoryView view) {
        Map<String, Integer> widths =
                new TreeMap<>(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
        view.operations()
                .forEach(span -> widths.merge(
                        span.process(),
                        Math.max(span.process().length(), formatCell(span).length()),
                        Math::max));
        List<String> rows = new ArrayList<>(List.of(formatRow(widths, process -> process)));
        if (view.omittedCount() > 0) {
            rows.add("... " + Strings.formatCount(view.omittedCount(), "earlier call"));
        }
        for (int i = 0; i < view.operations().size(); i++) {
            HistoryView.Span span = view.operations().get(i);
            List<HistoryView.Span> earlier = view.operations().subList(0, i);
            rows.add(formatRow(
                    widths,
                    process -> process.equals(span.process())
                            ? formatCell(span)
                            : earlier.stream()
                                            .anyMatch(other -> other.process().equals(process)
                                                    && (other.end() < 0 || other.end() >= span.start()))
                                    ? "|"
                                    : ""));
        }
        return view.operations().isEmpty() ? "" : Strings.indent(String.join("\n", rows));
    }

    private static String formatCell(HistoryView.Span span) {
        return Strings.abbreviate(Strings.toSingleLine(span.label()), MAX_LABEL_LENGTH)
                + (span.unexplained() ? "  <- fails" : "");
    }

    private static String formatRow(Map<String, Integer> widths, UnaryOperator<String> getCell) {
        StringBuilder row = new StringBuilder();
        widths.forEach((process, width) -> {
            String cell = getCell.apply(process);
            row.append(cell).repeat(' ', width + 3 - cell.length());
        });
        return row.toString().stripTrailing();
    }

    /** Saves the view for the report, and returns the exception for the failure. */
    AssertionError report(String id, String name, String message) {
        HistoryView view = toView(name);
        if (!view.operations().isEmpty()) {
            spec.writeFile(OutputLayout.FAILURES + "/" + id + OutputLayout.HISTORY_SUFFIX, Json.toCompactBytes(view));
        }
        return TestExceptions.createError(
                message, failure instanceof HistoryFailure.Threw threw ? threw.thrown() : null);
    }
}
