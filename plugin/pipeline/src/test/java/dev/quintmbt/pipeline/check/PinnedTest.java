package dev.quintmbt.pipeline.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.ProcessResult;
import dev.quintmbt.pipeline.testing.TestProject;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests pinned traces written by this plugin, Quint and Apalache. */
class PinnedTest extends AbstractProjectTest {
    private static final String SPEC = """
            type Last = Nothing | Paid({ who: str, amount: int })
            var balance: int
            var last: Last
            action init = all { balance' = 0, last' = Nothing }
            action pay(who: str, amount: int): bool = all { amount > 0, balance' = balance + amount, last' = Paid({ who: who, amount: amount }) }
            action spend = all { balance >= 2, balance' = balance - 2, last' = last }
            action step = any { spend, nondet who = Set("a", "b").oneOf()  nondet amount = 1.to(10^12).oneOf()  pay(who, amount) }
            """;
    private static final String CALLS_ONLY_TRACE = """
            {"states": [
              {"#meta": {"calls": [{"action": "init", "kind": "init"}]}},
              {"#meta": {"calls": [{"action": "pay", "args": {"amount": 3, "who": "b"}}]}},
              {"#meta": {"calls": [{"action": "spend"}]}}
            ]}
            """;

    @BeforeEach
    void writeSpec() {
        writeModule(SPEC).putSettings("search", "off", "nTraces", "2");
    }

    private TestProject writePinnedTrace(String text) {
        return project.writeSpec("pinned/m/mine.itf.json", text);
    }

    private Trace generatePinnedTrace() {
        project.generate();
        return project.loadTrace("m", "pinned-mine");
    }

    @Test
    void recomputesStatesFromCurrentSpec() {
        writePinnedTrace(CALLS_ONLY_TRACE);
        assertThat(getValues(generatePinnedTrace(), "balance")).containsExactly("0", "3", "1");
        writeModule(SPEC.replace("balance + amount", "balance + 2 * amount").replace("who", "payer"));
        assertThat(getValues(generatePinnedTrace(), "balance")).containsExactly("0", "6", "4");
    }

