package dev.quintmbt.pipeline.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.pipeline.cache.BuiltSpec;
import dev.quintmbt.pipeline.report.ReportGoal;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.CounterFixture;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.net.URLClassLoader;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that replays that pass vacuously, with incorrect or untested code, fail the build. */
class VacuityTest extends AbstractProjectTest {
    private static final String MAP_SPEC = """
            var m: str -> int
            action init = m' = Map()
            action add(k: str): bool = m' = m.put(k, 1)
            action step = { nondet k = Set("a", "b").oneOf()  add(k) }
            """;

    @BeforeEach
    void limitTraceCount() {
        project.putSettings("nTraces", "2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "check.that(\"alive\", state -> true, true);",
                "if (isFirst) check.n(n); check.that(\"alive\", state -> true, true);",
                "check.that(\"natural\", state -> state.n() >= 0, n >= 0);"
            })
    void failsIfNothingThatChangesIsCompared(String observe) {
        assertThat(writeModule(CounterFixture.CHECKED_BODY)
                        .writeJavaSource("MAdapter", CounterFixture.formatAdapter("n += 7;", observe))
                        .buildAndReplay())
                .isEmpty();

        assertThatThrownBy(() -> project.runReport(null)).hasMessageContaining("compared nothing that changes");
        assertThat(project.expectGateFailure()).contains("compared nothing that changes");
    }

    @Test
    void requiresTwoComparedValuesPerVariable() {
        writeModule(CounterFixture.CHECKED_BODY + "val twice = 2 * n\nval cap = 5 + 0 * n\n")
                .addSpecEntry("views", "twice, cap")
                .writeJavaSource(
                        "MAdapter",
                        CounterFixture.formatAdapter("n++;", "check.n(n); if (isFirst) check.twice(0).cap(5);"))
                .buildAndReplay();

        assertThat(project.expectGateFailure()).contains("1 fault", "\"variable twice\"", "only at one of its values");
    }

    @Test
    void ignoresComparatorOfActualMap() {
        writeModule(MAP_SPEC)
                .writeJavaSource(
                        "MAdapter",
                        formatMapAdapter("new TreeMap<>(String.CASE_INSENSITIVE_ORDER)", "k.toUpperCase()", ""));

        assertThat(project.buildAndReplay().values())
                .isNotEmpty()
                .allSatisfy(failure -> assertThat(failure).hasMessageContaining("spec absent, code 1"));
    }

    @Test
    void detectsDuplicateKeysInActualMap() {
        writeModule(MAP_SPEC)
                .writeJavaSource("MAdapter", formatMapAdapter("new IdentityHashMap<>()", "new String(k)", ""));

        assertThat(project.buildAndReplay().values())
                .isNotEmpty()
                .allSatisfy(failure -> assertThat(failure).hasMessageContaining("WithDuplicates"));
    }

    @Test
    void preservesAccessOrderOfActualMap() {
        String requireOrder = "if (!before.equals(m.toString())) throw new AssertionError(m);";

        assertThat(writeModule(MAP_SPEC)
                        .writeJavaSource(
                                "MAdapter", formatMapAdapter("new LinkedHashMap<>(16, 0.75f, true)", "k", requireOrder))
                        .buildAndReplay())
                .isEmpty();
    }

    @Test
    void rerunKeepsFirstFailure() throws IOException, ReflectiveOperationException {
        writeModule(CounterFixture.CHECKED_BODY)
                .writeJavaSource(
                        "MAdapter", CounterFixture.formatAdapter("n += ++callCount == 1 ? 2 : 1;", "check.n(n);"));
        Collection<String> tests = project.generate().getFirst().tests().values();
        project.compileTests();
        try (URLClassLoader loader = project.createClassLoader()) {
            for (String test : tests) {
                if (TestProject.runTest(loader.loadClass(test)).isPresent()) {
                    assertThat(TestProject.runTest(loader.loadClass(test))).isEmpty();
                }
            }
        }
        project.runReport(null);

        assertThat(project.log)
                .anyMatch(line -> line.contains("1 flaky"))
                .anyMatch(line -> line.startsWith("WARNING m: FLAKY"));
        assertThat(project.expectGateFailure()).contains("passed only when they were run again: M");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pom.xml",
                "src/test/java/acme/Added.java",
                "src/test/quint/added.qnt",
                "src/test/quint/m.qnt",
                "src/test/quint/pinned/m/added.json"
            })
    void rejectsResultsAfterInputChange(String file) {
        writeModule(CounterFixture.CHECKED_BODY)
                .writeJavaSource("MAdapter", CounterFixture.formatAdapter("n++;", "check.n(n);"))
                .buildAndReplay();
        project.loadBuildResults().enforceGate(false, project);

        project.writeFile(file, new byte[] {' '});

        assertThatThrownBy(() -> project.loadBuildResults().enforceGate(false, project))
                .hasMessageContaining(file + " has changed");
        assertThatThrownBy(() -> ReportGoal.run(
                        project.layout, project.loadBuildResults(), _ -> Optional.empty(), false, false, project))
                .hasMessageContaining(file + " has changed");
    }

    @Test
    void rejectsShardResultsOfOtherCode() {
        writeModule(CounterFixture.CHECKED_BODY)
                .writeJavaSource("MAdapter", CounterFixture.formatAdapter("n++;", "check.n(n);"))
                .buildAndReplay();
        project.listOutputs().stream()
                .filter(path -> path.endsWith(OutputLayout.RESULT_SUFFIX))
                .forEach(path -> project.writeFile(
                        "shards/" + path,
                        TestProject.readText(project.resolvePath("target/" + path))
                                .getBytes(UTF_8)));
        project.putSettings("results", "shards").generate();
        project.runGate();

        project.writeJavaSource("MAdapter", CounterFixture.formatAdapter("n += 2;", "check.n(n);"))
                .generate();

        assertThat(project.expectGateFailure()).contains("are of another spec, pom or code");
    }

    @Test
    void testWithoutMavenRejectsChangedSpec() {
        List<BuiltSpec> specs = writeModule(CounterFixture.CHECKED_BODY)
                .writeJavaSource("MAdapter", CounterFixture.formatAdapter("n++;", "check.n(n);"))
                .generate();
        project.compileTests();
        writeModule(CounterFixture.CHECKED_BODY.replace("n + 1", "n + 2"));

        assertThat(project.runTests(specs).values())
                .isNotEmpty()
                .hasSameSizeAs(specs.getFirst().tests().values())
                .allSatisfy(failure -> assertThat(failure)
                        .hasMessageContaining("m.qnt has changed since the tests of spec m were generated"));
    }

    private static String formatMapAdapter(String map, String key, String afterCheck) {
        return """
                public class MAdapter implements MSpec.Adapter {
                    Map<String, Long> m = %s;
                    public void init(MSpec.State initial) {}
                    public void add(String k) { m.put(%s, 1L); }
                    public void observe(MSpec.Check check) { String before = m.toString(); check.m(m); %s }
                }
                """.formatted(map, key, afterCheck);
    }
}
