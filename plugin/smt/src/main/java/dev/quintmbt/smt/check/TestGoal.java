package dev.quintmbt.smt.check;

/**
 * Something that the last step of a generated trace does.
 *
 * @param callPath tells apart the uses of one operator definition
 * @param parameter as each {@link Kind} says; otherwise 0
 */
public record TestGoal(Kind kind, int site, long callPath, int parameter) {
    /** In order of priority. For the five kinds of division, the parameter is the sign of the dividend. */
    public enum Kind {
        /** For these three, the parameter tells apart the two ends of a range. */
        AT_BOUNDARY,
        BELOW_BOUNDARY,
        ABOVE_BOUNDARY,
        EXACT_DIVISION,
        LEAST_REMAINDER,
        GREATEST_REMAINDER,
        TIE_WITH_EVEN_QUOTIENT,
        TIE_WITH_ODD_QUOTIENT,
        /** The parameter is the index of the arm. */
        ARM,
        OBSERVATION,
        LEAST_PICK,
        GREATEST_PICK,
        /** The value needs more bits than the parameter's magnitude, and has the parameter's sign. */
        OVERFLOW;

        /** Whether the goal is tried again on other paths through the step. */
        boolean variesByPath() {
            return compareTo(ARM) < 0;
        }
    }
}
