package dev.quintmbt.smt.formula;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Values for variables, under which formulas are evaluated. A variable without one has its smallest. */
public final class Assignment {
    private final Map<Expr, BigInteger> variables;
    private final Map<Expr, BigInteger> cache = new HashMap<>();

    public Assignment(Map<Expr, BigInteger> variables) {
        this.variables = variables;
    }

    public Assignment with(Expr variable, BigInteger value) {
        Map<Expr, BigInteger> updated = new HashMap<>(variables);
        updated.put(variable, value);
        return new Assignment(updated);
    }

    public boolean satisfies(Expr formula) {
        return evaluate(formula).signum() != 0;
    }

    /** Returns the number of nodes evaluated so far. */
    public int getCost() {
        return cache.size();
    }

    public BigInteger evaluate(Expr expr) {
        BigInteger value = expr.isConstant() ? expr.getValue() : cache.get(expr);
        if (value == null) {
            value = compute(expr, expr.getOperands());
            cache.put(expr, value);
        }
        return value;
    }

    private BigInteger compute(Expr expr, List<Expr> operands) {
        if (operands.isEmpty()) {
            return variables.getOrDefault(expr, expr.getBounds().getSmallest());
        }
        BigInteger a = evaluate(operands.getFirst());
        Expr last = operands.getLast();
        return switch (expr.getKind()) {
            case NOT -> toInteger(a.signum() == 0);
            case AND -> a.signum() == 0 ? a : evaluate(last);
            case ITE -> evaluate(a.signum() != 0 ? operands.get(1) : last);
            case EQUAL -> toInteger(a.equals(evaluate(last)));
            case LESS_OR_EQUAL -> toInteger(a.compareTo(evaluate(last)) <= 0);
            case ADD -> a.add(evaluate(last));
            case SUBTRACT -> a.subtract(evaluate(last));
            case MULTIPLY -> a.multiply(evaluate(last));
            case DIVIDE -> a.divide(evaluate(last));
            case MODULO -> a.mod(evaluate(last));
            case ABS -> a.abs();
            case CONSTANT, VARIABLE -> throw new IllegalStateException(expr.getKind() + " has no operands");
        };
    }

    private static BigInteger toInteger(boolean value) {
        return value ? BigInteger.ONE : BigInteger.ZERO;
    }
}
