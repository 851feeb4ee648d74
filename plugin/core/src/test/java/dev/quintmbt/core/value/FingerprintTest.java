package dev.quintmbt.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.transition.States;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Distinct values of one type have distinct fingerprints, also where equal parts could cancel each other out. A search
 * omits a state whose fingerprint collides. At these sample sizes, a random 64-bit collision is negligible.
 */
class FingerprintTest {
    private static final long SEED = 1 + Long.getLong("fingerprint.offset", 0);
    private static final int PAIR_COUNT = 40;

    /** Each builds a value whose type depends only on the type of its two arguments, which are often equal. */
    private static final List<Named<BinaryOperator<Value>>> CONSTRUCTORS = List.of(
            Named.of("a", (a, _) -> a),
            Named.of("Set(a, b)", (a, b) -> EnumeratedSet.of(a, b)),
            Named.of("Set(Set(a), Set(a, b))", (a, b) -> EnumeratedSet.of(EnumeratedSet.of(a), EnumeratedSet.of(a, b))),
            Named.of("[a] or [a, b, a]", (a, b) -> a.compareTo(b) == 0 ? new ListValue(a) : new ListValue(a, b, a)),
            Named.of("(a, b)", (a, b) -> new TupleValue(a, b)),
            Named.of("((a, b), a, b)", (a, b) -> new TupleValue(new TupleValue(a, b), a, b)),
            Named.of("{ x: a, y: Set(a, b) }", (a, b) -> RecordValue.of(Map.of("x", a, "y", EnumeratedSet.of(a, b)))),
            Named.of("A(a) or B(a)", (a, b) -> VariantValue.of(a.compareTo(b) < 0 ? "A" : "B", a)),
            Named.of("Map(a -> b)", (a, b) -> createMap(EnumeratedSet.of(a), _ -> b)),
            Named.of("Map(k -> Set(k))", (a, b) -> createMap(EnumeratedSet.of(a, b), key -> EnumeratedSet.of(key))),
            Named.of("Map(k -> keys)", (a, b) -> createMap(EnumeratedSet.of(a, b), _ -> EnumeratedSet.of(a, b))),
            Named.of(
                    "Map(k -> Map(k -> b))",
                    (a, b) -> createMap(EnumeratedSet.of(a, b), key -> createMap(EnumeratedSet.of(key), _ -> b))));

    static Stream<Named<Function<Random, Value>>> listScalarGenerators() {
        return Stream.of(
                Named.of("small integers", random -> IntValue.of(random.nextInt(-8, 9))),
                Named.of("big integers", FingerprintTest::generateBigInteger),
                Named.of("strings", FingerprintTest::generateString));
    }

    @ParameterizedTest
    @MethodSource("listScalarGenerators")
    void distinctScalarsHaveDistinctFingerprints(Function<Random, Value> generator) {
        Random random = new Random(SEED);
        assertNoCollision(
                "scalars",
                Stream.generate(() -> generator.apply(random)).limit(5000).toList());
    }

