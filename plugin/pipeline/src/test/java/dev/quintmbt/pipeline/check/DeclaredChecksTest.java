package dev.quintmbt.pipeline.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.CounterFixture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that every check that a spec declares is evaluated, explicitly ignored, or reported. */
class DeclaredChecksTest extends AbstractProjectTest {
    @BeforeEach
    void limitTraceCount() {
        project.putSettings("nTraces", "1");
    }

    @Test
    void checksPlainValAndExplainsInference() {
        assertThat(project.copyCases("plain_val_invariant.qnt").expectGenerateFailure())
                .contains(
                        "neverOverbooked is violated after 3 steps",
                        "was inferred",
                        "<ignore>neverOverbooked</ignore>",
                        "<invariants>");
        assertThat(project.putSettings("ignore", "neverOverbooked")
                        .generateSummary()
                        .ignored())
                .containsExactly("neverOverbooked");
    }

    @Test
    void infersOnlyUnusedValsThatHoldInitially() {
        Summary summary = writeModule(CounterFixture.BODY.replace("n < 5", "hasRoom") + """
                val hasRoom = n < 5
                val low = n < 3
                val sound = low or n <= 5
                val full = n == 5
                val ratio = 1 / n > 0
                val constant = 1 < 2
                """)
                .generateSummary();

        assertThat(summary.invariants()).isEqualTo(summary.inferredInvariants()).containsExactly("sound");
        assertThat(summary.notes())
                .contains(
                        "Not inferred as invariants: full (false in an initial state), ratio (cannot be evaluated in an initial state).");
    }

