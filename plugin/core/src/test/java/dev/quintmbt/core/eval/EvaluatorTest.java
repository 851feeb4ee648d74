package dev.quintmbt.core.eval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.StoredModels;
import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.simulation.TestRunner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvaluatorTest {
    private final Model model = StoredModels.read("expressions");

    @ParameterizedTest
    @ValueSource(strings = {"integers", "sets", "lists", "maps", "records", "variants"})
    void acceptsTrueAssertion(String name) {
        assertThat(runTest(name).failure()).isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "falseAssertion, assert, 13",
        "divisionByZero, zero, 14",
        "missingKey, key, 15",
        "indexOutOfRange, index, 16"
    })
    void reportsCauseAndLineOfFailure(String name, String cause, int line) {
        assertThat(runTest(name).failure().lines().findFirst().orElseThrow()).containsIgnoringCase(cause);
        assertThat(runTest(name).failure()).contains("expressions.qnt:" + line + ":");
    }

    private TestRunner.Run runTest(String name) {
        Model.NamedTerm test = model.tests().stream()
                .filter(candidate -> candidate.name().equals(name + "Test"))
                .findFirst()
                .orElseThrow();
        try (OrderedExecutor executor = new OrderedExecutor(1)) {
            return new TestRunner(model, test, null).sampleRuns(1, 1, executor).run();
        }
    }
}
