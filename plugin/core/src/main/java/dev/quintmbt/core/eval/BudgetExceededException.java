package dev.quintmbt.core.eval;

/** Thrown when the cost of an evaluation exceeds the budget set with {@link Frame#setBudget}. */
public final class BudgetExceededException extends RuntimeException {
    BudgetExceededException() {
        super("The evaluation exceeded its cost budget", null, false, false);
    }
}
