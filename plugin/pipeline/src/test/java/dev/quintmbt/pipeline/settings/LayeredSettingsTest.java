package dev.quintmbt.pipeline.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quintmbt.core.search.SearchBudget;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LayeredSettingsTest {
    private static LayeredSettings createSettings(String text) {
        return new LayeredSettings(List.of(Map.of("skip", " "), Map.of("skip", text), Map.of("skip", "overridden")));
    }

    @Test
    void parsesValuesLeniently() {
        assertThat(createSettings("a, b,\n  c,").getList(Setting.SKIP)).containsExactly("a", "b", "c");
        assertThat(createSettings(" 10_000 ").getInt(Setting.SKIP, 0, 50_000, 1))
                .isEqualTo(10_000);
        assertThat(createSettings("TRUE").getBoolean(Setting.SKIP, false)).isTrue();
        assertThat(createSettings("Complete").getEnum(Setting.SKIP, SearchBudget.QUICK))
                .isEqualTo(SearchBudget.COMPLETE);
        assertThat(createSettings("2 Min").getDuration(Setting.SKIP, Duration.ZERO))
                .hasSeconds(120);
        assertThat(createSettings("250ms").getDuration(Setting.SKIP, Duration.ZERO))
                .hasMillis(250);
    }

    @Test
    void reportsSettingNameAndExpectedFormat() {
        assertThatThrownBy(() -> createSettings("yes").getBoolean(Setting.SKIP, false))
                .hasMessageContainingAll("setting skip", "true or false");
        assertThatThrownBy(() -> createSettings("9999999999").getInt(Setting.SKIP, 0, 5, 1))
                .hasMessageContaining("from 0 to 5");
        assertThatThrownBy(() -> createSettings("deep").getEnum(Setting.SKIP, SearchBudget.QUICK))
                .hasMessageContaining("off, quick, thorough, complete");
        assertThatThrownBy(() -> createSettings("a.b; class").getJavaName(Setting.SKIP))
                .hasMessageContaining("a Java name");
    }
}
