package dev.quintmbt.smt.solver;

import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.Interval;
import java.math.BigInteger;

/** Buffers SMT-LIB commands. */
final class SmtLibWriter {
    private final StringBuilder commands = new StringBuilder();

    void append(String command) {
        commands.append(command);
    }

    /** Returns the buffered commands and clears the buffer. */
    String drainCommands() {
        String text = commands.toString();
        commands.setLength(0);
        return text;
    }

    void appendAssertion(Expr formula) {

        append("(assert " + formatReference(formula) + ")");
    }

    private void appendBounds(Expr variable) {
        Interval bounds = variable.isBoolean() ? Interval.ALL : variable.getBounds();
        if (bounds.min() != null) {
            append("(assert (>= " + formatReference(variable) + " " + formatInteger(bounds.min()) + "))");
        }
        if (bounds.max() != null) {
            append("(assert (<= " + formatReference(variable) + " " + formatInteger(bounds.max()) + "))");
        }
    }

    /** Requires that the operands of {@code expr}, which is not a constant, are defined. */
    void appendDefinition(Expr expr) {
        String signature = formatReference(expr) + (expr.isBoolean() ? " () Bool" : " () Int");
        if (expr.getKind() == Expr.Kind.VARIABLE) {
            append("(declare-fun " + signature + ")");
            appendBounds(expr);
        } else {
            append("(define-fun " + signature + " (" + getSymbol(expr.getKind()));
            expr.getOperands().forEach(operand -> append(" " + formatReference(operand)));
            append("))");
        }
    }

    static String formatReference(Expr expr) {
        if (!expr.isConstant()) {
            return "e" + expr.getId();
        }
        return expr.isBoolean() ? String.valueOf(expr.isTrue()) : formatInteger(expr.getValue());
    }

    private static String formatInteger(BigInteger value) {
        return value.signum() < 0 ? "(- " + value.negate() + ")" : value.toString();
    }

    private static String getSymbol(Expr.Kind kind) {
        return switch (kind) {
            case NOT -> "not";
            case AND -> "and";
            case ITE -> "ite";
            case EQUAL -> "=";
            case LESS_OR_EQUAL -> "<=";
            case ADD -> "+";
            case SUBTRACT -> "-";
            case MULTIPLY -> "*";
            case DIVIDE -> "div";
            case MODULO -> "mod";
            case ABS -> "abs";
            case CONSTANT, VARIABLE -> throw new IllegalArgumentException(kind + " is not an operator");
        };
    }
}
