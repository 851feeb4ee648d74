package dev.quintmbt.smt.check;

import dev.quintmbt.core.term.Operator;
import dev.quintmbt.smt.check.TestGoal.Kind;
import dev.quintmbt.smt.execution.Event;
import dev.quintmbt.smt.execution.Execution;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import dev.quintmbt.smt.formula.Interval;
import dev.quintmbt.smt.formula.Substitution;
import dev.quintmbt.smt.value.ValueAlgebra;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Derives the test goals of one step from the events of its execution. */
final class GoalCollector {
    private static final int INT_BITS = 31;
    private static final int DOUBLE_BITS = 53;
    private static final int LONG_BITS = 63;

    private final ExprFactory factory;
    private final Map<TestGoal, Target> targets = new LinkedHashMap<>();

    /**
     * @param distance not negative where {@code condition} holds, and 0 if the goal is met exactly
     * @param mutation the wrong values that faulty code would compute there
     */
    record Target(Expr condition, Expr distance, Map<Expr, Expr> mutation) {
        /** Returns the condition that the goal is met, and that the mutation disables {@code step} or changes its result. */
        Expr encodeObservable(ValueAlgebra values, Execution step) {
            if (mutation.isEmpty()) {
                return condition;
            }
            ExprFactory factory = values.getFactory();
            Substitution mutant = new Substitution(factory, mutation);
            List<Expr> outputs = step.nextState().values().stream()
                    .flatMap(value -> value.streamExprs())
                    .toList();
            Expr isMasked = factory.and(
                    mutant.apply(step.holds()),
                    values.all(outputs, output -> factory.equal(output, mutant.apply(output))));
            return factory.and(condition, factory.not(isMasked));
        }
    }

    GoalCollector(ExprFactory factory) {
        this.factory = factory;
    }

    /** Returns the goals in order of priority. */
    List<Map.Entry<TestGoal, Target>> listTargets() {
        return targets.entrySet().stream()
                .sorted(Comparator.comparing(entry -> entry.getKey().kind().variesByPath()
                        ? Kind.AT_BOUNDARY
                        : entry.getKey().kind()))
                .toList();
    }

    void addAction(Execution action) {
        action.events().forEach((event, guard) -> {
            switch (event) {
                case Event.Arm arm ->
                    addTarget(new TestGoal(Kind.ARM, arm.site(), 0, arm.index()), guard, factory.of(0), Map.of());
                case Event.Pick pick -> addPick(pick, guard);
                case Event.Operation operation
                when operation.result().isBoolean() ->
                    addComparison(operation, guard, Map.of(operation.result(), factory.not(operation.result())));
                case Event.Operation operation
                when operation.operator() == Operator.DIVIDE || operation.operator() == Operator.MODULO ->
                    List.of(1, -1).forEach(sign -> addDivision(operation, guard, sign));
                case Event.Operation operation ->
                    List.of(INT_BITS, LONG_BITS)
                            .forEach(bits -> addOverflow(
                                    operation.site(), operation.callPath(), guard, operation.result(), bits));
                case Event.Failure _ -> {}
            }
        });
    }

    /** Adds the boundaries of an invariant or observation, which the code does not evaluate. */
    void addProperty(Execution property) {
        property.events().forEach((event, guard) -> {
            if (event instanceof Event.Operation operation && operation.result().isBoolean()) {
                addComparison(operation, guard, Map.of());
            }
        });
    }

    void addObservation(int site, Execution observation) {
        addTarget(new TestGoal(Kind.OBSERVATION, site, 0, 0), observation.holds(), factory.of(0), Map.of());
    }

    private void addComparison(Event.Operation comparison, Expr guard, Map<Expr, Expr> mutation) {
        int end = comparison.operator() == Operator.LESS_OR_EQUAL ? 1 : 0;
        Function<Kind, TestGoal> goal = kind -> new TestGoal(kind, comparison.site(), comparison.callPath(), end);
        addTarget(
                goal.apply(Kind.AT_BOUNDARY),
                factory.and(guard, factory.equal(comparison.left(), comparison.right())),
                factory.of(0),
                mutation);
        addNearest(goal.apply(Kind.BELOW_BOUNDARY), guard, comparison.left(), comparison.right(), mutation);
        addNearest(goal.apply(Kind.ABOVE_BOUNDARY), guard, comparison.right(), comparison.left(), mutation);
    }

    /** Adds the goal that {@code low} is less than {@code high}, by as little as possible. */
    private void addNearest(TestGoal goal, Expr guard, Expr low, Expr high, Map<Expr, Expr> mutation) {
        addTarget(
                goal,
                factory.and(guard, factory.less(low, high)),
                factory.subtract(factory.subtract(high, low), factory.of(1)),
                mutation);
    }

