package dev.quintmbt.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class IdsTest {
    private final Ids<Long, String> ids = new Ids<>("order");

    @Test
    void mapsIdsInBothDirections() {
        ids.bind(1L, "a");
        ids.bind(1L, "a");
        assertThat(ids.code(1L)).isEqualTo("a");
        assertThat(ids.code(2L, () -> "new")).isEqualTo("new");
        assertThat(ids.specKeys(Map.of("a", "paid"))).isEqualTo(Map.of(1L, "paid"));
    }

    @Test
    void reportsReusedAndUnknownIds() {
        ids.bind(1L, "a");
        assertThatThrownBy(() -> ids.bind(2L, "a")).hasMessageContaining("reused the id a");
        assertThatThrownBy(() -> ids.bind(1L, "b")).hasMessageContaining("already has a");
        assertThatThrownBy(() -> ids.code(2L)).hasMessageContaining("no id is bound");
        ids.release(1L);
        assertThatThrownBy(() -> ids.spec("a")).hasMessageContaining("unknown order id a");
    }
}
