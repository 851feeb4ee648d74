package dev.quintmbt.smt.execution;

import dev.quintmbt.core.term.Operator;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.value.SymbolicValue;

/** Something that happens during an evaluation, under a condition that {@link PathContext} records. */
public sealed interface Event {
    /** A run-time error. */
    record Failure() implements Event {}

    /** The arm {@code index} of the {@code if}, {@code match} or {@code any} at {@code site} is taken. */
    record Arm(int site, int index) implements Event {}

    /**
     * A comparison or arithmetic operation with a wide operand.
     *
     * @param callPath a hash of the enclosing calls, which tells apart the uses of one operator definition
     */
    record Operation(long callPath, int site, Operator operator, Expr left, Expr right, Expr result) implements Event {
        public boolean isNonlinear() {
            return switch (operator) {
                case MULTIPLY -> left.isWide() && right.isWide();
                case DIVIDE, MODULO -> right.isWide();
                case POWER -> true;
                default -> false;
            };
        }
    }

    /** The {@code nondet} at {@code site} picks {@code value}, or the {@code any} there the branch with that index. */
    record Pick(int site, SymbolicValue value, int sequenceNumber) implements Event {}
}