    private void addDivision(Event.Operation division, Expr divisionGuard, int sign) {
        Expr zero = factory.of(0);
        Expr guard = factory.and(
                divisionGuard, sign > 0 ? factory.less(zero, division.left()) : factory.less(division.left(), zero));
        Expr dividend = factory.abs(division.left());
        Expr divisor = factory.abs(division.right());
        Expr remainder = factory.remainder(dividend, divisor);
        Expr isTie = factory.and(guard, factory.equal(factory.add(remainder, remainder), divisor));
        Expr hasEvenQuotient = factory.equal(factory.remainder(factory.divide(dividend, divisor), factory.of(2)), zero);
        Map<Expr, Expr> mutation = Map.of(division.result(), factory.add(division.result(), factory.of(sign)));
        Function<Kind, TestGoal> goal = kind -> new TestGoal(kind, division.site(), division.callPath(), sign);
        addTarget(goal.apply(Kind.EXACT_DIVISION), factory.and(guard, factory.equal(remainder, zero)), zero, mutation);
        addNearest(goal.apply(Kind.LEAST_REMAINDER), guard, zero, remainder, mutation);
        addNearest(
                goal.apply(Kind.GREATEST_REMAINDER),
                factory.and(guard, factory.less(zero, remainder)),
                remainder,
                divisor,
                mutation);
        addTarget(goal.apply(Kind.TIE_WITH_EVEN_QUOTIENT), factory.and(isTie, hasEvenQuotient), zero, mutation);
        addTarget(
                goal.apply(Kind.TIE_WITH_ODD_QUOTIENT),
                factory.and(isTie, factory.not(hasEvenQuotient)),
                zero,
                mutation);
    }

    private void addPick(Event.Pick pick, Expr guard) {
        List<Expr> variables = pick.value()
                .streamExprs()
                .filter(expr -> expr.isWide() && expr.getKind() == Expr.Kind.VARIABLE)
                .toList();
        for (int i = 0; i < variables.size(); i++) {
            Expr variable = variables.get(i);
            Interval bounds = variable.getBounds();
            if (bounds.min() != null) {
                addTarget(
                        new TestGoal(Kind.LEAST_PICK, pick.site(), i, 0),
                        guard,
                        factory.subtract(variable, factory.of(bounds.min())),
                        Map.of());
            }
            if (bounds.max() != null) {
                addTarget(
                        new TestGoal(Kind.GREATEST_PICK, pick.site(), i, 0),
                        guard,
                        factory.subtract(factory.of(bounds.max()), variable),
                        Map.of());
            }
            addOverflow(pick.site(), i, guard, variable, INT_BITS);
            addOverflow(pick.site(), i, guard, variable, DOUBLE_BITS);
        }
    }

    private void addOverflow(int site, long callPath, Expr guard, Expr value, int bits) {
        BigInteger limit = BigInteger.ONE.shiftLeft(bits);
        // An integer type wraps around. A double holds 2^53 itself, and drops the last bit of the next integer.
        Expr error = factory.of(bits == DOUBLE_BITS ? BigInteger.ONE : limit.shiftLeft(1));
        Expr greatest = factory.of(bits == DOUBLE_BITS ? limit : limit.subtract(BigInteger.ONE));
        addTarget(
                new TestGoal(Kind.OVERFLOW, site, callPath, bits),
                factory.and(guard, factory.less(greatest, value)),
                factory.of(0),
                Map.of(value, factory.subtract(value, error)));
        addTarget(
                new TestGoal(Kind.OVERFLOW, site, callPath, -bits),
                factory.and(guard, factory.less(value, factory.of(limit.negate()))),
                factory.of(0),
                Map.of(value, factory.add(value, error)));
    }

    /** A goal in a loop is met by any iteration. */
    private void addTarget(TestGoal goal, Expr condition, Expr distance, Map<Expr, Expr> mutation) {
        if (condition.isFalse()) {
            return;
        }
        Map<Expr, Expr> combined = new HashMap<>(mutation);
        combined.keySet().removeIf(Expr::isConstant);
        targets.merge(goal, new Target(condition, distance, combined), (earlier, _) -> {
            combined.putAll(earlier.mutation());
            Expr isNearer = factory.and(
                    condition, factory.implies(earlier.condition(), factory.less(distance, earlier.distance())));
            return new Target(
                    factory.or(earlier.condition(), condition),
                    factory.ite(isNearer, distance, earlier.distance()),
                    combined);
        });
    }
}
