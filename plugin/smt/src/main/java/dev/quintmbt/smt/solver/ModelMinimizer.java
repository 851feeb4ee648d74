package dev.quintmbt.smt.solver;

import dev.quintmbt.smt.formula.Assignment;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import java.math.BigInteger;

/**
 * Finds the canonical model of a formula, which does not depend on the solver's heuristics. The variables, oldest first,
 * each take the least magnitude that is still possible, and the positive sign if both are.
 */
public final class ModelMinimizer {
    /** Evaluating this many nodes takes about as long as one of the solver's resource units. */
    private static final int NODES_PER_COST_UNIT = 8;

    private final SolverSession session;
    private final ExprFactory factory;
    private Assignment model;
    private int scopeCount;
    private boolean isMinimal = true;

    /** @param isMinimal false if the solver left a query undecided, so that a smaller model may exist */
    public record Result(Assignment model, boolean isMinimal) {}

    private ModelMinimizer(SolverSession session, ExprFactory factory, Assignment model) {
        this.session = session;
        this.factory = factory;
        this.model = model;
    }

    /**
     * @param model satisfies {@code formula} and the assertions of {@code session}
     * @param objective its magnitude is minimized before the variables'
     */
    public static Result minimize(
            SolverSession session, ExprFactory factory, Expr formula, Expr objective, Assignment model) {
        ModelMinimizer minimizer = new ModelMinimizer(session, factory, model);
        minimizer.addAssertion(formula);
        minimizer.minimizeValue(objective);
        session.listVariables().forEach(minimizer::minimizeValue);
        for (int i = 0; i < minimizer.scopeCount; i++) {
            session.pop();
        }
        return new Result(minimizer.model, minimizer.isMinimal);
    }

    private void minimizeValue(Expr expr) {
        if (expr.isConstant()) {
            return;
        }
        if (expr.isBoolean()) {
            if (model.satisfies(expr) && !tryLocally(expr, BigInteger.ZERO)) {
                trySolver(factory.not(expr));
            }
            addAssertion(model.satisfies(expr) ? expr : factory.not(expr));
            return;
        }
        BigInteger least = expr.getBounds().getSmallest().abs();
        descendLocally(expr, least);
        // A model is often minimal already, so every other query tries to prove that.
        for (boolean bisects = false; isMinimal && least.compareTo(getMagnitude(expr)) < 0; bisects = !bisects) {
            BigInteger bound = bisects
                    ? findMidpoint(least, getMagnitude(expr))
                    : getMagnitude(expr).subtract(BigInteger.ONE);
            if (trySolver(factory.isBetween(factory.of(bound.negate()), expr, factory.of(bound)))) {
                descendLocally(expr, least);
            } else {
                least = bound.add(BigInteger.ONE);
            }
        }
        if (model.evaluate(expr).signum() < 0) {
            trySolver(factory.equal(expr, factory.of(getMagnitude(expr))));
        }
        addAssertion(factory.equal(expr, factory.of(model.evaluate(expr))));
    }

    /** Bisects by evaluation alone, with the other variables fixed, which saves most queries. */
    private void descendLocally(Expr expr, BigInteger leastMagnitude) {
        BigInteger sign = BigInteger.valueOf(model.evaluate(expr).signum());
        BigInteger least = leastMagnitude;
        if (least.equals(getMagnitude(expr))
                || tryLocally(expr, least.multiply(sign))
                || !tryLocally(expr, model.evaluate(expr).subtract(sign))) {
            return;
        }
        while (least.compareTo(getMagnitude(expr)) < 0) {
            BigInteger midpoint = findMidpoint(least, getMagnitude(expr));
            if (!tryLocally(expr, midpoint.multiply(sign))) {
                least = midpoint.add(BigInteger.ONE);
            }
        }
    }

    /** Returns a value from {@code low} to {@code high}, exclusive. Bisects the bit length first. */
    private static BigInteger findMidpoint(BigInteger low, BigInteger high) {
        return high.bitLength() - low.bitLength() > 2
                ? BigInteger.ONE.shiftLeft((low.bitLength() + high.bitLength()) / 2)
                : low.add(high).shiftRight(1);
    }

    private boolean tryLocally(Expr expr, BigInteger value) {
        if (expr.getKind() != Expr.Kind.VARIABLE || !expr.getBounds().contains(value)) {
            return false;
        }
        Assignment candidate = model.with(expr, value);
        boolean isModel = session.satisfiesAssertions(candidate);
        session.addCost(candidate.getCost() / NODES_PER_COST_UNIT);
        if (isModel) {
            model = candidate;
        }
        return isModel;
    }

    private boolean trySolver(Expr constraint) {
        Answer answer = isMinimal ? session.check(constraint) : new Answer.Unknown();
        if (answer instanceof Answer.Satisfiable satisfiable) {
            model = satisfiable.model();
            return true;
        }
        isMinimal = answer instanceof Answer.Unsatisfiable;
        return false;
    }

    private BigInteger getMagnitude(Expr expr) {
        return model.evaluate(expr).abs();
    }

    private void addAssertion(Expr formula) {
        session.push(formula);
        scopeCount++;
    }
}
