package dev.quintmbt.pipeline.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.TestProject;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Obligations, waivers and requirements. */
class GateTest extends AbstractProjectTest {
    private static final String SPEC = """
            var n: int
            var hidden: int
            action init = all { n' = 0, hidden' = 0 }
            action up = all { n < 2, n' = n + 1, hidden' = hidden }
            action jump = all { n > 5, n' = 0, hidden' = 1 }
            action step = any { up, jump }
            invariant small = n <= 2
            """;

    private void buildWithAdapter(String spec, String observe) {
        writeModule(spec).putSettings("nTraces", "1").writeJavaSource("MAdapter", """
                public class MAdapter implements MSpec.Adapter {
                    long n;
                    public void init(MSpec.State initial) {}
                    public void up() { n++; }
                    public void jump() {}
                    public void observe(MSpec.Check check) { %s }
                }
                """.formatted(observe));
        assertThat(project.buildAndReplay()).isEmpty();
    }

    /** Returns a waivers file with the entries that {@code failure} suggests, each with {@code reason}. */
    private static String extractSuggestedWaivers(String failure, String reason) {
        return failure.lines()
                .filter(line -> line.matches("(spec|obligation|hash|reason|requirement):.*"))
                .map(line -> (line.startsWith("reason") ? "reason: " + reason : line) + "\n")
                .reduce("version: 1\n", String::concat);
    }

    @Test
    void reportsEachKindOfWaiverError() {
        buildWithAdapter(SPEC, "check.n(n);");
        String missingWaiversMessage = project.expectGateFailure();
        assertThat(missingWaiversMessage)
                .containsPattern("Missing: \"action jump\" .* is proved unreachable")
                .containsPattern("Missing: \"variable hidden\" .* is never compared")
                .doesNotContain("action up", "variable n\"");

        project.writeSpec("waivers.txt", extractSuggestedWaivers(missingWaiversMessage, ""));
        assertThat(project.expectGateFailure()).contains("Empty reason").doesNotContain("Missing");

        String waivers = extractSuggestedWaivers(missingWaiversMessage, "Not built yet.");
        project.writeSpec("waivers.txt", "\uFEFF" + waivers.replace("\n", "  \r\n\r\n  "))
                .runGate();
        assertThat(project.log).anyMatch(line -> line.startsWith("The gate passes"));

        project.writeSpec("waivers.txt", waivers + "spec: m\nobligation: action gone\nhash: 0\nreason: Old.\n");
        assertThat(project.expectGateFailure()).contains("1 fault", "Orphaned waiver", "action gone");

        project.writeSpec("waivers.txt", waivers);
        buildWithAdapter(SPEC.replace("n > 5,", "n >\n   5, // never\n"), "check.n(n);");
        project.runGate();

        buildWithAdapter(SPEC.replace("n > 5", "n > 6"), "check.n(n).hidden(0);");
        assertThat(project.expectGateFailure())
                .containsPattern("Stale waiver at .*waivers.txt:\\d+: \"action jump\"")
                .containsPattern("Needless waiver at .*: \"variable hidden\"");
    }

    @Test
    void ignoresResultsOfPreviousBuild() {
        buildWithAdapter(
                SPEC.replace("n > 5", "n == 2")
                        .replace("hidden' = 1", "hidden' = 0")
                        .replace("n' = 0, hidden' = 0 }\naction step", "n' = n, hidden' = 0 }\naction step"),
                "check.n(n).hidden(0);");
        project.runGate();
        project.generate();
        assertThat(project.expectGateFailure()).contains("did not run");
    }

    @Test
    void requiresWaiverForSpecWithoutInvariant() {
        buildWithAdapter(SPEC.replace("invariant small", "def small"), "check.n(n);");
        assertThat(project.expectGateFailure()).contains("invariant", "Declare one");
    }

    @Test
    void checksRequirementsAndCitations() {
        String requirementsText = "# Rules\n\n- A1. It counts up.\n- A2. It stays small.\n- A3. It is fast.\n";
        project.writeFile("rules.md", requirementsText.getBytes(UTF_8)).putSettings("requirements", "rules.md");
        buildWithAdapter(
                SPEC.replace("action up", "/// @req A1\naction up")
                        .replace("action jump", "/// @req A1\naction jump")
                        .replace("invariant", "/// @req A2\n/// @req A9\ninvariant"),
                "check.n(n);");
        String failure = project.expectGateFailure();
        assertThat(failure)
                .containsPattern("A1 .* is cited by jump .* which is unreachable")
                .containsPattern("A2 .* is not acknowledged")
                .containsPattern("A3 .* is cited by nothing")
                .contains("cites the requirement A9")
                .doesNotContain("cited by up");

        project.writeSpec("waivers.txt", extractSuggestedWaivers(failure, "Not built yet."));
        project.writeFile(
                "rules.md",
                requirementsText
                        .replace("small", "tiny")
                        .replace("counts up", "counts\n  up")
                        .getBytes(UTF_8));
        assertThat(project.expectGateFailure())
                .containsPattern("A2 .* has changed since")
                .doesNotContain("Requirement A1");
    }

    @Test
    void mergesShardResults() {
        List<TestProject> shards = List.of(
                new TestProject(projectDirectory.resolve("jobs/1")),
                new TestProject(projectDirectory.resolve("jobs/2")));
        for (int i = 0; i < shards.size(); i++) {
            TestProject shard = shards.get(i)
                    .copyExampleSpecs("reservation")
                    .putSettings("nTraces", "4", "search", "off", "shard", (i + 1) + "/2");
            assertThat(shard.scaffoldEchoAdapters().buildAndReplay()).isEmpty();
            assertThat(shard.expectGateFailure()).contains("ran a shard");
        }
        project.copyExampleSpecs("reservation")
                .putSettings("nTraces", "4", "search", "off", "results", "jobs/1")
                .scaffoldEchoAdapters()
                .generate();
        assertThat(project.expectGateFailure()).contains("did not run");
        project.putSettings("results", "jobs").runReport(null);
        assertThat(project.log).anyMatch(line -> line.matches(" *Replayed against the code: \\d+ passed\\."));
    }
}
