package dev.quintmbt.core.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.RangeSet;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.TupleValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A binary trace decodes to the same trace that its ITF file contains. */
class BinaryTraceTest {
    private static final List<String> TEXTS = List.of("", "a", "tag", "\"å\n", "😀", "\ud83d", "x".repeat(70_000));

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void roundTripsRandomTraces(long seed) {
        Random random = new Random(seed);
        for (int iteration = 0; iteration < 20; iteration++) {
            List<Step> steps = new ArrayList<>();
            for (Call.Kind kind : Call.Kind.values()) {
                steps.add(new Step(
                        List.of(new Call(kind, "first", generateFields(random, 1)), Call.stutter("second")),
                        List.of(new Step.Choice("pick", generateValue(random, 1))),
                        generateFields(random, 3)));
            }
            Trace trace = Trace.of(steps).withMeta(Trace.DESCRIPTION, generateText(random));
            Trace decoded = BinaryTraceReader.decode(BinaryTraceWriter.encode(trace));

            assertThat(decoded).isEqualTo(trace);
            // Value.equals ignores the field names of records.
            assertThat(toItf(decoded)).isEqualTo(toItf(trace));
            assertThat(BinaryTraceWriter.encode(decoded)).isEqualTo(BinaryTraceWriter.encode(trace));
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {(1 << 30) - 1, 1 << 30, -(1 << 30), -(1 << 30) - 1, 1L << 32, Long.MIN_VALUE})
    void roundTripsIntegersAroundTheInlineRange(long number) {
        Value list = new ListValue(IntValue.of(number), IntValue.of(~number));
        List<Step> steps = List.of(new Step(List.of(Call.init("init")), List.of(), Map.of("x", list)));

        assertThat(BinaryTraceReader.decode(BinaryTraceWriter.encode(Trace.of(steps)))
                        .steps())
                .isEqualTo(steps);
    }

    @Test
    void preservesFieldNamesOfRecordsWithEqualValues() {
        Trace trace = Trace.of(List.of(new Step(
                List.of(Call.init("init")),
                List.of(),
                new TreeMap<>(Map.of(
                        "x", RecordValue.of(Map.of("a", BoolValue.TRUE)),
                        "y", RecordValue.of(Map.of("b", BoolValue.TRUE)))))));
        assertThat(toItf(BinaryTraceReader.decode(BinaryTraceWriter.encode(trace))))
                .contains("\"x\":{\"a\":true},\"y\":{\"b\":true}");
    }

    private static String toItf(Trace trace) {
        return new String(ItfWriter.write(trace), UTF_8);
    }

    private static Value generateValue(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 4 : 10)) {
            case 0 -> BoolValue.of(random.nextBoolean());
            case 1 -> IntValue.of(new BigInteger(random.nextInt(80), random).subtract(BigInteger.TEN));
            case 2 -> StrValue.of(generateText(random));
            case 3 -> new RangeSet(IntValue.of(1), IntValue.of(random.nextLong(4)));
            case 4 -> new ListValue(generateValues(random, depth - 1));
            case 5 -> new TupleValue(generateValues(random, depth - 1));
            case 6 -> EnumeratedSet.of(generateValues(random, depth - 1));
            case 7 -> RecordValue.of(generateFields(random, depth - 1));
            case 8 -> VariantValue.of(generateText(random), generateValue(random, depth - 1));
            default ->
                MapValue.ofPairs(Stream.of(generateValues(random, depth - 1))
                        .map(key -> new TupleValue(key, generateValue(random, depth - 1)))
                        .toArray(Value[]::new));
        };
    }

    private static Value[] generateValues(Random random, int depth) {
        return Stream.generate(() -> generateValue(random, depth))
                .limit(random.nextInt(4))
                .toArray(Value[]::new);
    }

    private static Map<String, Value> generateFields(Random random, int depth) {
        Map<String, Value> fields = new TreeMap<>();
        for (Value value : generateValues(random, depth)) {
            fields.put("field" + random.nextInt(5), value);
        }
        return fields;
    }

    private static String generateText(Random random) {
        return TEXTS.get(random.nextInt(TEXTS.size()));
    }
}