    @ParameterizedTest
    @MethodSource("listScalarGenerators")
    void distinctValuesHaveDistinctFingerprints(Function<Random, Value> generator) {
        Random random = new Random(SEED);
        for (Named<BinaryOperator<Value>> inner : CONSTRUCTORS) {
            List<Value> operands = generateOperands(inner.getPayload(), generator, random);
            for (Named<BinaryOperator<Value>> outer : CONSTRUCTORS) {
                assertNoCollision(
                        outer.getName() + " over " + inner.getName(),
                        combineOperands(outer.getPayload(), operands, random));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("listScalarGenerators")
    void distinctStatesHaveDistinctFingerprints(Function<Random, Value> generator) {
        Random random = new Random(SEED);
        for (Named<BinaryOperator<Value>> first : CONSTRUCTORS) {
            for (Named<BinaryOperator<Value>> second : CONSTRUCTORS) {
                List<Value[]> twoVariables = new ArrayList<>();
                List<Value[]> fourVariables = new ArrayList<>();
                for (int i = 0; i < PAIR_COUNT; i++) {
                    Value a = generator.apply(random);
                    Value b = i % 2 == 0 ? a : generator.apply(random);
                    Value x = first.getPayload().apply(a, b);
                    Value y = second.getPayload().apply(a, b);
                    twoVariables.add(new Value[] {x, y});
                    fourVariables.add(new Value[] {a, b, x, y});
                    fourVariables.add(new Value[] {b, a, x, y});
                    // Null is an unassigned variable.
                    fourVariables.add(new Value[] {a, null, x, y});
                    fourVariables.add(new Value[] {null, a, x, y});
                }
                String description = "states with " + first.getName() + " and " + second.getName();
                assertNoCollision(description, twoVariables, Arrays::toString, States::computeFingerprint);
                assertNoCollision(description, fourVariables, Arrays::toString, States::computeFingerprint);
            }
        }
    }

    private static void assertNoCollision(String description, List<Value> values) {
        assertNoCollision(description, values, Value::toString, Value::getFingerprint);
    }

    /** Identifies an item by its text, since {@link Value#equals} and {@link Value#hashCode} use the fingerprint. */
    private static <T> void assertNoCollision(
            String description, List<T> items, Function<T, String> format, Function<T, Long> fingerprint) {
        Map<Long, String> textByFingerprint = new HashMap<>();
        for (T item : items) {
            String text = format.apply(item);
            assertThat(textByFingerprint.computeIfAbsent(fingerprint.apply(item), _ -> text))
                    .as("equal fingerprints in %s", description)
                    .isEqualTo(text);
        }
        assertThat(textByFingerprint).as(description).hasSizeGreaterThan(5);
    }

    private static List<Value> generateOperands(
            BinaryOperator<Value> constructor, Function<Random, Value> generator, Random random) {
        List<Value> scalars =
                Stream.generate(() -> generator.apply(random)).limit(PAIR_COUNT).toList();
        return combineOperands(constructor, scalars, random);
    }

    /** Applies {@code constructor} to equal arguments, and to random pairs in both orders. */
    private static List<Value> combineOperands(BinaryOperator<Value> constructor, List<Value> operands, Random random) {
        List<Value> values = new ArrayList<>();
        for (int i = 0; i < PAIR_COUNT; i++) {
            Value a = operands.get(random.nextInt(operands.size()));
            Value b = operands.get(random.nextInt(operands.size()));
            values.add(constructor.apply(a, a));
            values.add(constructor.apply(a, b));
            values.add(constructor.apply(b, a));
        }
        return values;
    }

    private static Value createMap(EnumeratedSet keys, Function<Value, Value> valueOfKey) {
        return new MapValue(
                keys, Arrays.stream(keys.getElements()).map(valueOfKey).toArray(Value[]::new));
    }

    /** Repeats a few 64-bit words, including those at the bounds of {@code long}. */
    private static Value generateBigInteger(Random random) {
        long[] words = {0, 1, 64, -1, Long.MIN_VALUE, Long.MAX_VALUE};
        BigInteger value = BigInteger.ZERO;
        for (int remaining = random.nextInt(1, 5); remaining > 0; remaining--) {
            value = value.shiftLeft(Long.SIZE).add(BigInteger.valueOf(words[random.nextInt(words.length)]));
        }
        return IntValue.of(value);
    }

    /** The tokens include the variant labels, and "Aa" and "BB", whose {@link String#hashCode} is equal. */
    private static Value generateString(Random random) {
        List<String> tokens = List.of("A", "B", "Aa", "BB", "long prefix");
        StringBuilder text = new StringBuilder();
        for (int remaining = random.nextInt(5); remaining > 0; remaining--) {
            text.append(tokens.get(random.nextInt(tokens.size())));
        }
        return StrValue.of(text.toString());
    }
}
