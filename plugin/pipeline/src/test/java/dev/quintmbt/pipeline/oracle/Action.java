package dev.quintmbt.pipeline.oracle;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * An action as Quint text, and its reference interpretation.
 *
 * @param interpretation returns the assignments of every execution; none if the action is disabled
 */
record Action(String text, Function<Environment, List<Map<String, Object>>> interpretation) {
    static Action assign(String variable, Expression value) {
        return new Action(
                variable + "' = " + value, env -> List.of(Map.of(env.qualifier() + variable, value.evaluate(env))));
    }

    static Action guard(Expression condition) {
        return new Action(condition.text(), env -> {
            boolean holds = condition.evaluateBoolean(env);
            env.recordIf(!holds, Construct.FALSE_GUARD);
            return holds ? List.of(Map.of()) : List.of();
        });
    }

    static Action all(List<Action> conjuncts) {
        return new Action(formatBlock("all", conjuncts), env -> {
            List<Map<String, Object>> product = List.of(Map.of());
            for (int i = 0; i < conjuncts.size() && !product.isEmpty(); i++) {
                product = mergePairs(product, conjuncts.get(i).execute(env));
            }
            return product;
        });
    }

    static Action any(List<Action> branches) {
        return new Action(
                        formatBlock("any", branches),
                        env -> branches.stream()
                                .flatMap(branch -> branch.execute(env).stream())
                                .toList())
                .tag(Construct.ANY_OF_ACTIONS);
    }

    static Action nondet(String name, Expression set, Action body) {
        return new Action("{ nondet " + name + " = " + set + ".oneOf(); " + body + " }", env -> {
            Set<?> elements = set.evaluateSet(env);
            env.recordIf(elements.isEmpty(), Construct.NONDET_OVER_EMPTY_SET);
            return elements.stream()
                    .flatMap(element -> body.execute(env.bind(name, element)).stream())
                    .toList();
        });
    }

    static Action let(String name, Expression value, Action body) {
        return new Action(
                        "{ val " + name + " = " + value + "; " + body + " }",
                        env -> body.execute(env.bind(name, value.evaluate(env))))
                .tag(Construct.VAL_IN_ACTION);
    }

    static Action ifElse(Expression condition, Action then, Action otherwise) {
        return new Action(
                "(if (" + condition + ") " + then + " else " + otherwise + ")",
                env -> (condition.evaluateBoolean(env) ? then : otherwise).execute(env));
    }

    List<Map<String, Object>> execute(Environment env) {
        return interpretation.apply(env);
    }

    /** Returns the same action, which records {@code construct} when it is enabled. */
    Action tag(Construct construct) {
        return new Action(text, env -> {
            List<Map<String, Object>> assignments = execute(env);
            env.recordIf(!assignments.isEmpty(), construct);
            return assignments;
        });
    }

    private static List<Map<String, Object>> mergePairs(
            List<Map<String, Object>> left, List<Map<String, Object>> right) {
        List<Map<String, Object>> product = new ArrayList<>();
        for (Map<String, Object> first : left) {
            for (Map<String, Object> second : right) {
                Map<String, Object> merged = new HashMap<>(first);
                merged.putAll(second);
                product.add(merged);
            }
        }
        return product;
    }

    private static String formatBlock(String keyword, List<Action> actions) {
        return actions.stream().map(Action::text).collect(joining(", ", keyword + " { ", " }"));
    }

    @Override
    public String toString() {
        return text;
    }
}
