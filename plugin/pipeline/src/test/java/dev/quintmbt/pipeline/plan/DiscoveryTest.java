package dev.quintmbt.pipeline.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.cache.BuiltSpec;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.TestProject;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the discovery of specs and of their invariants and tests. */
class DiscoveryTest extends AbstractProjectTest {
    private static final String TRANSITION_SYSTEM =
            "var n: int\naction init = n' = 0\naction step = n' = (n + 1) % 3\n";
    private static final String LIBRARY = "module lib {\nconst N: int\n" + TRANSITION_SYSTEM
            + "invariant small = n < N\nrun startTest = init.expect(n < N)\n}\n";

    private List<String> generateSpecNames() {
        return project.generate().stream().map(BuiltSpec::name).toList();
    }

    @Test
    void failsWithoutSpec() {
        assertThat(project.expectGenerateFailure()).contains("No spec found", "src/test/quint");
        assertThat(writeModule("pure val one = 1\n").expectGenerateFailure())
                .contains("No spec found", "init and step");
    }

    @Test
    void discoversSpecsPerModule() {
        project.writeSpec(
                        "a.qnt",
                        LIBRARY
                                + "module three { import lib(N = 3).* }\nmodule again { import plain.* from \"sub/b\" }\n")
                .writeSpec("sub/b.qnt", "module plain {\n" + TRANSITION_SYSTEM + "}\n");
        assertThat(generateSpecNames()).containsExactly("plain", "three");
    }

    @Test
    void checksModuleThatOnlyAddsInvariant() {
        project.writeSpec(
                "a.qnt",
                "module plain {\n" + TRANSITION_SYSTEM
                        + "}\nmodule stricter { import plain.*\ninvariant tiny = n < 2 }\n");
        assertThat(project.expectGenerateFailure()).contains("Spec stricter", "tiny is violated");
    }

    @Test
    void requiresInstanceForLibraryTests() {
        project.writeSpec("lib.qnt", LIBRARY).writeSpec("m.qnt", "module m {\n" + TRANSITION_SYSTEM + "}\n");
        assertThat(project.expectGenerateFailure())
                .contains("Nothing checks", "startTest (src/test/quint/lib.qnt:7:5)");
        project.writeSpec("user.qnt", "module user { import lib(N = 5).* from \"lib\" }\n");
        assertThat(generateSpecNames()).containsExactly("m", "user");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "import lib(N = 2) as q\naction init = q::init\naction step = q::step",
                "import middle(M = 2) as q\naction init = q::init\naction step = q::step"
            })
    void checksInvariantsOfUsedInstances(String body) {
        project.writeSpec(
                        "m.qnt",
                        LIBRARY
                                + "module middle { const M: int\nimport lib(N = M) as inner\naction init = inner::init\naction step = inner::step }\nmodule m {\n"
                                + body + "\n}\n")
                .putSettings("search", "off");
        assertThat(project.expectGenerateFailure())
                .containsPattern("invariant q::(inner::)?small is violated after 2 steps");
    }

    @Test
    void runsOnlyListedSpecsAndWarnsOfUnusedFiles() {
        project.writeSpec("a.qnt", LIBRARY + "module three { import lib(N = 3).* }\n")
                .writeSpec("b.qnt", "this is no spec")
                .addSpecEntry("file", "a.qnt", "name", "mine");
        assertThat(generateSpecNames()).containsExactly("mine");
        assertThat(project.log).contains("WARNING No <spec> entry uses, and so nothing checks: src/test/quint/b.qnt");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "invariants|smal|invariants names smal, which module m does not have. Did you mean small?",
                "invariants|twice|which is not a boolean val",
                "observations|step|which is not a boolean val",
                "step|next_|step names next_, which module m does not have",
                "main|n|there is no such module",
                "file|n.qnt|there is no such file in src/test/quint. Did you mean m.qnt?",
                "only|n|only names n, but there is no such spec"
            })
    void reportsInvalidNameInSetting(String setting, String value, String message) {
        assertThat(writeModule(TRANSITION_SYSTEM + "val small = n < 9\nval twice = 2 * n\n")
                        .addSpecEntry("file", "m.qnt", setting, value)
                        .expectGenerateFailure())
                .contains(message);
    }

    @Test
    void rejectsDuplicateSpecNames() {
        project.writeSpec("a.qnt", "module m {\n" + TRANSITION_SYSTEM + "}\n")
                .writeSpec("b.qnt", "module M {\n" + TRANSITION_SYSTEM + "}\n");
        assertThat(project.expectGenerateFailure()).contains("Two specs are named", "a.qnt", "b.qnt");
    }

    @Test
    void reportsMissingInvariantInHeadline() {
        assertThat(writeModule(TRANSITION_SYSTEM).generateSummary().formatHeadline())
                .startsWith("m: no invariant to check; ran all 3 states");
    }

    @Test
    void failsIfStepIsNeverEnabled() {
        assertThat(writeModule("var n: int\naction init = n' = 0\naction step = all { n > 0, n' = 1 }\n")
                        .expectGenerateFailure())
                .contains("step is never enabled");
    }

    @Test
    void generatesTypesButNoTestsForUnselectedSpecs() {
        project.writeSpec("a.qnt", "module a {\n" + TRANSITION_SYSTEM + "}\n")
                .writeSpec("b.qnt", "module b {\n" + TRANSITION_SYSTEM + "}\n")
                .scaffoldEchoAdapters()
                .buildAndReplay();
        assertThat(project.putSettings("only", "b").buildAndReplay()).isEmpty();
        assertThat(project.listOutputs())
                .anyMatch(path -> path.endsWith("ASpec.java"))
                .anyMatch(path -> path.endsWith("BSeed1Trace01Test.class"))
                .noneMatch(path -> path.contains("ASeed"));
    }

    @Test
    void scaffoldPreservesExistingAdapter() {
        writeModule(TRANSITION_SYSTEM).writeJavaSource("MAdapter", "// mine").runScaffold();
        assertThat(TestProject.readText(project.resolvePath("src/test/java/acme/MAdapter.java")))
                .endsWith("// mine");
    }

    @Test
    void checkWritesOnlySummary() {
        writeModule(TRANSITION_SYSTEM).runCheck();
        assertThat(project.listOutputs()).containsExactly("quint/m/summary.json");
    }
}
