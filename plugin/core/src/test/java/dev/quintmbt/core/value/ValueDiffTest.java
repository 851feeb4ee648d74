package dev.quintmbt.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ValueDiffTest {
    private final List<ValueDiff> differences = ValueDiff.between(
            "held", EnumeratedSet.of(IntValue.of(1), IntValue.of(2)), EnumeratedSet.of(IntValue.of(2), IntValue.of(3)));

    @Test
    void reportsSetDifferencesPerElement() {
        assertThat(differences)
                .extracting(difference -> difference.describe("spec", "code"))
                .containsExactly("held: spec has 1, code does not", "held: code has 3, spec does not");
        assertThat(differences).extracting(ValueDiff::formatAsChange).containsExactly("held: loses 1", "held: gains 3");
    }
}
