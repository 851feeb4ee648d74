package dev.quintmbt.core.transition;

import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.source.SourceRange;
import org.jspecify.annotations.Nullable;

/** The reason why a trace fails a check. */
public sealed interface CheckFailure {
    /** The last state of the trace violates {@code invariant}. */
    record InvariantViolation(String invariant) implements CheckFailure {}

    /** Evaluation failed in the last state of the trace, or in a step from it. */
    record EvaluationError(String explanation, @Nullable SourceRange location, boolean exceedsLimit)
            implements CheckFailure {
        public static EvaluationError of(EvaluationException error, Model model) {
            return new EvaluationError(
                    error.formatMessage(model.sourceMap()),
                    error.findLocation(model.sourceMap()),
                    error.exceedsLimit());
        }
    }
}
