package dev.quintmbt.core.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.StructuralSharing;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What a step leaves unchanged is stored once, in a binary trace and in memory after either format is read. */
class LargeTraceTest {
    private static final int ENTRY_COUNT = 5000;
    private static final int STEP_COUNT = 20;

    @Test
    void binaryTraceStoresOnlyChanges() {
        Trace trace = createTrace();
        int initialSize = BinaryTraceWriter.encode(Trace.of(trace.steps().subList(0, 1))).length;

        byte[] bytes = BinaryTraceWriter.encode(trace);

        assertThat(initialSize).isLessThan(4 * ENTRY_COUNT);
        assertThat(bytes.length - initialSize).isLessThan(1000 * STEP_COUNT);
        Trace decoded = BinaryTraceReader.decode(bytes);
        assertThat(decoded.steps()).isEqualTo(trace.steps());
        assertSharesMapChunks(decoded);
    }

    @Test
    void itfReaderSharesUnchangedValues() {
        Trace trace = createTrace();

        Trace parsed = ItfReader.read("large.itf.json", ItfWriter.openStream(trace));

        assertThat(parsed.steps()).isEqualTo(trace.steps());
        assertSharesMapChunks(parsed);
        assertThat(countDistinctObjects(parsed, state -> ((SetValue) state.get("set")).getElements()))
                .isEqualTo(ENTRY_COUNT + STEP_COUNT);
        assertThat(BinaryTraceWriter.encode(parsed)).isEqualTo(BinaryTraceWriter.encode(trace));
    }

    @Test
    void refusesTraceWithTooManyStepsForTheHeap() {
        Step step = new Step(List.of(Call.stutter("step")), List.of(), Map.of("x", BoolValue.TRUE));
        Trace trace = Trace.of(Collections.nCopies(1001, step));

        assertThatThrownBy(() -> ItfReader.read("long.itf.json", ItfWriter.openStream(trace), 2 << 20))
                .hasMessage("long.itf.json has 1,000 steps, which do not fit in a heap of 2 MiB."
                        + " Give Maven more heap (MAVEN_OPTS=-Xmx1g), or shorten the trace.");
        assertThat(ItfReader.read("long.itf.json", ItfWriter.openStream(trace), 3 << 20)
                        .getLength())
                .isEqualTo(1000);
    }

    @Test
    void sharingPreservesFieldNames() {
        Value previous = new ListValue(RecordValue.of(Map.of("a", BoolValue.TRUE)));
        Value value = new ListValue(RecordValue.of(Map.of("b", BoolValue.TRUE)));

        assertThat(StructuralSharing.shareUnchanged(value, previous)).hasToString("[{ b: true }]");
    }

    @Test
    void countsNestedValuesOfAllSteps() {
        Trace trace = Trace.of(createTrace().steps().subList(0, 2));
        long valueCount = 2 * (3L * ENTRY_COUNT + 2) + 1;

        assertThat(trace.hasMoreValuesThan(valueCount - 1)).isTrue();
        assertThat(trace.hasMoreValuesThan(valueCount)).isFalse();
    }

    private static void assertSharesMapChunks(Trace trace) {
        assertThat(countDistinctObjects(trace, state -> ((MapValue) state.get("map")).getSlots()))
                .isEqualTo(Math.ceilDiv(ENTRY_COUNT, 128) + STEP_COUNT);
        assertThat(countDistinctObjects(trace, state -> new Value[] {((MapValue) state.get("map")).getKeys()}))
                .isEqualTo(1);
    }

    private static int countDistinctObjects(Trace trace, Function<Map<String, Value>, Value[]> getParts) {
        Set<Value> objects = Collections.newSetFromMap(new IdentityHashMap<>());
        trace.steps().forEach(step -> Collections.addAll(objects, getParts.apply(step.state())));
        return objects.size();
    }

    /** Each step replaces one value of a map, and inserts one element in the middle of a set. */
    private static Trace createTrace() {
        EnumeratedSet keys = EnumeratedSet.of(LongStream.range(0, ENTRY_COUNT)
                .mapToObj(i -> IntValue.of(2 * i))
                .toArray(Value[]::new));
        MapValue map = new MapValue(keys, keys.getElements());
        SetValue set = keys;
        List<Step> steps = new ArrayList<>();
        for (int i = 0; i <= STEP_COUNT; i++) {
            steps.add(
                    new Step(List.of(Call.stutter("step")), List.of(), new TreeMap<>(Map.of("map", map, "set", set))));
            map = map.withValueAt(200 * i, IntValue.of(-1));
            set = set.union(EnumeratedSet.of(IntValue.of(400L * i + 1)));
        }
        return Trace.of(steps);
    }
}
