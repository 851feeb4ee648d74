package dev.quintmbt.pipeline.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.report.ConsoleSummary;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.CounterFixture;
import dev.quintmbt.pipeline.testing.ForkedJvm;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests what a failing or hanging test prints. */
class FailureOutputTest extends AbstractProjectTest {
    private Map<String, Throwable> replayCounter(String increment) {
        return writeModule(CounterFixture.CHECKED_BODY)
                .putSettings("nTraces", "3")
                .writeJavaSource("MAdapter", CounterFixture.formatAdapter(increment, "check.n(n);"))
                .buildAndReplay();
    }

    private static String printStackTrace(Throwable thrown) {
        StringWriter output = new StringWriter();
        thrown.printStackTrace(new PrintWriter(output));
        return output.toString().replace("\r\n", "\n");
    }

    @Test
    void escapesAdapterExceptionAndKeepsOnlyItsFrames() {
        List<Throwable> failures = List.copyOf(replayCounter(
                        "throw new IllegalStateException(\"\\033[2J\\0\", new ArithmeticException(\"\\033[31m\"));")
                .values());

        assertThat(failures)
                .hasSizeGreaterThan(2)
                .allSatisfy(thrown -> assertThat(printStackTrace(thrown))
                        .contains(
                                "Caused by: java.lang.IllegalStateException: \\u001b[2J\\u0000\n\tat acme.MAdapter.inc(")
                        .contains("Caused by: java.lang.ArithmeticException: \\u001b[31m")
                        .doesNotContain("\033", "\0", "at dev.quintmbt.junit."));
        assertThat(failures.getFirst()).hasMessageContainingAll("    at acme.MAdapter.inc(", "Calls:");
        assertThat(failures.stream().skip(1)).allSatisfy(thrown -> {
            assertThat(thrown.getMessage()).hasLineCount(1);
            assertThat(thrown.getStackTrace()).isEmpty();
        });
    }

    @Test
    void printsUnshrunkFailureInFullOnce() {
        Map<String, Throwable> failures = replayCounter("throw new OutOfMemoryError();");

        assertThat(failures).hasSizeGreaterThan(2);
        assertThat(failures.values())
                .filteredOn(thrown -> thrown.getMessage().contains("\n"))
                .singleElement()
                .asString()
                .contains("Not shrunk");
        assertThat(ConsoleSummary.formatFailures(project.layout))
                .singleElement()
                .asString()
                .contains("Calls:")
                .endsWith(failures.size() + " tests failed in this way.");
    }

    @Test
    void printsStringsOfRunWithoutIndentationOrControlCharacters() {
        Map<String, Throwable> failures = writeModule("""
                var text: str
                action init = text' = ""
                action write(value: str): bool = text' = value
                action step = { nondet value = Set("first\nsecond", "\033[2J").oneOf()  write(value) }
                run lineTest = init.then(write("first\nsecond"))
                run escapeTest = init.then(write("\033[2J"))
                """)
                .putSettings("search", "off", "nTraces", "0")
                .writeJavaSource("MAdapter", """
                        public class MAdapter implements MSpec.Adapter {
                            public void init(MSpec.State initial) {}
                            public void write(String value) {
                                throw value.contains("\\n") ? new IllegalStateException() : new ArithmeticException();
                            }
                            public void observe(MSpec.Check check) { check.text(""); }
                        }
                        """)
                .buildAndReplay();

        assertThat(failures.get("scenario-line"))
                .hasMessageContainingAll("1. write(\"first\\nsecond\")", "      .then(write(\"first\nsecond\"))");
        assertThat(printStackTrace(failures.get("scenario-escape")))
                .contains(".then(write(\"\\u001b[2J\"))", "// Quint has no escapes")
                .doesNotContain("\033");
        assertThat(project.readGeneratedSource("MScenarioLineTest"))
                .contains("@DisplayName(\"The scenario lineTest\")");
    }

    @Test
    void printsStepAndStackOfHangingCallOnItsOwnThread() throws Exception {
        String increment = """
                if (n++ == 1) try { Thread.sleep(3000); } catch (InterruptedException e) { throw new AssertionError(e); }
                System.out.println("inc on " + Thread.currentThread().getName());
                """;

        assertThat(runScenarioInNewJvm(increment, "launcher", "-Dquint.hangSeconds=1"))
                .containsPattern(
                        "Spec m, trace scenario-twice: the adapter's inc has not returned after 1 s, at step 2,"
                                + " inc\\(\\)\n(\tat java.*\n)+\tat acme.MAdapter.inc\\(.*\nThe test keeps waiting.*\ninc on main\n");
    }

    @Test
    void neitherShrinksNorStoresFailureUnderPit() throws Exception {
        assertThat(runScenarioInNewJvm("System.out.println(\"inc is called\");", "org.pitest"))
                .containsOnlyOnce("inc is called")
                .contains("Not shrunk, since PIT runs the test.");
        assertThat(project.listOutputs()).isNotEmpty().noneMatch(path -> path.matches(".*/(results|failures)/.*"));
    }

    @Test
    void failsWithOneLineIfBuildPrintsFailure() throws Exception {
        assertThat(runScenarioInNewJvm("", "launcher", "-Dquint.briefFailures=true"))
                .hasLineCount(1)
                .endsWith("the code differs from the spec after step 1, inc(): n: spec 1, code 0\n");

        assertThat(ConsoleSummary.formatFailures(project.layout))
                .singleElement()
                .asString()
                .contains("Calls:", "quint:pin");
    }

    /** Replays two calls of {@code inc} from a main class in {@code mainPackage}, and returns the output. */
    private String runScenarioInNewJvm(String increment, String mainPackage, String... options) throws Exception {
        writeModule(CounterFixture.CHECKED_BODY + "run twiceTest = init.then(inc).then(inc)\n")
                .putSettings("search", "off", "nTraces", "0")
                .writeJavaSource("MAdapter", CounterFixture.formatAdapter(increment, "check.n(n);"))
                .writeJavaSource("Scenario", """
                        public class Scenario {
                            public static void replay() throws Exception { new MScenarioTwiceTest().replay(); }
                        }
                        """)
                .writeFile("src/test/java/" + mainPackage.replace('.', '/') + "/Main.java", """
                        package %s;
                        class Main {
                            void main() throws Exception {
                                try { acme.Scenario.replay(); } catch (AssertionError e) { e.printStackTrace(); }
                            }
                        }
                        """.formatted(mainPackage)
                        .getBytes(UTF_8))
                .generate();
        project.compileTests();
        String[] arguments = Stream.concat(Stream.of(options), Stream.of(mainPackage + ".Main"))
                .toArray(String[]::new);
        return ForkedJvm.runMain(project, _ -> true, Duration.ofMinutes(2), arguments)
                .orElseThrow();
    }
}
