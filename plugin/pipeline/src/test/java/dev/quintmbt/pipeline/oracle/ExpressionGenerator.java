package dev.quintmbt.pipeline.oracle;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Generates expressions without runtime errors. Integers are non-negative; sets and maps have finite domains. */
final class ExpressionGenerator {
    private static final int ELEMENT_COUNT = 3;
    private static final List<String> STRINGS = List.of("", "a", "same prefix 1", "same prefix 2");

    private final Random random;
    private int nameCount;

    ExpressionGenerator(Random random) {
        this.random = random;
    }

    String createName(String prefix) {
        return prefix + nameCount++;
    }

    <T> T drawElement(List<T> elements) {
        return elements.get(random.nextInt(elements.size()));
    }

    Expression generateValue(ValueType type, VariableScope scope, int depth) {
        if (depth <= 0) {
            List<String> names = scope.listNames(type);
            return names.isEmpty() || random.nextInt(5) == 0
                    ? generateLiteral(type)
                    : Expression.ofName(drawElement(names));
        }
        return switch (random.nextInt(8)) {
            case 0 -> generateIf(type, scope, depth - 1);
            case 1 -> generateVal(type, scope, depth - 1);
            default -> generateOperation(type, generateValue(type, scope, depth - 1), scope);
        };
    }

    /** Returns an expression of {@code type} that is usually a function of {@code operand}, which has that type. */
    Expression generateOperation(ValueType type, Expression operand, VariableScope scope) {
        return switch (type) {
            case INT -> operand.plus(generateSummand(scope));
            case SET -> generateSetOperation(operand, scope);
            case MAP -> generateMapOperation(operand, scope);
            case STRING -> random.nextBoolean() ? generateLiteral(type) : generateValue(type, scope, 0);
        };
    }

    /** @param anyConstruct what a boolean {@code any} counts as in this condition's position */
    Expression generateCondition(VariableScope scope, int depth, Construct anyConstruct) {
        if (depth <= 0) {
            return generateComparison(scope);
        }
        Expression left = generateCondition(scope, depth - 1, anyConstruct);
        Expression right = generateCondition(scope, random.nextInt(depth), anyConstruct);
        return switch (random.nextInt(6)) {
            case 0 -> new Expression("not(" + left + ")", env -> !left.evaluateBoolean(env));
            case 1 ->
                new Expression(
                        "all { " + left + ", " + right + " }",
                        env -> left.evaluateBoolean(env) && right.evaluateBoolean(env));
            case 2 ->
                new Expression(
                        "(" + left + " implies " + right + ")",
                        env -> !left.evaluateBoolean(env) || right.evaluateBoolean(env));
            default ->
                new Expression(
                                "any { " + left + ", " + right + " }",
                                env -> left.evaluateBoolean(env) || right.evaluateBoolean(env))
                        .tag(anyConstruct);
        };
    }

    private Expression generateComparison(VariableScope scope) {
        ValueType type = drawElement(List.of(ValueType.values()));
        if (scope.listNames(type).isEmpty() || type == ValueType.INT) {
            Expression left = generateValue(ValueType.INT, scope, 0);
            Expression right = generateValue(ValueType.INT, scope, random.nextInt(2));
            return random.nextBoolean()
                    ? new Expression(
                            "(" + left + " <= " + right + ")", env -> left.evaluateInt(env) <= right.evaluateInt(env))
                    : compareUnequal(left, right);
        }
        Expression name = Expression.ofName(drawElement(scope.listNames(type)));
        if (type == ValueType.SET && random.nextBoolean()) {
            Expression element = generateValue(ValueType.INT, scope, 0);
            return new Expression(
                    name + ".contains(" + element + ")",
                    env -> name.evaluateSet(env).contains(element.evaluate(env)));
        }
        Expression comparison = compareUnequal(name, generateLiteral(type));
        return type == ValueType.STRING ? comparison.tag(Construct.STRING_COMPARISON) : comparison;
    }

    private static Expression compareUnequal(Expression left, Expression right) {
        return new Expression(
                "(" + left + " != " + right + ")", env -> !left.evaluate(env).equals(right.evaluate(env)));
    }

    private Expression generateLiteral(ValueType type) {
        int number = random.nextInt(ELEMENT_COUNT);
        return switch (type) {
            case INT -> Expression.ofInt(number);
            case SET -> {
                Set<Integer> range = IntStream.rangeClosed(0, number).boxed().collect(toSet());
                yield new Expression("0.to(" + number + ")", _ -> range);
            }
            case MAP -> createSingletonMap(Expression.ofInt(number));
            case STRING -> {
                String text = drawElement(STRINGS);
                yield new Expression('"' + text + '"', _ -> text);
            }
        };
    }

