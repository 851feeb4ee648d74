package dev.quintmbt.pipeline.check;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.source.SourceMap;
import dev.quintmbt.smt.check.Counterexample;
import dev.quintmbt.smt.check.Limitation;
import dev.quintmbt.smt.check.TestGoal;

/** The text for the results of symbolic execution. */
final class SymbolicMessages {
    private final SourceMap sourceMap;

    SymbolicMessages(SourceMap sourceMap) {
        this.sourceMap = sourceMap;
    }

    static String describeOrigin(Counterexample counterexample) {
        return "This is a shortest counterexample. The solver found it"
                + (counterexample.isMinimal() ? ", with the smallest picks." : ".");
    }

    /** Returns a clause that says why an analysis stopped. */
    String describeLimitation(Limitation limitation) {
        String location = String.valueOf(sourceMap.findLocation(limitation.site()));
        String subject = limitation.construct().isEmpty() ? location : limitation.construct() + " (" + location + ")";
        return switch (limitation.kind()) {
            case UNSUPPORTED -> "the solver does not support " + subject;
            case UNKNOWN -> "the solver answered unknown, within its budget, for " + subject;
            case TIMEOUT ->
                "a query on " + subject
                        + " was stopped at the solver's timeout, so another machine may get other results";
        };
    }

    String describeGoal(TestGoal goal) {
        String sign = goal.parameter() < 0 ? "negative" : "positive";
        String situation = switch (goal.kind()) {
            case AT_BOUNDARY -> "on the boundary of";
            case BELOW_BOUNDARY -> "just below the boundary of";
            case ABOVE_BOUNDARY -> "just above the boundary of";
            case EXACT_DIVISION -> "with a " + sign + " dividend and no remainder in";
            case LEAST_REMAINDER -> "with a " + sign + " dividend and the least remainder in";
            case GREATEST_REMAINDER -> "with a " + sign + " dividend and the greatest remainder in";
            case TIE_WITH_EVEN_QUOTIENT -> "with a " + sign + " dividend and a tie after an even quotient in";
            case TIE_WITH_ODD_QUOTIENT -> "with a " + sign + " dividend and a tie after an odd quotient in";
            case ARM -> "that take branch " + (goal.parameter() + 1) + " of";
            case OBSERVATION -> "that meet the observation";
            case LEAST_PICK -> "with the least possible pick in";
            case GREATEST_PICK -> "with the greatest possible pick in";
            case OVERFLOW -> "with a " + sign + " value of more than " + Math.abs(goal.parameter()) + " bits in";
        };
        return "Solved for inputs " + situation + " `" + Strings.abbreviate(sourceMap.getExcerpt(goal.site()), 80)
                + "`.";
    }
}
