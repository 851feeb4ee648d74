package dev.quintmbt.junit.internal.replay;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.conformance.Conformance;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.TraceFormatter;
import dev.quintmbt.core.value.ValuePrinter;
import dev.quintmbt.junit.Observation;
import dev.quintmbt.junit.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Formats replay failures as messages. */
public final class FailureFormatter {
    private static final int MAX_DIFFERENCES = 20;
    private static final int MAX_INLINE_DETAIL_LENGTH = 160;

    private FailureFormatter() {}

    /** Returns the headline and details of {@code failure}, followed by the calls of {@code steps}. */
    static String formatFull(Failure failure, List<Step> steps) {
        return formatHeadline(failure, steps) + (failure.wrongCall() != null ? "" : "\n\n" + formatDetail(failure))
                + (failure.thrown() == null || failure.isThrownByLibrary()
                        ? ""
                        : AdapterExceptions.formatFrames(failure.thrown()).replace("\n", "\n  "))
                + "\n\nCalls:\n" + TraceFormatter.formatCalls(showActualResult(failure, steps)) + "   <- fails";
    }

    /** Returns the headline of {@code failure} with the first of its details. */
    static String formatLine(Failure failure, List<Step> steps) {
        String detail = failure.wrongCall() != null
                ? ""
                : formatDetail(failure).strip().lines().findFirst().orElse("");
        return formatHeadline(failure, steps)
                + (detail.isEmpty() ? "" : ": " + Strings.abbreviate(detail, MAX_INLINE_DETAIL_LENGTH));
    }

    /** Returns a short message, for a failure that another test reports in full. */
    static String formatBrief(Failure failure, List<Step> steps) {
        return formatHeadline(failure, steps) + (failure.wrongCall() != null ? "" : "\n" + formatDetail(failure))
                + "\nCalls: "
                + Strings.abbreviate(
                        showActualResult(failure, steps).stream()
                                .map(Step::formatLabel)
                                .collect(joining(", ")),
                        1000);
    }

    /** The last step has the spec's result, but a list of calls shows what the code returned. */
    private static List<Step> showActualResult(Failure failure, List<Step> steps) {
        Call wrongCall = failure.wrongCall();
        if (wrongCall == null) {
            return steps;
        }
        List<Call> calls = steps.getLast().calls().stream()
                .map(call -> call.withResult(null).equals(wrongCall.withResult(null))
                        ? call.withResult(failure.mismatches().getFirst().actual())
                        : call)
                .toList();
        return Stream.concat(steps.stream().limit(steps.size() - 1), Stream.of(new Step(calls, List.of(), Map.of())))
                .toList();
    }

    /** @param steps the trace up to and including the failing step */
    static String formatHeadline(Failure failure, List<Step> steps) {
        String step = "step " + (steps.size() - 1) + ", ";
        String location = step + steps.getLast().formatLabel();
        Throwable thrown = failure.thrown();
        if (failure.wrongCall() != null) {
            Observation.Mismatch mismatch = failure.mismatches().getFirst();
            return "at " + step
                    + TraceFormatter.formatResultMismatch(failure.wrongCall(), mismatch.actual(), mismatch.allowed());
        } else if (failure.exceedsStateLimit()) {
            return "the replay is undecided after " + location;
        } else if (thrown instanceof Failure.MissingRefusalError) {
            return "the code accepted a call that the spec forbids, at " + location;
        } else if (thrown instanceof Refusal) {
            return "the code refused a call that the spec allows, at " + location;
        }
        return thrown == null
                ? "the code differs from the spec after " + location
                : "the adapter's " + failure.methodName()
                        + (thrown instanceof TimeoutExecutor.StepTimeoutException ? " hung at " : " threw at ")
                        + location;
    }

    private static String formatDetail(Failure failure) {
        Throwable thrown = failure.thrown();
        if (thrown instanceof Conformance.LimitExceededException) {
            return "  With the choices of the code, " + thrown.getMessage()
                    + "\n  Compare more of the state in observe, or let the calls return more.";
        }
        boolean isFrameworkException = thrown instanceof Failure.MissingRefusalError
                || thrown instanceof Refusal
                || thrown instanceof TimeoutExecutor.StepTimeoutException;
        return Strings.indent(
                thrown == null
                        ? formatDifferences(failure)
                        : isFrameworkException ? String.valueOf(thrown.getMessage()) : thrown.toString());
    }

    private static String formatDifferences(Failure failure) {
        return formatMismatches(failure.mismatches())
                + (failure.settleTime().isZero()
                        ? ""
                        : "\n(still so after the settle time of "
                                + failure.settleTime().toMillis() + " ms)");
    }

    public static String formatMismatches(List<Observation.Mismatch> mismatches) {
        List<String> lines = new ArrayList<>();
        for (Observation.Mismatch mismatch : mismatches) {
            if (mismatch.allowed().size() == 1) {
                mismatch.computeDifferences().forEach(difference -> lines.add(difference.describe("spec", "code")));
            } else {
                lines.add(mismatch.label() + ": code " + ValuePrinter.printAbbreviated(mismatch.actual())
                        + ", but the spec allows only:");
                mismatch.allowed().forEach(value -> lines.add("  " + ValuePrinter.printAbbreviated(value)));
            }
        }
        return String.join("\n", TraceFormatter.truncateLines(lines, MAX_DIFFERENCES));
    }
}
