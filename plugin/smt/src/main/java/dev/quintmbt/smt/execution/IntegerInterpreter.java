package dev.quintmbt.smt.execution;

import dev.quintmbt.core.term.Operator;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import dev.quintmbt.smt.value.UnsupportedException;
import java.math.BigInteger;
import java.util.Collections;

/** Applies arithmetic and comparisons, and records those with a wide operand for test generation. */
final class IntegerInterpreter {
    private static final int MAX_EXPONENT_CASES = 257;
    private static final int MAX_SYMBOLIC_DEGREE = 8;
    private static final int MAX_EXPONENT = 4096;

    private final ExprFactory factory;
    private final PathContext path;

    IntegerInterpreter(ExprFactory factory, PathContext path) {
        this.factory = factory;
        this.path = path;
    }

    Expr apply(long callPath, int site, Operator operator, Expr a, Expr b) {
        if (operator == Operator.DIVIDE || operator == Operator.MODULO) {
            path.require(factory.not(factory.equal(b, factory.of(0))));
        }
        Expr result = switch (operator) {
            case EQUAL -> factory.equal(a, b);
            case NOT_EQUAL -> factory.not(factory.equal(a, b));
            case LESS -> factory.less(a, b);
            case LESS_OR_EQUAL -> factory.lessOrEqual(a, b);
            case GREATER -> factory.less(b, a);
            case GREATER_OR_EQUAL -> factory.lessOrEqual(b, a);
            case ADD -> factory.add(a, b);
            case SUBTRACT -> factory.subtract(a, b);
            case MULTIPLY -> factory.multiply(a, b);
            case DIVIDE -> factory.divide(a, b);
            case MODULO -> factory.remainder(a, b);
            case POWER -> raise(a, b);
            default -> throw new IllegalArgumentException(operator + " is not an integer operator");
        };
        if (a.isWide() || b.isWide()) {
            path.recordEvent(new Event.Operation(callPath, site, operator, a, b, result));
        }
        return result;
    }

    private Expr raise(Expr base, Expr exponent) {
        Expr zero = factory.of(0);
        path.require(factory.or(
                factory.less(zero, exponent),
                factory.and(factory.equal(exponent, zero), factory.not(factory.equal(base, zero)))));
        Expr power = factory.splitCases(
                exponent, MAX_EXPONENT_CASES, degree -> raiseToConstant(base, degree.max(BigInteger.ZERO)));
        if (power == null) {
            throw new UnsupportedException("a power whose exponent has many values");
        }
        return power;
    }

    private Expr raiseToConstant(Expr base, BigInteger degree) {
        if (degree.compareTo(BigInteger.valueOf(base.isConstant() ? MAX_EXPONENT : MAX_SYMBOLIC_DEGREE)) > 0) {
            throw new UnsupportedException("a power with a large exponent");
        }
        if (base.isConstant()) {
            return factory.of(base.getValue().pow(degree.intValueExact()));
        }
        return Collections.nCopies(degree.intValueExact(), base).stream().reduce(factory.of(1), factory::multiply);
    }
}
