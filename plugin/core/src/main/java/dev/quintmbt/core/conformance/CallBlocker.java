package dev.quintmbt.core.conformance;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.source.SourceMap;
import dev.quintmbt.core.term.Term;
import java.util.List;

/** What disables a call in a state. */
public sealed interface CallBlocker {
    /** The guard at {@code site} is false. */
    record FalseGuard(int site) implements CallBlocker {}

    /** The set of the {@code nondet} at {@code site} lacks the value that the call needs. */
    record MissingPick(int site) implements CallBlocker {}

    /** No single guard was found. {@code pathConditions} are those on the path from the step to the call. */
    record NoTransition(List<Term> pathConditions) implements CallBlocker {}

    /** Returns the explanation with its source lines, for the messages of the build and of the tests. */
    default String formatMessage(SourceMap sourceMap) {
        return switch (this) {
            case FalseGuard(int site) -> sourceMap.formatDiagnostic(site, "This guard is false");
            case MissingPick(int site) -> sourceMap.formatDiagnostic(site, "There is no such value to pick");
            case NoTransition(List<Term> pathConditions) ->
                pathConditions.stream()
                        .limit(3)
                        .map(term -> "\n"
                                + sourceMap.formatDiagnostic(
                                        term.id(),
                                        term instanceof Term.Nondet nondet
                                                ? "The call needs a value of "
                                                        + nondet.binder().getName() + " from this set"
                                                : "The call depends on this"))
                        .collect(joining("", "No transition from this state makes that call.", ""));
        };
    }
}