    @Test
    void checksInvariantsOnPinnedTrace() {
        writePinnedTrace(CALLS_ONLY_TRACE)
                .writeSpec("m.qnt", "module m {\n" + SPEC + "invariant notOne = balance != 1\n}\n");
        assertThat(project.expectGenerateFailure())
                .contains("notOne is violated after 2 steps", "the pinned trace src/test/quint/pinned/m/mine.itf.json");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "balance >= 2|balance >= 4|step 2, spend(): the spec does not allow this.|m.qnt:7:22: This guard is false",
                "amount > 0|amount > 0 and who != \"b\"|step 1, pay(3, \"b\")|m.qnt:6:64: This guard is false",
                "any { spend,|any { all { balance > 9, spend },|step 2, spend()|m.qnt:8:27: This guard is false",
                "Set(\"a\", \"b\")|Set(\"a\")|step 1, pay(|There is no such value to pick",
                "spend|spent|step 2, spend(): the spec has no action spend|Did you mean spent?"
            })
    void reportsDisabledStepWithItsGuard(String target, String replacement, String step, String reason) {
        writePinnedTrace(CALLS_ONLY_TRACE)
                .writeSpec("m.qnt", "module m {\n" + SPEC.replace(target, replacement) + "}\n");
        assertThat(project.expectGenerateFailure()).contains("pinned/m/mine.itf.json", step, reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--mbt", "--no-mbt"})
    void acceptsQuintCliTrace(String option) {
        ProcessResult.run(
                projectDirectory,
                ProcessResult.buildQuintCommand(List.of(
                        "run",
                        "src/test/quint/m.qnt",
                        "--backend=typescript",
                        "--seed=5",
                        "--max-steps=8",
                        option,
                        "--out-itf=own.itf.json")));
        writePinnedTrace(TestProject.readText(projectDirectory.resolve("own.itf.json")));
        Trace trace = generatePinnedTrace();
        assertThat(getValues(trace, "balance"))
                .hasSize(9)
                .isEqualTo(getValues(TestProject.readTrace(projectDirectory.resolve("own.itf.json")), "balance"));
        assertThat(getLabels(trace))
                .anyMatch(label -> label.startsWith("pay(\""))
                .contains("spend()");
    }

    @Test
    void acceptsApalacheTrace() {
        writePinnedTrace("\uFEFF" + """
                {"#meta": {"format": "ITF", "varTypes": {"balance": "Int"}}, "params": ["N"], "vars": ["m::balance", "last"], "loop": 1,
                 "states": [
                  {"#meta": {"index": 0}, "N": 3, "m::balance": 0, "last": {"tag": "Nothing", "value": {"tag": "UNIT"}}},
                  {"N": 3, "m::balance": {"#bigint": "999999999"}, "last": {"tag": "Paid", "value": {"who": "a", "amount": 999999999}}}]}
                """.replace("\n", "\r\n"));
        assertThat(getLabels(generatePinnedTrace())).containsExactly("init", "pay(\"a\", 999999999)");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"states\": [{\"balance\": 0},|mine.itf.json:1:28: Unexpected end-of-input",
                "{\"states\": [{\"balance\": {\"#unserializable\": \"Int\"}}]}|mine.itf.json:1:45: The tool that wrote this trace could not write Int",
                "{\"#meta\": {\"formatVersion\": 2}}|format version 2",
                "{\"states\": [{\"balanse\": 0}]}|step 0: the spec has no variable balanse. Did you mean balance?",
                "{\"states\": [{\"balance\": \"0\"}]}|balance is \"0\", which is not of its type",
                "{\"states\": [{\"balance\": 0}, {\"balance\": -2}]}|step 1: no step of the spec leads to this state"
            })
    void reportsFileAndLocationOfInvalidTrace(String text, String message) {
        assertThat(writePinnedTrace(text).expectGenerateFailure())
                .contains("src/test/quint/pinned/m/mine.itf.json", message);
    }

    @Test
    void pinsAllTracesWithoutOverwriting() {
        project.generate();
        assertThatThrownBy(() -> project.pinTrace(null)).hasMessageContaining("no failure or counterexample");
        project.pinTrace("all");
        project.pinTrace("all");
        project.putSettings("maxSteps", "3").generate();
        project.pinTrace("seed1-trace01");
        project.generate();
        assertThat(project.loadTraces("m", "pinned"))
                .extracting(Trace::getLength)
                .containsExactly(3, 20, 20);
    }

    @Test
    void keepsPinnedCounterexampleAfterSpecFix() {
        String invariant = "invariant small = balance < 10^11\n";
        writeModule(SPEC + invariant).expectGenerateFailure();
        project.pinTrace(null);
        writeModule(SPEC.replace("balance + amount", "(balance + amount) % 100") + invariant);
        assertThat(project.generateSummary().traces()).containsEntry("pinned", 1);
    }

    @Test
    void rejectsOrphanedPinnedTrace() {
        assertThat(writePinnedTrace(CALLS_ONLY_TRACE)
                        .addSpecEntry("file", "m.qnt", "name", "n")
                        .expectGenerateFailure())
                .contains("pinned/m/mine.itf.json belongs to no spec");
    }

    @Test
    void requiresAndReplaysExpectedViolation() {
        writeModule(SPEC + "invariant small = balance < 10^11\ninvariant solvent = balance >= 0\n");
        Summary summary = project.addSpecEntry("file", "m.qnt", "expectViolation", "small")
                .generateSummary();
        assertThat(summary.formatHeadline()).contains("small is violated as expected", "1 counterexample");
        assertThat(project.clearSpecEntries()
                        .addSpecEntry("file", "m.qnt", "expectViolation", "solvent")
                        .expectGenerateFailure())
                .contains("small is violated");
        assertThat(writeModule(SPEC + "invariant solvent = balance >= 0\n").expectGenerateFailure())
                .contains("solvent was expected to be violated");
    }
}
