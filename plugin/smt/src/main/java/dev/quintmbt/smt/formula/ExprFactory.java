package dev.quintmbt.smt.formula;

import dev.quintmbt.smt.formula.Expr.Kind;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Creates simplified, shared {@link Expr} nodes. Not thread-safe. */
public final class ExprFactory {
    /** Domains up to this size are split into cases, which keeps products and quotients linear. */
    private static final int MAX_CASES = 128;

    private static final Interval BOOLEANS = Interval.of(0, 1);

    private final Map<NodeKey, Expr> nodes = new HashMap<>();
    private final Map<BigInteger, Expr> constants = new HashMap<>();
    private final Expr falseExpr = new Expr(0, Kind.CONSTANT, true, List.of(), Interval.of(0, 0), false, null);
    private final Expr trueExpr = new Expr(1, Kind.CONSTANT, true, List.of(), Interval.of(1, 1), false, null);
    private int nodeCount = 2;

    private record NodeKey(Kind kind, List<Expr> operands) {}

    public int getNodeCount() {
        return nodeCount;
    }

    public Expr of(boolean value) {
        return value ? trueExpr : falseExpr;
    }

    public Expr of(long value) {
        return of(BigInteger.valueOf(value));
    }

    public Expr of(BigInteger value) {
        return constants.computeIfAbsent(
                value,
                _ -> new Expr(
                        nodeCount++,
                        Kind.CONSTANT,
                        false,
                        List.of(),
                        new Interval(value, value),
                        false,
                        new TreeSet<>(Set.of(value))));
    }

    public Expr newBoolean() {
        return new Expr(nodeCount++, Kind.VARIABLE, true, List.of(), BOOLEANS, false, null);
    }

    /** @param bounds must not be empty, since every query assumes them */
    public Expr newInteger(Interval bounds) {
        return bounds.listValues(1) != null
                ? of(bounds.getSmallest())
                : new Expr(
                        nodeCount++,
                        Kind.VARIABLE,
                        false,
                        List.of(),
                        bounds,
                        bounds.listValues(MAX_CASES) == null,
                        null);
    }

    public Expr not(Expr a) {
        if (a.isConstant()) {
            return of(a.isFalse());
        }
        return a.getKind() == Kind.NOT ? a.getOperands().getFirst() : createBoolean(Kind.NOT, a);
    }

    public Expr and(Expr a, Expr b) {
        if (a.isFalse() || b.isTrue() || a.equals(b)) {
            return a;
        }
        if (b.isFalse() || a.isTrue()) {
            return b;
        }
        if (isNegation(a, b) || isNegation(b, a)) {
            return falseExpr;
        }
        return a.getId() < b.getId() ? createBoolean(Kind.AND, a, b) : createBoolean(Kind.AND, b, a);
    }

    public Expr or(Expr a, Expr b) {
        return not(and(not(a), not(b)));
    }

    public Expr implies(Expr a, Expr b) {
        return not(and(a, not(b)));
    }

    public Expr ite(Expr condition, Expr a, Expr b) {
        if (condition.isConstant() || a.equals(b)) {
            return condition.isFalse() ? b : a;
        }
        if (a.isBoolean()) {
            if (a.isConstant()) {
                return a.isTrue() ? or(condition, b) : and(not(condition), b);
            }
            if (b.isConstant()) {
                return b.isTrue() ? implies(condition, a) : and(condition, a);
            }
            return createBoolean(Kind.ITE, condition, a, b);
        }
        return createInteger(Kind.ITE, a.getBounds().join(b.getBounds()), condition, a, b);
    }

    public Expr equal(Expr a, Expr b) {
        if (a.equals(b) || (a.isConstant() && b.isConstant())) {
            return of(a.equals(b));
        }
        if (a.isBoolean()) {
            return ite(a, b, not(b));
        }
        if (a.isConstant()) {
            return equal(b, a);
        }
        SortedSet<BigInteger> leaves = a.getLeafValues();
        if (leaves != null && b.getLeafValues() != null) {
            return b.isConstant() && !leaves.contains(b.getValue()) ? falseExpr : compareLeaves(a, leaves, b);
        }
        return a.getBounds().add(b.getBounds().negate()).contains(BigInteger.ZERO)
                ? createBoolean(Kind.EQUAL, a, b)
                : falseExpr;
    }

    /** Turns an equation between trees of constants, such as strings, into propositional logic. */
    private Expr compareLeaves(Expr a, SortedSet<BigInteger> leaves, Expr b) {
        NodeKey key = new NodeKey(Kind.EQUAL, List.of(a, b));
        Expr result = nodes.get(key);
        if (result == null) {
            if (b.isConstant()) {
                List<Expr> operands = a.getOperands();
                result = ite(operands.get(0), equal(operands.get(1), b), equal(operands.get(2), b));
            } else {
                result = falseExpr;
                for (BigInteger leaf : leaves) {
                    result = or(result, and(equal(a, of(leaf)), equal(b, of(leaf))));
                }
            }
            nodes.put(key, result);
        }
        return result;
    }

    public Expr lessOrEqual(Expr a, Expr b) {
        Interval difference = b.getBounds().add(a.getBounds().negate());
        if (a.equals(b) || difference.isNonNegative()) {
            return trueExpr;
        }
        return difference.getSmallest().signum() < 0 ? falseExpr : createBoolean(Kind.LESS_OR_EQUAL, a, b);
    }

    public Expr less(Expr a, Expr b) {
        return not(lessOrEqual(b, a));
    }

