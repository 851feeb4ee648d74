package dev.quintmbt.pipeline.check;

import dev.quintmbt.core.source.SourceRange;
import dev.quintmbt.core.trace.Step;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An element of {@code failures} in {@code summary.json}.
 *
 * @param name the definition or the pinned trace that failed; null if the failure has none
 * @param alsoViolated the other properties that the same counterexample violates
 * @param trace the id of the saved counterexample; null if there is none
 * @param calls the label of each step of the path to the failure
 * @param headline one line of plain text
 */
public record FailureSummary(
        Kind kind,
        @Nullable String name,
        List<String> alsoViolated,
        @Nullable SourceRange at,
        @Nullable String trace,
        List<String> calls,
        String headline,
        String message) {

    public static final String COUNTEREXAMPLE_ID = "counterexample";

    public enum Kind {
        INVARIANT,
        TEMPORAL,
        DEADLOCK,
        TEST,
        ASSUMPTION,
        OBSERVATION,
        EVALUATION_ERROR,
        VACUOUS,
        MISSING_VIOLATION,
        INCOMPLETE_SEARCH,
        PINNED_TRACE,
        ERROR;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    FailureSummary withTrace(String traceId) {
        return new FailureSummary(kind, name, alsoViolated, at, traceId, calls, headline, message);
    }

    FailureSummary withAlsoViolated(List<String> names) {
        return new FailureSummary(kind, name, names, at, trace, calls, headline, message);
    }

    FailureSummary withCalls(List<Step> steps) {
        List<String> labels = steps.stream().map(Step::formatLabel).toList();
        return new FailureSummary(kind, name, alsoViolated, at, trace, labels, headline, message);
    }
}
