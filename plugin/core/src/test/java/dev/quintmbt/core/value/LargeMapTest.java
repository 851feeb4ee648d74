package dev.quintmbt.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A map that is stored in chunks behaves like a flat one, and shares what an update leaves unchanged. */
class LargeMapTest {
    @ParameterizedTest
    @ValueSource(ints = {1020, 1024, 1152, 3000})
    void agreesWithTreeMap(int initialSize) {
        Random random = new Random(initialSize);
        TreeMap<Long, Long> expected = new TreeMap<>();
        LongStream.range(0, initialSize).forEach(i -> expected.put(2 * i, i));
        MapValue map = toMapValue(expected);

        for (int i = 0; i < 200; i++) {
            long key = i % 4 == 0 ? expected.lastKey() + 1 : random.nextLong(-10, 2L * initialSize);
            long value = random.nextLong(10_000);
            expected.put(key, value);
            MapValue previous = map;
            map = map.put(IntValue.of(key), IntValue.of(value));

            MapValue rebuilt = toMapValue(expected);
            assertThat(map.find(IntValue.of(key))).isEqualTo(IntValue.of(value));
            assertThat(map.getValues())
                    .isEqualTo(expected.values().stream().map(IntValue::of).toArray());
            assertThat(map.getFingerprint()).isEqualTo(rebuilt.getFingerprint());
            assertThat(map.compareTo(rebuilt)).isZero();
            if (previous.getSize() == map.getSize()) {
                assertThat(Integer.signum(map.compareTo(previous)))
                        .isEqualTo(Integer.signum(Value.compareItems(map.getValues(), previous.getValues())));
            }
        }
    }

    @Test
    void updateSharesAllOtherChunks() {
        TreeMap<Long, Long> entries = new TreeMap<>();
        LongStream.range(0, 25_000).forEach(i -> entries.put(i, i));
        MapValue map = toMapValue(entries);

        MapValue updated = map.withValueAt(12_345, IntValue.of(-1));

        assertThat(updated.getKeys()).isSameAs(map.getKeys());
        assertThat(updated.getSlots()).hasSize(196);
        assertThat(ValueDiff.between("m", map, updated))
                .extracting(ValueDiff::formatAsChange)
                .containsExactly("m[12345]: 12345 -> -1");
        Set<Value> chunks = Collections.newSetFromMap(new IdentityHashMap<>());
        Collections.addAll(chunks, map.getSlots());
        Collections.addAll(chunks, updated.getSlots());
        assertThat(chunks.size()).isEqualTo(197);
    }

    private static MapValue toMapValue(Map<Long, Long> entries) {
        return MapValue.ofPairs(entries.entrySet().stream()
                .map(entry -> new TupleValue(IntValue.of(entry.getKey()), IntValue.of(entry.getValue())))
                .toArray(Value[]::new));
    }
}