    public Expr isBetween(Expr min, Expr value, Expr max) {
        return and(lessOrEqual(min, value), lessOrEqual(value, max));
    }

    public Expr add(Expr a, Expr b) {
        return a.equals(of(0))
                ? b
                : b.equals(of(0)) ? a : createInteger(Kind.ADD, a.getBounds().add(b.getBounds()), a, b);
    }

    public Expr subtract(Expr a, Expr b) {
        return b.equals(of(0))
                ? a
                : createInteger(Kind.SUBTRACT, a.getBounds().add(b.getBounds().negate()), a, b);
    }

    public Expr negate(Expr a) {
        return subtract(of(0), a);
    }

    public Expr abs(Expr a) {
        return a.getBounds().isNonNegative()
                ? a
                : createInteger(Kind.ABS, a.getBounds().abs(), a);
    }

    public Expr multiply(Expr a, Expr b) {
        if (a.isConstant() || b.isConstant()) {
            return a.equals(of(0)) || b.equals(of(1))
                    ? a
                    : b.equals(of(0)) || a.equals(of(1)) ? b : createProduct(a, b);
        }
        Expr product = splitCases(a, MAX_CASES, value -> multiply(of(value), b));
        product = product != null ? product : splitCases(b, MAX_CASES, value -> multiply(a, of(value)));
        return product != null ? product : createProduct(a, b);
    }

    private Expr createProduct(Expr a, Expr b) {
        return createInteger(Kind.MULTIPLY, a.getBounds().multiply(b.getBounds()), a, b);
    }

    /** Truncates toward zero. A divisor of 0 counts as 1, so that every formula has one value. */
    public Expr divide(Expr a, Expr b) {
        Expr quotient = divideMagnitudes(Kind.DIVIDE, abs(a), b);
        return ite(equal(less(a, of(0)), less(b, of(0))), quotient, negate(quotient));
    }

    /** The result has the sign of {@code a}. */
    public Expr remainder(Expr a, Expr b) {
        Expr remainder = divideMagnitudes(Kind.MODULO, abs(a), b);
        return ite(less(a, of(0)), negate(remainder), remainder);
    }

    private Expr divideMagnitudes(Kind kind, Expr dividend, Expr b) {
        Expr result =
                b.isConstant() ? null : splitCases(b, MAX_CASES, value -> divideMagnitudes(kind, dividend, of(value)));
        if (result != null) {
            return result;
        }
        Expr divisor = ite(equal(b, of(0)), of(1), abs(b));
        if (dividend.isConstant() && divisor.isConstant()) {
            return of(dividend.getValue().divideAndRemainder(divisor.getValue())[kind == Kind.DIVIDE ? 0 : 1]);
        }
        Interval bounds = dividend.getBounds();
        return createInteger(
                kind,
                kind == Kind.DIVIDE ? bounds.divide(divisor.getBounds()) : bounds.remainder(divisor.getBounds()),
                dividend,
                divisor);
    }

    /** Applies {@code function} to each possible value of {@code a}; null if it has more than {@code limit}. */
    public @Nullable Expr splitCases(Expr a, int limit, Function<BigInteger, Expr> function) {
        Expr result = null;
        for (BigInteger value : Objects.requireNonNullElse(a.listValues(limit), List.<BigInteger>of())) {
            result = result == null ? function.apply(value) : ite(equal(a, of(value)), function.apply(value), result);
        }
        return result;
    }

    /** Returns {@code original} with {@code operands} in place of its own. */
    Expr rebuild(Expr original, List<Expr> operands) {
        Expr a = operands.getFirst();
        Expr b = operands.getLast();
        return switch (original.getKind()) {
            case CONSTANT, VARIABLE -> original;
            case NOT -> not(a);
            case AND -> and(a, b);
            case ITE -> ite(a, operands.get(1), b);
            case EQUAL -> equal(a, b);
            case LESS_OR_EQUAL -> lessOrEqual(a, b);
            case ADD -> add(a, b);
            case SUBTRACT -> subtract(a, b);
            case MULTIPLY -> multiply(a, b);
            case DIVIDE -> divide(a, b);
            case MODULO -> remainder(a, b);
            case ABS -> abs(a);
        };
    }

    private static boolean isNegation(Expr a, Expr b) {
        return a.getKind() == Kind.NOT && a.getOperands().getFirst().equals(b);
    }

    private Expr createBoolean(Kind kind, Expr... operands) {
        return nodes.computeIfAbsent(
                new NodeKey(kind, List.of(operands)),
                key -> new Expr(nodeCount++, kind, true, key.operands(), BOOLEANS, false, null));
    }

    private Expr createInteger(Kind kind, Interval bounds, Expr... operands) {
        if (bounds.min() != null && bounds.min().equals(bounds.max())) {
            return of(bounds.min());
        }
        return nodes.computeIfAbsent(
                new NodeKey(kind, List.of(operands)),
                key -> new Expr(
                        nodeCount++,
                        kind,
                        false,
                        key.operands(),
                        bounds,
                        key.operands().stream().anyMatch(Expr::isWide),
                        kind == Kind.ITE ? joinLeaves(operands[1], operands[2]) : null));
    }

    private static @Nullable SortedSet<BigInteger> joinLeaves(Expr a, Expr b) {
        if (a.getLeafValues() == null || b.getLeafValues() == null) {
            return null;
        }
        SortedSet<BigInteger> leaves = new TreeSet<>(a.getLeafValues());
        leaves.addAll(b.getLeafValues());
        return leaves.size() <= MAX_CASES ? leaves : null;
    }
}
