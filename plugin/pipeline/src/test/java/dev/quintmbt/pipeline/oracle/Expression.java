package dev.quintmbt.pipeline.oracle;

import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** An expression as Quint text, and its reference interpretation. */
record Expression(String text, Function<Environment, Object> interpretation) {
    static Expression ofName(String name) {
        return new Expression(name, env -> env.getValue(name));
    }

    static Expression ofInt(int value) {
        return new Expression(String.valueOf(value), _ -> value);
    }

    Object evaluate(Environment env) {
        return interpretation.apply(env);
    }

    boolean evaluateBoolean(Environment env) {
        return (Boolean) evaluate(env);
    }

    int evaluateInt(Environment env) {
        return (Integer) evaluate(env);
    }

    Set<?> evaluateSet(Environment env) {
        return (Set<?>) evaluate(env);
    }

    Map<?, ?> evaluateMap(Environment env) {
        return (Map<?, ?>) evaluate(env);
    }

    Expression modulo(Expression divisor) {
        return new Expression("(" + this + " % " + divisor + ")", env -> evaluateInt(env) % divisor.evaluateInt(env));
    }

    Expression plus(Expression other) {
        return new Expression("(" + this + " + " + other + ")", env -> evaluateInt(env) + other.evaluateInt(env));
    }

    /** Returns the same expression, which records {@code construct} when it is evaluated. */
    Expression tag(Construct construct) {
        return new Expression(text, env -> {
            env.executed().add(construct);
            return evaluate(env);
        });
    }

    @Override
    public String toString() {
        return text;
    }
}
