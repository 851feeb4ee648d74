package dev.quintmbt.pipeline.oracle;

import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** Generates actions that assign each of the given variables exactly once, as Quint's effect checker requires. */
final class ActionGenerator {
    /** The constant that bounds the integer variable. */
    static final String MODULUS = "MODULUS";

    private final Random random;
    private final ExpressionGenerator expressions;

    ActionGenerator(Random random, ExpressionGenerator expressions) {
        this.random = random;
        this.expressions = expressions;
    }

    Action generateAction(List<ValueType> variables, VariableScope scope, int depth) {
        if (depth <= 0) {
            return generateAssignments(variables, scope);
        }
        Function<VariableScope, Action> body = inner -> generateAction(variables, inner, depth - 1);
        return switch (random.nextInt(7)) {
            case 0 -> generateAny(variables, scope, depth - 1);
            case 1 -> generateAnyInsideAll(variables, scope, depth - 1);
            case 2 -> generateNondet(scope, body);
            case 3 ->
                generateNondet(scope, inner -> generateNondet(inner, body)).tag(Construct.NESTED_NONDET);
            case 4 -> generateVal(scope, inner -> generateVal(inner, body)).tag(Construct.NESTED_VAL);
            case 5 ->
                Action.ifElse(
                        expressions.generateCondition(scope, 1, Construct.BOOLEAN_ANY_IN_IF),
                        body.apply(scope),
                        generateAssignments(variables, scope));
            default -> body.apply(scope);
        };
    }

    Action generateGuard(VariableScope scope) {
        return Action.guard(expressions.generateCondition(scope, random.nextInt(2), Construct.BOOLEAN_ANY_IN_GUARD));
    }

    Action generateNondet(VariableScope scope, Function<VariableScope, Action> body) {
        String name = expressions.createName("pick");
        Expression set = expressions.generateValue(ValueType.SET, scope, random.nextInt(2));
        Action action = Action.nondet(name, set, body.apply(scope.declare(name, ValueType.INT)));
        boolean readsVariable =
                set.text().contains(ValueType.SET.variableName) || set.text().contains(ValueType.MAP.variableName);
        return readsVariable ? action.tag(Construct.NONDET_OVER_VARIABLE) : action;
    }

    private Action generateVal(VariableScope scope, Function<VariableScope, Action> body) {
        String name = expressions.createName("local");
        ValueType type = random.nextBoolean() ? ValueType.INT : ValueType.SET;
        return Action.let(name, expressions.generateValue(type, scope, 1), body.apply(scope.declare(name, type)));
    }

    private Action generateAny(List<ValueType> variables, VariableScope scope, int depth) {
        Action guarded = Action.all(List.of(generateGuard(scope), generateAssignments(variables, scope)));
        return Action.any(List.of(generateAction(variables, scope, depth), guarded));
    }

    /** The conjuncts after the {@code any} must run once for each of its branches. */
    private Action generateAnyInsideAll(List<ValueType> variables, VariableScope scope, int depth) {
        int index = random.nextInt(variables.size());
        List<ValueType> before = variables.subList(0, index);
        List<ValueType> after = variables.subList(index + 1, variables.size());
        return Action.all(List.of(
                        before.isEmpty() ? generateGuard(scope) : generateAssignments(before, scope),
                        generateAny(List.of(variables.get(index)), scope, depth),
                        after.isEmpty() ? generateGuard(scope) : generateAction(after, scope, depth)))
                .tag(Construct.ANY_INSIDE_ALL);
    }

    private Action generateAssignments(List<ValueType> variables, VariableScope scope) {
        return Action.all(variables.stream()
                .map(variable -> Action.assign(variable.variableName, generateNextValue(variable, scope)))
                .toList());
    }

    /** Prefers a function of the current value, since other expressions yield few reachable states. */
    private Expression generateNextValue(ValueType variable, VariableScope scope) {
        Expression current = Expression.ofName(variable.variableName);
        boolean isInit = !scope.types().containsKey(variable.variableName);
        if (!isInit && random.nextInt(4) == 0) {
            return current;
        }
        Expression value = isInit || random.nextInt(3) == 0
                ? expressions.generateValue(variable, scope, 1)
                : expressions.generateOperation(variable, current, scope);
        return variable == ValueType.INT ? value.modulo(Expression.ofName(MODULUS)) : value;
    }
}