    private Expression generateIf(ValueType type, VariableScope scope, int depth) {
        Expression condition = generateCondition(scope, random.nextInt(2), Construct.BOOLEAN_ANY_IN_IF);
        Expression then = generateValue(type, scope, depth);
        Expression otherwise = generateValue(type, scope, depth);
        return new Expression(
                "(if (" + condition + ") " + then + " else " + otherwise + ")",
                env -> (condition.evaluateBoolean(env) ? then : otherwise).evaluate(env));
    }

    private Expression generateVal(ValueType type, VariableScope scope, int depth) {
        String name = createName("local");
        Expression value = generateValue(type, scope, depth);
        Expression body = generateValue(type, scope.declare(name, type), 1);
        return new Expression(
                        "{ val " + name + " = " + value + "; " + body + " }",
                        env -> body.evaluate(env.bind(name, value.evaluate(env))))
                .tag(Construct.VAL_IN_EXPRESSION);
    }

    private Expression generateElement(VariableScope scope) {
        return generateValue(ValueType.INT, scope, 0).modulo(Expression.ofInt(ELEMENT_COUNT));
    }

    private Expression generateSummand(VariableScope scope) {
        if (random.nextInt(3) > 0) {
            return random.nextBoolean() ? Expression.ofInt(1) : generateValue(ValueType.INT, scope, 0);
        }
        Expression set = generateValue(ValueType.SET, scope, 0);
        return new Expression(set + ".size()", env -> set.evaluateSet(env).size());
    }

    private Expression generateSetOperation(Expression set, VariableScope scope) {
        Expression element = generateElement(scope);
        return switch (random.nextInt(scope.listNames(ValueType.MAP).isEmpty() ? 4 : 6)) {
            case 0, 1 ->
                new Expression(set + ".union(Set(" + element + "))", env -> {
                    Set<Object> union = new HashSet<>(set.evaluateSet(env));
                    union.add(element.evaluate(env));
                    return union;
                });
            case 2 ->
                new Expression(set + ".exclude(Set(" + element + "))", env -> {
                    Set<Object> difference = new HashSet<>(set.evaluateSet(env));
                    difference.remove(element.evaluate(env));
                    return difference;
                });
            case 3 -> generateFilter(set, scope);
            case 4 -> {
                Expression map = generateValue(ValueType.MAP, scope, 0);
                yield new Expression(
                        map + ".keys()", env -> map.evaluateMap(env).keySet());
            }
            default -> {
                Expression map = generateValue(ValueType.MAP, scope, 0);
                yield new Expression(
                        "(if (%1$s.keys().contains(%2$s)) %1$s.get(%2$s) else Set())".formatted(map, element), env -> {
                            Object value = map.evaluateMap(env).get(element.evaluate(env));
                            return value == null ? Set.of() : value;
                        });
            }
        };
    }

    private Expression generateFilter(Expression set, VariableScope scope) {
        String name = createName("element");
        Expression predicate =
                generateCondition(scope.declare(name, ValueType.INT), 1, Construct.BOOLEAN_ANY_IN_FILTER);
        return new Expression(
                set + ".filter(" + name + " => " + predicate + ")",
                env -> set.evaluateSet(env).stream()
                        .filter(element -> predicate.evaluateBoolean(env.bind(name, element)))
                        .collect(toSet()));
    }

    private Expression generateMapOperation(Expression map, VariableScope scope) {
        Expression key = generateElement(scope);
        Expression set = generateValue(ValueType.SET, scope, 0);
        return switch (random.nextInt(5)) {
            case 0 -> createSingletonMap(key);
            case 1 ->
                new Expression(set + ".mapBy(_ => " + set + ")", env -> {
                    Set<?> keys = set.evaluateSet(env);
                    env.recordIf(keys.size() > 1, Construct.MAP_VALUE_EQUALS_KEY_SET);
                    return keys.stream().collect(toMap(element -> element, _ -> keys));
                });
            case 2 -> putEntry(map, key, set);
            default -> putEntry(map, key, new Expression("Set(" + key + ")", env -> Set.of(key.evaluate(env))));
        };
    }

    private static Expression putEntry(Expression map, Expression key, Expression value) {
        return new Expression(map + ".put(" + key + ", " + value + ")", env -> {
            Map<Object, Object> updated = new HashMap<>(map.evaluateMap(env));
            updated.put(key.evaluate(env), value.evaluate(env));
            return updated;
        });
    }

    private static Expression createSingletonMap(Expression key) {
        return new Expression(
                        "Map(" + key + " -> Set(" + key + "))",
                        env -> Map.of(key.evaluate(env), Set.of(key.evaluate(env))))
                .tag(Construct.MAP_VALUE_CONTAINS_KEY);
    }
}
