package dev.quintmbt.pipeline.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Tests the documented keys of {@code summary.json} and {@code report.json}, and the Markdown summary. */
class ReportFormatTest extends AbstractProjectTest {
    private static final String COUNTER = """
            var n: int
            action init = n' = 0
            action up = all { n < 3, n' = n + 1 }
            action step = up
            """;

    private JsonNode readJson(String path) {
        return Json.parseTree(TestProject.readText(project.resolvePath("target/quint/" + path)));
    }

    private static List<String> listStrings(JsonNode array) {
        return array.valueStream().map(JsonNode::asString).toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            invariant small = n < 2                  |                  | invariant         | small   | 6 | counterexample | 3
            temporal live = eventually(n == 4)       |                  | temporal          | live    | 6 | counterexample | 1
            run upTest = init.then(up).expect(n > 1) |                  | test              | upTest  | 6 |                | 2
            assume wrong = 1 > 2                     |                  | assumption        | wrong   | 6 |                | 0
            observation big = n == 9                 |                  | observation       | big     | 6 |                | 0
            invariant ratio = 2 / (1 - n) > 0        |                  | evaluation-error  | ratio   | 6 |                | 2
            invariant natural = n >= 0               | failOnDeadlock   | deadlock          | step    | 5 | counterexample | 4
            invariant natural = n >= 0               | expectViolation  | missing-violation | natural | 6 |                | 0
            """)
    void describesFailedCheck(
            String declaration, String setting, String kind, String name, int line, String trace, int callCount) {
        writeModule(COUNTER + declaration + "\n").putSettings("backend", "jvm");
        if (setting != null) {
            project.addSpecEntry("file", "m.qnt", setting, setting.equals("failOnDeadlock") ? "true" : name);
        }
        assertThatThrownBy(project::runCheck).isInstanceOf(SpecException.class);

        JsonNode summary = readJson("m/summary.json");
        assertThat(summary.get("version").asInt()).isEqualTo(1);
        assertThat(summary.get("failures")).hasSize(1);
        JsonNode failure = summary.get("failures").get(0);
        assertThat(failure.get("kind").asString()).isEqualTo(kind);
        assertThat(failure.get("name").asString()).isEqualTo(name);
        assertThat(failure.at("/at/file").asString()).isEqualTo("src/test/quint/m.qnt");
        assertThat(failure.at("/at/line").asInt()).isEqualTo(line);
        assertThat(failure.get("trace").stringValue(null)).isEqualTo(trace);
        assertThat(failure.get("calls")).hasSize(callCount);
        assertThat(summary.get("failure").asString())
                .startsWith(failure.get("message").asString());
    }

    @Test
    void checkDeletesSummaryOfSpecThatNoLongerLoads() {
        writeModule(COUNTER).runCheck();
        assertThat(readJson("m/summary.json").get("failure").isNull()).isTrue();

        writeModule(COUNTER + "val wrong = n + true\n");
        assertThatThrownBy(project::runCheck).isInstanceOf(SpecException.class);
        assertThat(project.listOutputs()).isEmpty();
    }

    @Test
    void describesEachDistinctReplayFailure() {
        int failedCount = ReservationFixture.buildReport(project);

        List<JsonNode> failures = readJson("report.json")
                .at("/specs/0/failures")
                .valueStream()
                .sorted(Comparator.comparing(failure -> failure.get("name").asString()))
                .toList();
        assertThat(failures)
                .extracting(failure -> failure.get("kind").asString())
                .containsExactly("exception", "wrong-state");
        assertThat(failures.stream().flatMap(failure -> listStrings(failure.get("tests")).stream()))
                .hasSize(failedCount)
                .doesNotHaveDuplicates();
        assertThat(failures.getFirst().get("exception").asString())
                .isEqualTo("java.lang.IllegalStateException: no row @5");
        JsonNode overselling = failures.getLast();
        assertThat(listStrings(overselling.get("obligations")))
                .containsExactlyInAnyOrder(
                        "action reserve",
                        "branch reserve: if (stock > 0) false",
                        "variable stock",
                        "variable lastStatus");
        assertThat(listStrings(overselling.get("requirements"))).containsExactly("R1");
        assertThat(overselling.at("/mismatches/0").toString())
                .isEqualTo("{\"label\":\"lastStatus\",\"spec\":\"409\",\"code\":\"201\"}");
        assertThat(getLabels(TestProject.readTrace(
                        project.resolvePath(overselling.get("traceFile").asString()))))
                .hasSize(5)
                .isEqualTo(listStrings(overselling.get("calls")));
    }

    @ParameterizedTest
    @CsvSource({"all, target/quint/m/traces/seed1-trace01.itf.json", "auto,"})
    void namesOnlyTraceFilesThatExist(String itf, String expectedFile) throws IOException {
        writeModule("""
                var cells: int -> int
                action init = cells' = 1.to(7000).mapBy(i => i)
                action bump = cells' = cells.setBy(1, value => value + 1)
                action step = bump
                """)
                .putSettings("itf", itf, "backend", "jvm", "search", "off")
                .putSettings("nTraces", "1", "maxSamples", "1", "fuzzSteps", "0")
                .writeJavaSource("MAdapter", """
                public class MAdapter implements MSpec.Adapter {
                    public void init(MSpec.State initial) {}
                    public void bump() { throw new Error(); }
                    public void observe(MSpec.Check check) {}
                }
                """)
                .buildAndReplay();
        // As when the results are those of another shard, which has the shrunk trace.
        for (Path file : ProjectLayout.listFiles(project.resolvePath("target/quint/m/failures"))) {
            Files.delete(file);
        }
        ReportGoal.writeReportAfterFailure(project.layout, project.loadBuildResults(), false, "test", "", project);

        JsonNode failure = readJson("report.json").at("/specs/0/failures/0");
        assertThat(failure.get("trace").asString()).isEqualTo("seed1-trace01");
        assertThat(failure.get("traceFile").stringValue(null)).isEqualTo(expectedFile);
    }

    @Test
    void keepsUserTextInMarkdownAsCode() {
        writeModule(COUNTER)
                .putSettings("nTraces", "1")
                .writeJavaSource("MAdapter", """
                public class MAdapter implements MSpec.Adapter {
                    public void init(MSpec.State initial) {}
                    public void up() { throw new Error("\\n```\\n````\\n~~~\\r# @team <img src=x> [link](y)"); }
                    public void observe(MSpec.Check check) { check.n(0); }
                }
                """)
                .buildAndReplay();
        ReportGoal.writeReportAfterFailure(project.layout, project.loadBuildResults(), false, "test", "", project);

        String html = HtmlRenderer.builder()
                .build()
                .render(Parser.builder().build().parse(TestProject.readText(project.layout.getMarkdownReportFile())));
        assertThat(html).contains("# @team &lt;img src=x&gt; [link](y)", "mvn test -Dtest=M");
        assertThat(html.replaceAll("(?s)<code>.*?</code>", ""))
                .startsWith("<h2>Quint:  failed</h2>")
                .doesNotContain("team", "img", "link", "```");

        project.generate();
        assertThat(project.layout.getMarkdownReportFile()).doesNotExist();
    }
}
