package dev.quintmbt.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Equality, hashing and ordering of values are independent of their representation. */
class ValueLawsTest {
    private static final List<UnaryOperator<Value>> CONTAINERS = List.of(
            value -> value,
            EnumeratedSet::of,
            ListValue::new,
            value -> new TupleValue(value, IntValue.of(1)),
            value -> RecordValue.of(Map.of("field", value)),
            value -> VariantValue.of("Some", value),
            value -> MapValue.ofPairs(new Value[] {new TupleValue(value, value)}));

    private record EqualPair(Value first, Value second) {}

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void equalityHashAndOrderAreIndependentOfRepresentation(long seed) {
        Random random = new Random(seed);
        for (int iteration = 0; iteration < 400; iteration++) {
            int kind = random.nextInt(5);
            UnaryOperator<Value> inner = CONTAINERS.get(random.nextInt(CONTAINERS.size()));
            Function<Value, Value> wrap = inner.andThen(CONTAINERS.get(random.nextInt(CONTAINERS.size())));
            EqualPair pair = generateEqualPair(kind, random);
            Value first = wrap.apply(pair.first());
            Value second = wrap.apply(pair.second());
            Value third = wrap.apply(generateEqualPair(kind, random).first());

            assertThat(first).isEqualTo(second).hasSameHashCodeAs(second).isEqualByComparingTo(second);
            assertThat(Fingerprints.of(0, new Value[] {first})).isEqualTo(Fingerprints.of(0, new Value[] {second}));
            assertThat(Integer.signum(first.compareTo(third))).isEqualTo(-Integer.signum(third.compareTo(second)));
            assertThat(first.compareTo(third) == 0).isEqualTo(first.equals(third));
        }
    }

    private static EqualPair generateEqualPair(int kind, Random random) {
        if (kind == 0) {
            BigInteger number = new BigInteger(random.nextInt(80), random).subtract(BigInteger.TEN);
            BigInteger factor = BigInteger.TWO.pow(random.nextInt(90));
            return new EqualPair(
                    IntValue.of(number), IntValue.of(number.multiply(factor)).dividedBy(IntValue.of(factor)));
        }
        SetValue lazy = switch (kind) {
            case 1 -> generateRange(random);
            case 2 -> new PowerSet(generateRange(random));
            case 3 -> new ProductSet(generateRange(random), generateRange(random));
            default -> new FunctionSet(generateRange(random), generateRange(random));
        };
        List<Value> elements = new ArrayList<>();
        for (long i = 0; i < lazy.getCount(); i++) {
            elements.add(lazy.getElement(i));
            elements.add(lazy.getElement(i));
        }
        Collections.shuffle(elements, random);
        return new EqualPair(lazy, EnumeratedSet.of(elements.toArray(Value[]::new)));
    }

    private static SetValue generateRange(Random random) {
        int first = random.nextInt(3) - 1;
        return new RangeSet(IntValue.of(first), IntValue.of(first + random.nextLong(5) - 2));
    }
}
