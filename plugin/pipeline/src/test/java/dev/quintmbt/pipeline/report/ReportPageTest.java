package dev.quintmbt.pipeline.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.quintmbt.junit.SpecRecorder;
import dev.quintmbt.pipeline.goal.MutateGoal;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.CounterFixture;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.File;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the HTML report as rendered by headless Chromium. */
class ReportPageTest extends AbstractProjectTest {
    private static final String MARKUP = "</script><img src=x onerror=alert(1)>";

    private static HeadlessBrowser browser;

    /** Has the report of {@link ReservationFixture}, which several tests only read. */
    private static TestProject reservation;

    private static int failedReplayCount;

    @BeforeAll
    static void startBrowser(@TempDir Path directory) throws IOException {
        skipWithoutChromium();
        browser = new HeadlessBrowser(directory.resolve("browser"));
        reservation = new TestProject(directory.resolve("reservation")).setSharesQuintProcess(true);
        failedReplayCount = ReservationFixture.buildReport(reservation);
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.close();
        }
    }

    private static void skipWithoutChromium() {
        boolean isInstalled = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, "chromium")));
        if (!isInstalled && !Boolean.getBoolean("requireBrowser")) {
            // Surefire counts skipped tests without printing the reason.
            System.err.println("Skipping the browser tests: chromium is not on the PATH.");
            Assumptions.abort();
        }
    }

    private static String openPage(TestProject reported, String fragment) {
        browser.setWindowSize(900, 600);
        browser.load(reported.layout.getReportFile().toUri() + fragment);
        String page = browser.evaluate("document.documentElement.outerHTML").asString();
        assertThat(page).contains("Quint report: ").doesNotContain("could not be shown", "<img");
        return page;
    }

    private String renderPage(String fragment) {
        return openPage(project, fragment);
    }

    private static void clickLink(String selector) {
        browser.navigate("document.querySelector('" + selector + "').click()");
    }

    private static String getTitle() {
        return browser.evaluate("document.title").asString();
    }

    @Test
    void listsEachDistinctFailureWithCountAndCommands() {
        openPage(reservation, "#/");

        assertThat(browser.listTexts(".failure > .title"))
                .containsExactlyInAnyOrder(
                        "✕ reservation: " + ReservationFixture.OVERSELLING_HEADLINE,
                        "✕ reservation: The adapter threw at cancel(5)");
        assertThat(browser.listTexts(".failure .count").stream()
                        .mapToInt(text -> Integer.parseInt(text.split(" ", -1)[1]))
                        .sum())
                .isEqualTo(failedReplayCount);
        List<String> commands = browser.listTexts(".command code");
        assertThat(commands)
                .hasSize(4)
                .contains("mvn quint:pin -Dquint.only=reservation -Dquint.trace=cancel-IllegalStateException")
                .anyMatch(command -> command.startsWith("mvn test -Dtest=Reservation"));
        for (int i = 0; i < commands.size(); i++) {
            assertThat(browser.evaluate("document.querySelectorAll('.command button')[" + i
                                    + "].click(); navigator.clipboard.readText()")
                            .asString())
                    .isEqualTo(commands.get(i));
        }
    }

    @Test
    void marksRequirementAndBranchAndLinksToFailure() {
        openPage(reservation, "#/reservation/requirements");
        assertThat(browser.listTexts("tbody tr"))
                .satisfiesExactly(
                        row -> assertThat(row).startsWith("✕ code differs R1").contains("reserve code differs"),
                        row -> assertThat(row).startsWith("✕ code differs R2"),
                        row -> assertThat(row).startsWith("✓ met R3"),
                        row -> assertThat(row).startsWith("✓ met R4"));
        clickLink(".failure-link a");
        assertThat(browser.listTexts(".failure.target > .title"))
                .containsExactly("✕ " + ReservationFixture.OVERSELLING_HEADLINE);

        openPage(reservation, "#/reservation/source");
        assertThat(browser.listTexts(".remark:has(.failure-link)"))
                .contains("✕ code differs branch reserve: if (stock > 0) false "
                        + ReservationFixture.OVERSELLING_HEADLINE)
                .noneMatch(remark -> remark.contains("if (stock > 0) true"));
        assertThat(browser.listTexts(".line .cover.bad")).contains("refuse(409)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "/source", "/obligations", "/requirements", "/traces", "/traces/failure-reserve-lastStatus"})
    void fitsWindowOf900Pixels(String view) {
        openPage(reservation, "#/reservation" + view);

        assertThat(browser.listTexts(".tabs a")).hasSize(7);
        assertThat(browser.evaluate("""
                        [...document.querySelectorAll('html, .tabs, .card, pre, .command, .specs span')]
                          .filter(box => box.scrollWidth > box.clientWidth && box.clientWidth > 0
                            || box.matches('pre') && box.scrollHeight > box.clientHeight)
                          .map(box => box.tagName + '.' + box.className)
                        """)).as("clipped boxes").isEmpty();
        assertThat(browser.evaluate("""
                        [...document.querySelectorAll('.values td:first-child')].filter(cell => {
                          const name = new Range()
                          name.selectNode(cell.firstChild)
                          return name.getClientRects().length > 1
                        }).map(cell => cell.textContent)
                        """)).as("wrapped names").isEmpty();
    }

    @Test
    void backRestoresScrollPositionAndTitle() {
        openPage(reservation, "#/");
        assertThat(getTitle()).isEqualTo("Overview · shop · Quint report: failed");
        browser.navigate("location.hash = '#/reservation/traces'");
        browser.evaluate("scrollTo(0, 500)");
        clickLink("tbody a");
        assertThat(getTitle()).startsWith("Trace failure-");
        assertThat(browser.evaluate("scrollY").asInt()).isLessThan(500);
        browser.evaluate("document.querySelector('.calls button').click()");

        browser.navigate("history.back()");
        assertThat(getTitle()).startsWith("Traces · reservation · ");
        assertThat(browser.evaluate("scrollY").asInt()).isEqualTo(500);

        browser.navigate("history.forward()");
        browser.evaluate("dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight'}))");
        assertThat(browser.listTexts(".stepper [role=status]").getFirst()).startsWith("Step 1 of");
    }

    @Test
    void countsAgreeAcrossViews() {
        int replayCount = reservation
                .loadBuildResults()
                .getSpecs()
                .getFirst()
                .replays()
                .results()
                .size();
        String passedRatio = (replayCount - failedReplayCount) + " of " + replayCount;
        openPage(reservation, "#/");
        List<String> figures = browser.listTexts(".figure strong");
        assertThat(figures.get(1)).isEqualTo(passedRatio);
        assertThat(browser.listTexts(".verdict p").getFirst())
                .contains("2 distinct failures", passedRatio + " replays", figures.get(2) + " obligations met");

        openPage(reservation, "#/reservation/traces");
        assertThat(browser.listTexts(".tabs [aria-current] small")).containsExactly("" + replayCount);
        assertThat(browser.listTexts("[role=status]")).containsExactly(replayCount + " of " + replayCount + " replays");

        openPage(reservation, "#/reservation/obligations");
        assertThat(browser.listTexts("tbody .badge.good").size() + " of "
                        + browser.listTexts("tbody tr").size())
                .isEqualTo(figures.get(2));
        assertThat(TestProject.readText(reservation.layout.getMarkdownReportFile()))
                .contains(passedRatio + " replays passed", figures.get(2) + " obligations met");
    }

    @Test
    void showsMessageOfShrunkTraceOnlyOnThatTrace() {
        String traceId = reservation.loadBuildResults().getSpecs().getFirst().replays().results().entrySet().stream()
                .filter(entry -> entry.getValue().explains()
                        && !entry.getValue().mismatches().isEmpty())
                .findFirst()
                .orElseThrow()
                .getKey();

        assertThat(openPage(reservation, "#/reservation/traces/failure-reserve-lastStatus"))
                .contains("&lt;- fails");
        assertThat(openPage(reservation, "#/reservation/traces/" + traceId))
                .contains("The code differs from the spec here", "failure-reserve-lastStatus")
                .doesNotContain("&lt;- fails");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void showsCounterexampleWithItsInvariantAndGraph(boolean isExpected) {
        project.copyExampleSpecs("atomic-save").putSettings("backend", "jvm");
        if (isExpected) {
            project.addSpecEntry(
                            "file",
                            "save.qnt",
                            "main",
                            "design2",
                            "replay",
                            "false",
                            "expectViolation",
                            "failureIsHonest")
                    .generate();
        } else {
            project.addSpecEntry("file", "save.qnt", "main", "design2", "replay", "false")
                    .expectGenerateFailure();
        }
        ReportGoal.writeReport(project.layout, project.loadBuildResults(), false, project);

        assertThat(renderPage("#/design2/traces/counterexample")).doesNotContain("tag:");
        assertThat(browser.listTexts(".detail h3")).containsExactly("move(2, Refused, Set())");
        assertThat(browser.listTexts(".values tr")).contains("lastMove changed Refused was Moved");
        assertThat(browser.listTexts(".detail .notice .title").getFirst())
                .contains("failureIsHonest is violated here" + (isExpected ? ", as expected" : " save.qnt"));
        clickLink(".detail .notice .place");
        assertThat(browser.listTexts(".line.target").getFirst()).contains("invariant failureIsHonest");

        renderPage("#/design2/graph");
        List<String> labels = browser.listTexts(".state").stream()
                .map(label -> label.replaceFirst("State \\d+", ""))
                .toList();
        assertThat(labels).hasSizeGreaterThan(5).doesNotHaveDuplicates();
        assertThat(browser.listTexts(".state.violating text")).contains("lastMove: Refused");
        assertThat(browser.listTexts(".state.violating")).hasSize(1);
        assertThat(browser.listTexts(".panel .notice")).containsExactly("✕ Violates failureIsHonest");
    }

    @Test
    void distinguishesStatesThatDifferAtEndOfLongValue() {
        writeModule("""
                var row: {aLongFieldName: str, anotherLongFieldName: str, z: int}
                action init = row' = {aLongFieldName: "constant", anotherLongFieldName: "constant", z: 0}
                action step = row' = {...row, z: (row.z + 1) % 3}
                """).addSpecEntry("file", "m.qnt", "replay", "false").generate();
        project.runReport(null);

        renderPage("#/m/graph");
        assertThat(browser.listTexts(".state text:last-of-type"))
                .satisfiesExactly(
                        label -> assertThat(label).endsWith("z: 0 }"),
                        label -> assertThat(label).endsWith("z: 1 }"),
                        label -> assertThat(label).endsWith("z: 2 }"));
    }

    @Test
    void endsSurvivorTraceWithCallThatDiffers() {
        writeModule("""
                var n: int
                action init = n' = 0
                action add(k: int): bool = n' = if (n < 2) n + k else 0
                action step = { nondet k = Set(1).oneOf()
                  any { all { n != 1, add(k) }, all { n == 0, n' = n } } }
                invariant small = n >= 0
                """).addSpecEntry("file", "m.qnt", "replay", "false").generate();
        project.runGoal((context, plan) -> MutateGoal.run(context, List.of(plan), 0));
        project.runReport(null);

        assertThat(renderPage("#/m/mutation")).doesNotContain("ite(");
        List<String> titles = browser.listTexts(".notice > .title");
        assertThat(titles).contains("! drop the update n' = if (n < 2) n + k else 0 m.qnt:4");
        renderPage("#/m/mutation/" + titles.indexOf("! drop the guard n != 1 m.qnt:6"));
        assertThat(browser.listTexts(".calls span:not(.sign)")).containsExactly("init", "add(1)", "add(1)");
        assertThat(browser.listTexts(".detail .notice").getFirst()).contains("Only the mutant allows the last step");
    }

    @Test
    void rendersFailureAndEscapesMarkup() {
        writeModule("""
                // %1$s
                var n: int
                var note: str
                action init = all { n' = 0, note' = "" }
                action up = all { n < 3, n' = n + 1, note' = note }
                action step = up
                invariant small = n <= 3
                """.formatted(MARKUP)).writeJavaSource("MAdapter", """
                public class MAdapter implements MSpec.Adapter {
                    long n;
                    public void init(MSpec.State initial) {}
                    public void up() { n++; }
                    public void observe(MSpec.Check check) { check.n(n).note(n == 2 ? "%s" : ""); }
                }
                """.formatted(MARKUP));
        String traceId = project.buildAndReplay().keySet().iterator().next();
        project.runReport(null);
        String escaped = MARKUP.replace("<", "&lt;").replace(">", "&gt;");

        assertThat(renderPage("#/")).contains("Quint report: failed", "all 4 states");
        assertThat(renderPage("#/m/source")).contains(escaped);
        assertThat(renderPage("#/m/traces/" + traceId)).contains("Step 2 of 3", escaped);
        assertThat(renderPage("#/m/graph")).contains("<svg", "up");
    }

    @Test
    void showsGateAsNotRunWhenTestsWereSkipped() {
        writeModule("var n: int\naction init = n' = 0\naction up = all { n < 3, n' = n + 1 }\naction step = up\n")
                .scaffoldEchoAdapters()
                .generate();
        project.runReport("-Dtest");

        assertThat(renderPage("#/m/obligations"))
                .contains(">The gate did not run")
                .doesNotContain(">The gate passed");
    }

    @Test
    void drawsRejectedHistoryAndFuzzFailure() throws Exception {
        writeModule(CounterFixture.CHECKED_BODY)
                .putSettings("nTraces", "1")
                .writeJavaSource("MAdapter", CounterFixture.formatAdapter("n += 2;", "check.n(n);"))
                .writeFile("history.jsonl", """
                        {"process": "%1$s", "type": "invoke", "action": "dec"}
                        {"process": "%1$s", "type": "ok"}
                        """.formatted(MARKUP).getBytes(UTF_8));
        assertThat(project.buildAndRunTest("MFuzzTest")).isPresent();
        try (URLClassLoader loader = project.createClassLoader()) {
            SpecRecorder<?> recorder = (SpecRecorder<?>)
                    loader.loadClass("acme.MSpec$Recorder").getConstructor().newInstance();
            assertThrows(AssertionError.class, () -> recorder.verifyHistory(project.resolvePath("history.jsonl")));
        }
        project.runReport("-Dtest");

        assertThat(renderPage("#/m"))
                .contains(
                        "Fuzzing failed after",
                        "Fails the fuzz test.",
                        "Step through failure-inc-n",
                        "class=\"card timeline\"",
                        "<code>dec()</code><small>unexplained");
    }

    @Test
    void marksLoopOfTemporalCounterexample() {
        writeModule(
                        "var n: int\naction init = n' = 0\naction step = n' = 1 + n % 2\ntemporal live = step.weakFair(n) implies eventually(n == 3)\n")
                .expectGenerateFailure();
        ReportGoal.writeReport(project.layout, project.loadBuildResults(), false, project);
        assertThat(renderPage("#/m/traces/counterexample/1"))
                .contains("The loop starts in this state. Steps 2 to 3 repeat forever.");
    }
}
