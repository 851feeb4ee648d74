package dev.quintmbt.smt.formula;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExprFactoryTest {
    private static final int MAX_VALUE = 200;

    private final Random random = new Random(1);
    private final ExprFactory factory = new ExprFactory();
    private final List<Expr> variables = List.of(
            factory.newInteger(Interval.of(-2, 3)),
            factory.newInteger(Interval.NATURALS),
            factory.newInteger(Interval.ALL),
            factory.newInteger(Interval.of(-MAX_VALUE, -1)));

    /** A formula, and the same computation without any simplification. */
    private record Sample(Expr expr, Function<Map<Expr, BigInteger>, BigInteger> reference) {}

    @Test
    void simplificationPreservesValuesAndBounds() {
        for (int i = 0; i < 3000; i++) {
            Sample sample = generateInteger(4);
            for (int j = 0; j < 10; j++) {
                Map<Expr, BigInteger> values =
                        variables.stream().collect(Collectors.toMap(variable -> variable, this::drawValue));
                BigInteger expected = sample.reference().apply(values);
                assertThat(new Assignment(values).evaluate(sample.expr()))
                        .as("sample %d", i)
                        .isEqualTo(expected);
                assertThat(sample.expr().getBounds().contains(expected))
                        .as("bounds of sample %d", i)
                        .isTrue();
            }
        }
    }

    private BigInteger drawValue(Expr variable) {
        int limit = random.nextBoolean() ? 3 : MAX_VALUE;
        return Stream.generate(() -> BigInteger.valueOf(random.nextInt(-limit, limit + 1)))
                .filter(variable.getBounds()::contains)
                .findFirst()
                .orElseThrow();
    }

    private Sample generateInteger(int depth) {
        if (depth == 0 || random.nextInt(6) == 0) {
            Expr variable = variables.get(random.nextInt(variables.size()));
            BigInteger constant = BigInteger.valueOf(random.nextInt(-3, 4));
            return random.nextBoolean()
                    ? new Sample(variable, values -> values.get(variable))
                    : new Sample(factory.of(constant), _ -> constant);
        }
        Sample a = generateInteger(depth - 1);
        Sample b = generateInteger(depth - 1);
        return switch (random.nextInt(9)) {
            case 0 -> combine(factory.add(a.expr(), b.expr()), a, b, BigInteger::add);
            case 1 -> combine(factory.subtract(a.expr(), b.expr()), a, b, BigInteger::subtract);
            case 2 -> combine(factory.multiply(a.expr(), b.expr()), a, b, BigInteger::multiply);
            case 3 -> combine(factory.divide(a.expr(), b.expr()), a, b, (x, y) -> y.signum() == 0 ? x : x.divide(y));
            case 4 ->
                combine(factory.remainder(a.expr(), b.expr()), a, b, (x, y) -> y.signum() == 0 ? y : x.remainder(y));
            case 5 -> combine(factory.abs(a.expr()), a, b, (x, _) -> x.abs());
            case 6 -> generateConditional(factory.equal(a.expr(), b.expr()), a, b, order -> order == 0);
            case 7 -> generateConditional(factory.less(a.expr(), b.expr()), a, b, order -> order < 0);
            default -> generateConditional(factory.lessOrEqual(a.expr(), b.expr()), a, b, order -> order <= 0);
        };
    }

    private static Sample combine(Expr expr, Sample a, Sample b, BinaryOperator<BigInteger> operator) {
        return new Sample(
                expr,
                values -> operator.apply(
                        a.reference().apply(values), b.reference().apply(values)));
    }

    private Sample generateConditional(Expr condition, Sample a, Sample b, IntPredicate acceptsOrder) {
        Sample then = generateInteger(random.nextInt(2));
        Sample otherwise = generateInteger(0);
        return new Sample(
                factory.ite(condition, then.expr(), otherwise.expr()),
                values -> (acceptsOrder.test(a.reference()
                                        .apply(values)
                                        .compareTo(b.reference().apply(values)))
                                ? then
                                : otherwise)
                        .reference()
                        .apply(values));
    }
}
