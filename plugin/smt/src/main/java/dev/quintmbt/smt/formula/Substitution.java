package dev.quintmbt.smt.formula;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Replaces nodes of formulas. */
public final class Substitution {
    private final ExprFactory factory;
    private final Map<Expr, Expr> results;
    private final int minId;

    public Substitution(ExprFactory factory, Map<Expr, Expr> replacements) {
        this.factory = factory;
        this.results = new HashMap<>(replacements);
        this.minId = replacements.keySet().stream().mapToInt(Expr::getId).min().orElse(Integer.MAX_VALUE);
    }

    public Expr apply(Expr expr) {
        // An older node cannot contain a replaced one.
        if (expr.getId() < minId) {
            return expr;
        }
        Expr result = results.get(expr);
        if (result == null) {
            List<Expr> operands = new ArrayList<>();
            for (Expr operand : expr.getOperands()) {
                operands.add(apply(operand));
            }
            result = operands.equals(expr.getOperands()) ? expr : factory.rebuild(expr, operands);
            results.put(expr, result);
        }
        return result;
    }
}
