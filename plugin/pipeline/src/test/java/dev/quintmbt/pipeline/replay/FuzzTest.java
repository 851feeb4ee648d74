package dev.quintmbt.pipeline.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.CounterFixture;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The generated {@code <Name>FuzzTest}. */
class FuzzTest extends AbstractProjectTest {
    private void writeCounter(String increment) {
        writeModule(CounterFixture.CHECKED_BODY)
                .putSettings("nTraces", "1", "fuzzSteps", "20000", "fuzzTime", "5m")
                .writeJavaSource(
                        "MAdapter",
                        CounterFixture.formatAdapter(increment, "check.n(n);")
                                .replace("long n;", "long n; int total;"));
    }

    @Test
    void findsBugThatOnlyALongTraceShowsAndPinsIt() {
        writeCounter("n += ++total == 40 ? 2 : 1;");
        assertThat(project.buildAndReplay()).isEmpty();

        // 40 increments need 35 decrements between them.
        assertThat(project.runTest("MFuzzTest").orElseThrow())
                .hasMessageStartingWith(
                        "Spec m, fuzzing with seed 1: the code differs from the spec after step 75, inc()")
                .hasMessageContaining("Rerun: mvn test -Dtest=MFuzzTest");
        assertThat(project.expectGateFailure()).contains("1 replay of spec m failed");
        project.pinTrace(null);
        assertThat(project.buildAndReplay()).containsOnlyKeys("pinned-inc-n");
    }

    @Test
    void sameSeedGivesSameCallsAndShardsDiffer() {
        writeCounter(
                "n++; callCount = 31 * callCount + (int) n; System.setProperty(getClass().getName() + \".digest\", \"\" + callCount);");
        project.putSettings("fuzzSteps", "500");
        List<String> digests = new ArrayList<>();
        for (String shard : List.of("1/2", "1/2", "2/2")) {
            assertThat(project.putSettings("shard", shard).buildAndRunTest("MFuzzTest"))
                    .isEmpty();
            digests.add(System.clearProperty("acme.MAdapter.digest"));
        }

        assertThat(digests.get(0)).isEqualTo(digests.get(1)).isNotEqualTo(digests.get(2));
        project.runReport("-Dtest");
        assertThat(project.log)
                .anyMatch(line -> line.matches(" *Fuzzing passed: 500 steps in \\d+ traces, 6 distinct states\\."));
    }

    @Test
    void checksInvariantsBeyondTheBoundsOfTheBuild() {
        writeModule("""
                var n: int
                action init = n' = 0
                action inc = n' = n + 1
                action dec = all { n > 0, n' = n - 1 }
                action step = any { inc, dec }
                invariant small = n < 30
                """)
                .putSettings("nTraces", "1", "search", "off", "fuzzTime", "5m")
                .writeJavaSource("MAdapter", CounterFixture.formatAdapter("n++;", "check.n(n);"));

        assertThat(project.buildAndRunTest("MFuzzTest").orElseThrow())
                .hasMessageContaining("the spec violates its invariant small after 30 steps");
        project.pinTrace("invariant-small");
        assertThat(project.expectGenerateFailure()).contains("small", "This is the pinned trace");
    }

    @Test
    void endsTraceBeforeAnIntegerOutgrowsLong() {
        writeModule("""
                var n: int
                action init = n' = 1
                action inc = n' = n * 3
                action dec = n' = n - 1
                action step = any { inc, dec }
                """)
                .putSettings("nTraces", "1", "search", "off", "fuzzSteps", "5000", "fuzzTime", "5m")
                .writeJavaSource(
                        "MAdapter",
                        CounterFixture.formatAdapter("n *= 3;", "check.n(n);").replace("long n;", "long n = 1;"));

        assertThat(project.buildAndRunTest("MFuzzTest")).isEmpty();
    }

    @Test
    void makesForbiddenCallsThroughABaseClass() {
        writeCounter("n++;");
        project.addSpecEntry("baseClass", "Base", "refusals", "true")
                .writeJavaSource(
                        "Base",
                        "public abstract class Base { protected MSpec.Adapter newAdapter() { return new MAdapter(); } }");

        assertThat(project.buildAndRunTest("MFuzzTest").orElseThrow())
                .hasMessageContaining("the code accepted a call that the spec forbids");
    }

    @Test
    void failsIfNothingIsCompared() {
        writeModule(CounterFixture.CHECKED_BODY)
                .putSettings("nTraces", "1", "fuzzSteps", "100")
                .writeJavaSource("MAdapter", CounterFixture.formatAdapter("", ""));

        assertThat(project.buildAndRunTest("MFuzzTest").orElseThrow())
                .hasMessageContaining("every replay compared nothing");
    }

    @Test
    void generatesTheLimitsOfTheSettings() {
        writeModule(CounterFixture.CHECKED_BODY).putSettings("nTraces", "1").generate();
        assertThat(project.readGeneratedSource("MFuzzTest")).contains(".maxSteps(50000)", "Duration.ofSeconds(2)");

        project.putSettings("fuzzTime", "10m").generate();
        assertThat(project.readGeneratedSource("MFuzzTest"))
                .contains("Duration.ofSeconds(600)")
                .doesNotContain("maxSteps");

        project.putSettings("fuzzSteps", "0").generate();
        assertThat(project.listOutputs())
                .anyMatch(file -> file.endsWith("Trace01Test.java"))
                .noneMatch(file -> file.contains("Fuzz"));
    }
}
