package dev.quintmbt.core.conformance;

import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueDiff;
import java.util.List;

/**
 * Why a spec does not allow a recorded entry.
 *
 * @param isCertain false if a choice had too many values to enumerate, so that the spec may still allow the entry
 */
public record Rejection(Reason reason, boolean isCertain) {
    public sealed interface Reason {}

    /** The spec allows {@code call}, but only with one of {@code allowedResults}. */
    public record WrongResult(Call call, List<Value> allowedResults) implements Reason {}

    public record DisabledCall(CallBlocker blocker) implements Reason {}

    /** A step with several calls is in progress, and {@code expectedCall} is its next one. */
    public record UnfinishedStep(Call expectedCall) implements Reason {}

    /** @param differences those from the nearest of the {@code candidateCount} states that the spec allows */
    public record WrongState(List<ValueDiff> differences, int candidateCount) implements Reason {}
}
