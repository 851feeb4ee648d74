package dev.quintmbt.pipeline.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quintmbt.pipeline.cache.BuiltSpec;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opentest4j.AssertionFailedError;

/** Tests how generated tests call an adapter, and their failure messages. */
class ReplayTest extends AbstractProjectTest {

    /** Replays the reservation spec. {@code replacements} alternate old and new text of the adapter source. */
    private Map<String, Throwable> replayWithAdapterEdits(String... replacements) {
        String adapter = """
                public class ReservationAdapter implements ReservationSpec.Adapter {
                    static int opened;
                    static int closed;
                    final Map<Long, String> held = new TreeMap<>();
                    int status;
                    public void init(ReservationSpec.State initial) {
                        if (opened++ != closed) throw new IllegalStateException("An adapter was left open");
                    }
                    public void reserve(String user) {
                        status = held.size() < 3 ? 201 : 409;
                        for (long id = 1; status == 201 && held.putIfAbsent(id, user) != null; id++) {}
                    }
                    public void cancel(long id) { status = held.remove(id) == null ? 404 : 204; }
                    public void observe(ReservationSpec.Check check) { check.lastStatus(status).reservations(held); }
                    public void close() { closed++; }
                }
                """;
        for (int i = 0; i < replacements.length; i += 2) {
            assertThat(adapter).contains(replacements[i]);
            adapter = adapter.replace(replacements[i], replacements[i + 1]);
        }
        return project.copyExampleSpecs("reservation")
                .putSettings("nTraces", "5")
                .writeJavaSource("ReservationAdapter", adapter)
                .buildAndReplay();
    }

    private static Throwable getFirstFailure(Map<String, Throwable> failures) {
        assertThat(failures.values())
                .isNotEmpty()
                .noneMatch(thrown -> thrown.getMessage().contains("left open"));
        return failures.values().iterator().next();
    }

    @Test
    void passesCorrectAdapterAndReportsComparedVariables() {
        assertThat(replayWithAdapterEdits()).isEmpty();
        project.runReport(null);
        assertThat(project.log)
                .anyMatch(line -> line.contains("Compared: lastStatus, reservations. Not compared: stock."));
    }

    @ParameterizedTest
    @CsvSource({
        "'adapter.reserve(\"carol\");', does not match its stored trace",
        "'', the test ended before the trace did"
    })
    void failsAndClosesAdapterIfTestDiffersFromTrace(String lastCall, String message) {
        assertThat(replayWithAdapterEdits()).isEmpty();
        List<BuiltSpec> specs = project.generate();
        String test = "ReservationScenarioSoldOutTest";
        project.writeFile(
                "target/generated-test-sources/quint/acme/" + test + ".java",
                project.readGeneratedSource(test)
                        .replace("adapter.reserve(\"bob\");", lastCall)
                        .getBytes(UTF_8));
        project.compileTests();
        Map<String, Throwable> failures = project.runTests(specs);
        assertThat(failures).containsOnlyKeys("scenario-soldOut");
        assertThat(getFirstFailure(failures)).hasMessageContaining(message);
        assertThat(project.expectGateFailure()).contains("1 replay of spec reservation failed");
    }

    @Test
    void reportsShrunkTraceAndDiffOnMismatch() {
        Map<String, Throwable> failures = replayWithAdapterEdits(
                "held.remove(id) == null ? 404 : 204;",
                "held.remove(id) == null ? 404 : 204; if (status == 204) held.remove(id + 1);");
        AssertionFailedError firstFailure = (AssertionFailedError) getFirstFailure(failures);
        assertThat(firstFailure.getMessage())
                .containsPattern(
                        "^Spec reservation, trace [\\w-]+: the code differs from the spec after step 3, cancel\\(1\\)")
                .contains("""

                  reservations[2]: spec "alice", code absent

                Calls:
                  0. init
                  1. reserve("alice")
                  2. reserve("alice")
                  3. cancel(1)   <- fails
                """, "mvn quint:pin -Dquint.only=reservation -Dquint.trace=cancel-reservations")
                .containsPattern("Rerun: mvn test -Dtest=Reservation\\w+Test$")
                .doesNotContain("lastStatus");
        assertThat(firstFailure.getExpected().getValue()).isEqualTo("reservations = Map(2 -> \"alice\")");
        assertThat(firstFailure.getActual().getValue()).isEqualTo("reservations = Map()");
        assertThat(failures.values())
                .filteredOn(thrown -> thrown.getMessage().contains("quint:pin"))
                .hasSize(1);
        assertThat(failures.values().stream().skip(1)).hasSizeGreaterThan(2).allSatisfy(thrown -> {
            StringWriter output = new StringWriter();
            thrown.printStackTrace(new PrintWriter(output));
            assertThat(output.toString())
                    .matches(
                            ".*the code differs .*: reservations\\[\\d]: spec \"\\w+\", code absent\\. It fails as \\w+ does\\.");
        });
        assertThat(getLabels(TestProject.readTrace(
                        project.resolvePath("target/quint/reservation/failures/cancel-reservations.itf.json"))))
                .hasSize(4);
    }

