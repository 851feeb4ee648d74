package dev.quintmbt.junit.internal.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class CollectionMatcherTest {
    private static final List<Long> NUMBERS =
            LongStream.range(5000, 5300).boxed().toList();

    record Ledger(Map<Long, String> owners, Set<Long> ids, List<Long> order) {}

    @Test
    void returnsTheExpectedCollectionsIfTheyAreEqual() {
        Ledger ledger = new Ledger(createMap(), new HashSet<>(NUMBERS), NUMBERS);
        RecordValue expected = (RecordValue) new ValueEncoder().encode(ledger);

        RecordValue actual = (RecordValue) new ValueEncoder().encode(ledger, expected);

        for (String name : List.of("owners", "ids", "order")) {
            assertThat((Object) actual.get(name)).isNotNull().isSameAs(expected.get(name));
        }
    }

    @Test
    void encodesMapThatDiffers() {
        List<Consumer<Map<Long, String>>> changes = List.of(
                map -> map.put(5100L, "other"),
                map -> map.put(5100L, null),
                map -> map.put(1L, "owner"),
                map -> map.remove(5299L),
                map -> map.put(1L, map.remove(5100L)));
        for (Consumer<Map<Long, String>> change : changes) {
            Map<Long, String> actual = createMap();
            change.accept(actual);
            assertEncodedInFull(actual, createMap());
        }
    }

    @Test
    void encodesSetOrListThatDiffers() {
        List<Long> longer = LongStream.range(5000, 5301).boxed().toList();
        for (List<Long> actual : List.of(longer, longer.subList(1, 301), longer.subList(0, 299))) {
            assertEncodedInFull(actual, NUMBERS);
            assertEncodedInFull(new HashSet<>(actual), new HashSet<>(NUMBERS));
        }
        assertEncodedInFull(NUMBERS.reversed(), NUMBERS);
        assertEncodedInFull(NUMBERS, new HashSet<>(NUMBERS));
    }

    @Test
    void detectsDuplicateElement() {
        Set<Number> actual = new HashSet<>(NUMBERS);
        actual.add(5000);

        assertEncodedInFull(actual, new HashSet<>(NUMBERS));
    }

    private static void assertEncodedInFull(Object actual, Object expected) {
        Value expectedValue = new ValueEncoder().encode(expected);
        assertThat((Object) new ValueEncoder().encode(actual, expectedValue))
                .isNotEqualTo(expectedValue)
                .isEqualTo(new ValueEncoder().encode(actual));
    }

    private static Map<Long, String> createMap() {
        Map<Long, String> map = new HashMap<>();
        NUMBERS.forEach(number -> map.put(number, "owner"));
        return map;
    }
}
