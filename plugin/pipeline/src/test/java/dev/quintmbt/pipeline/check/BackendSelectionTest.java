package dev.quintmbt.pipeline.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.CounterFixture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests {@code backend=auto}. The timeout fails a test if a slow spec is assigned to Quint's evaluator. */
class BackendSelectionTest extends AbstractProjectTest {
    @BeforeEach
    void setTimeout() {
        project.putSettings("timeout", "100s");
    }

    @ParameterizedTest
    @CsvSource({
        "choose_some, does not support chooseSome",
        "zero_reps, does not support zero repetitions",
        "nested_instances, merges the nested instances",
        "big_nested_pick, would take too long",
        "slow_filtered_pick, would take too long"
    })
    void selectsEngineAndGivesReason(String name, String reason) {
        Summary summary = project.copyCases(name + ".qnt")
                .addSpecEntry("file", name + ".qnt", "replay", "false")
                .generateSummary();

        assertThat(summary.backend()).isEqualTo("jvm");
        assertThat(summary.notes()).anyMatch(note -> note.startsWith("Backend jvm, since") && note.contains(reason));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            auto       | (n + 2) ^ 100000000 > 0                    | is past the limit of 16777216 bits
            auto       | 1.to(20000000).map(x => x + n).size() > 0  | Cannot list 20,000,000 elements
            typescript | 1.to(20000000).map(x => x + n).size() > 0  | Cannot list 20,000,000 elements
            """)
    void reportsLimit(String backend, String invariant, String message) {
        assertThat(writeModule(CounterFixture.BODY + "invariant large = " + invariant + "\n")
                        .putSettings("backend", backend)
                        .expectGenerateFailure())
                .contains(message);
    }

    @Test
    void matchesPinnedTraceAmongThousandsOfStateDependentSets() {
        writeModule("""
                var shelves: Set[int]
                action init = shelves' = Set(1, 2)
                action arrange(chosen: Set[int]): bool = shelves' = chosen
                action step = {
                  nondet chosen = 1.to(14).powerset().filter(s => s != shelves).oneOf()
                  arrange(chosen)
                }
                """)
                .putSettings("search", "off", "nTraces", "1", "maxSamples", "1", "backend", "jvm")
                .writeSpec(
                        "pinned/m/states.json",
                        "{\"states\": [{\"shelves\": [1, 2]}, {\"shelves\": [3, 14]}, {\"shelves\": []}]}")
                .generate();

        assertThat(getLabels(project.loadTrace("m", "pinned-states")))
                .containsExactly("init", "arrange(Set(3, 14))", "arrange(Set())");
    }

    @Test
    void keepsQuintForRepetitionsThatAreNeverZero() {
        assertThat(writeModule(CounterFixture.CHECKED_BODY
                                + "run incTimes(k) = k.reps(_ => inc)\nrun twiceTest = init.then(incTimes(2))\n")
                        .generateSummary()
                        .backend())
                .isEqualTo("typescript");
    }
}