    @Test
    void pointsStackTraceAtFailingStep() {
        replayWithAdapterEdits("== null ? 404", "== null ? 400");

        StackTraceElement frame = project.runTest("ReservationScenarioCancelUnknownIdTest")
                .orElseThrow()
                .getStackTrace()[0];

        assertThat(frame.getClassName()).endsWith("CancelUnknownIdTest");
        assertThat(project.readGeneratedSource("ReservationScenarioCancelUnknownIdTest")
                        .lines()
                        .toList()
                        .get(frame.getLineNumber() - 1))
                .contains("adapter.cancel(4);");
    }

    @Test
    void printsQuintRunThatReproducesFailure() {
        Matcher runMatcher = Pattern.compile("(?s)  run .*?\n\n")
                .matcher(getFirstFailure(replayWithAdapterEdits("held.size() < 3", "held.size() < 4"))
                        .getMessage());
        assertThat(runMatcher.find()).isTrue();
        String spec = TestProject.readText(project.resolvePath("src/test/quint/reservation.qnt"));
        project.writeSpec("reservation.qnt", spec.substring(0, spec.lastIndexOf('}')) + runMatcher.group() + "}\n");
        assertThat(project.buildAndReplay()).containsKey("scenario-reserve_lastStatus");
        assertThat(project.loadTrace("reservation", "scenario-reserve_lastStatus")
                        .getLength())
                .isEqualTo(4);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "new IllegalArgumentException(\"boom\")|ReplayException",
                "new AssertionError(\"boom\")|AssertionFailedError",
                "new StackOverflowError(\"boom\")|ReplayException"
            })
    void wrapsAdapterExceptionAsCause(String thrown, String expectedWrapperClass) {
        Throwable failure = getFirstFailure(replayWithAdapterEdits(
                "public void cancel(long id) {",
                "public void cancel(long id) { if (held.size() == 2) throw " + thrown + ";"));
        assertThat(failure.getClass().getSimpleName()).isEqualTo(expectedWrapperClass);
        assertThat(failure)
                .hasRootCauseMessage("boom")
                .hasMessageContainingAll("the adapter's cancel threw at step 3, cancel(1)", "2. reserve(", "Rerun: ");
    }

    @Test
    void reportsCloseFailureWithoutMaskingMismatch() {
        String closeBody = "closed++; throw new IllegalStateException(\"in close\");";
        assertThat(getFirstFailure(replayWithAdapterEdits("closed++;", closeBody)))
                .hasMessageContaining("the adapter's close threw");
        Throwable combinedFailure = replayWithAdapterEdits("closed++;", closeBody, "== null ? 404", "== null ? 400")
                .get("scenario-cancelUnknownId");
        assertThat(combinedFailure).hasMessageContaining("lastStatus: spec 404, code 400");
        assertThat(combinedFailure.getSuppressed()).singleElement().asString().contains("in close");
    }

    @Test
    void reportsNonReproducibleFailureAsFlaky() {
        assertThat(getFirstFailure(replayWithAdapterEdits(
                                "status = held.remove", "status = opened == 1 ? 500 : held.remove"))
                        .getMessage())
                .contains("FLAKY")
                .doesNotContain("quint:pin");
    }

    @Test
    void failsReplayWithoutComparison() {
        String checkStatement = "check.lastStatus(status).reservations(held);";
        assertThat(getFirstFailure(replayWithAdapterEdits(checkStatement, "check.expected();")))
                .hasMessageContaining("compared nothing");
        assertThat(getFirstFailure(replayWithAdapterEdits(checkStatement, "if (status == 0) " + checkStatement)))
                .hasMessageContaining("compared only the initial state");
        assertThat(replayWithAdapterEdits(checkStatement, "if (check.isLast()) " + checkStatement))
                .isEmpty();
    }

    @Test
    void comparesProjectionsByValue() {
        String checkStatement = "check.lastStatus(status).reservations(held);";
        assertThat(
                        replayWithAdapterEdits(
                                checkStatement,
                                "check.that(\"free\", state -> state.stock(), 3 - held.size()).that(\"any\", state -> Optional.of(state.stock() < 3), Optional.of(!held.isEmpty()));"))
                .isEmpty();
        assertThat(getFirstFailure(replayWithAdapterEdits(
                        checkStatement,
                        "check.that(\"text\", state -> new StringBuilder(\"a\"), new StringBuilder(\"a\"));")))
                .hasMessageContaining("text: spec StringBuilder#1(\"a\"), code StringBuilder#2(\"a\")");
        assertThat(getFirstFailure(replayWithAdapterEdits(checkStatement, "check.reservations(null);")))
                .hasMessageContaining("reservations: spec Map(), code null");
    }

    @Test
    void reportsMismatchThatAdapterCatches() {
        assertThat(getFirstFailure(replayWithAdapterEdits(
                        "check.lastStatus(status).reservations(held);",
                        "try { check.stock(-1); } catch (Throwable e) { status = 0; }")))
                .hasMessageContaining("stock: spec 3, code -1");
    }

    @Test
    void failsReportOnUnrequestedSkippedTests() {
        replayWithAdapterEdits(
                "public void cancel(long id) {",
                "public void cancel(long id) { org.junit.jupiter.api.Assumptions.assumeTrue(id != 4);");
        assertThatThrownBy(() -> project.runReport(null)).hasMessageContainingAll("did not run", "Test");
        project.runReport("-Dtest");
        assertThat(project.log).anyMatch(line -> line.contains("did not run, because of -Dtest"));
    }
}