    @Test
    void skipsInferenceWithDeclaredOrListedInvariant() {
        assertThat(writeModule(CounterFixture.CHECKED_BODY + "val low = n < 3\n")
                        .generateSummary()
                        .invariants())
                .containsExactly("natural");
        assertThat(writeModule(CounterFixture.BODY + "val low = n < 3\nval natural = n >= 0\n")
                        .addSpecEntry("invariants", "natural")
                        .generateSummary()
                        .invariants())
                .containsExactly("natural");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            import m.*  invariant small = n < 3                 | The invariant small is violated after 3 steps
            import m as M  invariant small = M::n < 3           | The invariant small is violated after 3 steps
            import m.n  invariant small = n < 3                 | The invariant small is violated after 3 steps
            import m.*  run badTest = init.then(inc).expect(n == 9) | The test badTest failed
            run badTest = assert(1 == 2)                        | The test badTest failed
            assume sane = 1 == 2                                | The assumption sane is false
            """)
    void checksSiblingModule(String declarations, String message) {
        project.writeSpec(
                "m.qnt", "module m {\n" + CounterFixture.CHECKED_BODY + "}\nmodule sibling { " + declarations + " }\n");

        assertThat(project.expectGenerateFailure()).contains(message);
        assertThat(project.addSpecEntry("main", "m").expectGenerateFailure()).contains(message);
        assertThatThrownBy(project::runCheck).hasMessageContaining(message);
        assertThat(project.putSettings("ignore", "sibling").generateSummary().failure())
                .isNull();
    }

    @Test
    void runsTestsOfImportedFileWithoutObligations() {
        project.writeSpec("lib.qnt", "module lib { pure val MAX = 5  run maxTest = assert(MAX == 5) }\n");
        writeModule("import lib.MAX from \"./lib\"\n" + CounterFixture.CHECKED_BODY)
                .addSpecEntry("file", "m.qnt")
                .writeJavaSource("MAdapter", CounterFixture.formatAdapter("n++;", "check.n(n);"))
                .buildAndReplay();
        project.runGate();

        assertThat(project.log).contains("lib: 1 test passed", "The gate passes: 3 obligations met, 0 waived.");
    }

    @Test
    void runsTestThatNoInstanceImports() {
        project.writeSpec("m.qnt", """
                module lib { const N: int  run positiveTest = assert(N > 0) }
                module middle { import lib.N  pure val twice = 2 * N }
                module m { import middle(N = 0).*
                """ + CounterFixture.CHECKED_BODY + "}\n");

        assertThat(project.expectGenerateFailure()).contains("The test positiveTest failed");
    }

    @Test
    void reportsModulesThatCannotRun() {
        writeModule(CounterFixture.CHECKED_BODY)
                .writeSpec(
                        "bank.qnt",
                        "module bank {\nconst N: int\nvar b: int\naction init = b' = N\naction step = b' = b\ninvariant pos = b >= 0\n}\n")
                .writeSpec("tla.qnt", "module tla {\nvar b: int\naction Init = b' = 0\naction Next = b' = b\n}\n");

        assertThat(project.expectGenerateFailure())
                .contains(
                        "the invariant pos (src/test/quint/bank.qnt:6:11)",
                        "import bank(N = ...).*",
                        "<ignore>bank</ignore>")
                .contains("<spec><file>src/test/quint/m.qnt</file><main>m</main></spec>")
                .contains(
                        "<spec><file>src/test/quint/tla.qnt</file><main>tla</main><init>Init</init><step>Next</step></spec>");
        assertThat(project.putSettings("ignore", "bank, tla").generateSummary().ignored())
                .containsExactly("bank", "tla");
    }

    @Test
    void rejectsUnknownNameInIgnore() {
        assertThat(writeModule(CounterFixture.CHECKED_BODY)
                        .putSettings("ignore", "naturel")
                        .expectGenerateFailure())
                .contains("ignore names naturel", "Did you mean natural?");
    }

    @Test
    void runsListedTests() {
        writeModule(CounterFixture.CHECKED_BODY + "run overshoots = init.then(inc).expect(n == 2)\n");

        assertThat(project.generateSummary().notes()).anyMatch(note -> note.endsWith("overshoots."));
        assertThat(project.addSpecEntry("tests", "overshoots").expectGenerateFailure())
                .contains("The test overshoots failed");
    }

    @Test
    void rejectsUndefinedProperty() {
        assertThat(writeModule(CounterFixture.BODY)
                        .addSpecEntry("invariants", "a, ${my.invariants}")
                        .expectGenerateFailure())
                .contains("invariants uses ${my.invariants}, which is not defined");
    }

    @Test
    void reportsActionsThatCannotBeReplayed() {
        Summary summary = writeModule(
                        CounterFixture.CHECKED_BODY.replace("n > 0", "n > 70").replace("inc, dec }", "inc, dec, idle }")
                                + "action idle = n' = n\naction reset = n' = 0\n")
                .generateSummary();

        assertThat(summary.warnings()).containsExactly("These actions are never enabled: dec. Check their guards.");
        assertThat(summary.notes())
                .contains(
                        "No adapter method, so the code is not called for: idle.",
                        "No adapter method, since step does not call: reset.");
    }

    @Test
    void extractsMethodsFromReadOnlyAndGuardedActions() {
        project.copyCases("read_only_action.qnt", "helper_becomes_method.qnt").generate();

        assertThat(project.listAdapterMethods("ReadOnlyActionSpec"))
                .containsExactly("insert(long key)", "lookup(long key)");
        assertThat(project.listAdapterMethods("HelperBecomesMethodSpec"))
                .containsExactly("start()", "finish()", "reset()");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        concrete     | <init>A::Init</init><step>A::Next</step>
        intermediate | module abstractInstance { import abstract(N = ...).* }
        """)
    void suggestsOwnActionsOfRefinedModule(String importer, String advice) {
        String instance = "import abstract(N = 1) as A";
        project.writeSpec("m.qnt", """
            module abstract { const N: int  var a: int  action Init = a' = 0  action Next = a' = N }
            module intermediate { const START: int  var c: int  action Init = c' = START  action Next = c' = 1 - c  %s }
            module concrete { import intermediate(START = 0).*  %s }
            """.formatted(
                        importer.equals("intermediate") ? instance : "", importer.equals("concrete") ? instance : ""))
                .addSpecEntry("file", "m.qnt", "main", "concrete", "init", "Init", "step", "Next");

        assertThat(project.expectGenerateFailure()).contains("Nothing checks the model abstract", advice);
    }
}
