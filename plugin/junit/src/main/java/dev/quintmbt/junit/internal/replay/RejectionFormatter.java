package dev.quintmbt.junit.internal.replay;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.conformance.CallBlocker;
import dev.quintmbt.core.conformance.Rejection;
import dev.quintmbt.core.source.SourceMap;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.TraceFormatter;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueDiff;
import java.util.List;

/** Formats the reason why a spec does not allow a recorded entry. */
public final class RejectionFormatter {
    private static final int MAX_DIFFERENCES = 10;

    private RejectionFormatter() {}

    public static String formatRejection(Rejection rejection, SourceMap sourceMap) {
        String reason = switch (rejection.reason()) {
            case Rejection.WrongResult(Call call, List<Value> allowedResults) ->
                TraceFormatter.formatResultMismatch(call, requireNonNull(call.result()), allowedResults) + ".";
            case Rejection.DisabledCall(CallBlocker blocker) ->
                "the spec does not allow this call.\n" + blocker.formatMessage(sourceMap);
            case Rejection.UnfinishedStep(Call expectedCall) ->
                "the spec does not allow this call.\nThe next call of the current step is " + expectedCall + ".";
            case Rejection.WrongState(List<ValueDiff> differences, int candidateCount) ->
                "the spec does not allow this state."
                        + (candidateCount > 1 ? " The nearest of " + candidateCount + " that it does:" : "") + "\n"
                        + Strings.indent(
                                TraceFormatter.formatDifferences(differences, "spec", "code", MAX_DIFFERENCES));
        };
        return rejection.isCertain()
                ? reason
                : reason + "\nA nondeterministic choice has too many values to enumerate, so the spec may still allow"
                        + " this entry. Record the chosen value.";
    }
}
