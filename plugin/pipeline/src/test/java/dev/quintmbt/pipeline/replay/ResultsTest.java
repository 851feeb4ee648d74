package dev.quintmbt.pipeline.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The setting {@code returns}. */
class ResultsTest extends AbstractProjectTest {
    private static final String REGISTER = """
            var n: int
            var reply: int
            action init = all { n' = 0, reply' = -1 }
            action answer(value: int): bool = reply' = value
            action add(amount: int): bool = all { n + amount < 6, n' = n + amount, answer(0) }
            action fetch = all { n' = n, answer(n) }
            action reset = all { n' = 0, reply' = reply }
            action step = any { nondet amount = 1.to(2).oneOf() add(amount), fetch, reset }
            invariant small = n < 6
            """;

    private void writeRegister(String fetchBody) {
        writeModule(REGISTER).addSpecEntry("returns", "reply").writeJavaSource("MAdapter", """
                public class MAdapter implements MSpec.Adapter {
                  long n;
                  public void init(MSpec.State initial) {}
                  public void add(long amount) { n += amount; }
                  public long fetch() { %s }
                  public void reset() { n = 0; }
                  public void observe(MSpec.Check check) {}
                }
                """.formatted(fetchBody));
    }

    @Test
    void resultsAloneProveAReplayAndMeetTheirVariable() {
        writeRegister("return n;");
        project.putSettings("nTraces", "5");
        Map<String, Throwable> failures = project.buildAndReplay();

        assertThat(failures).isEmpty();
        assertThat(project.listAdapterMethods("MSpec")).containsExactly("add(long amount)", "reset()");
        assertThat(project.readGeneratedSource("MSeed1Trace01Test")).containsPattern("adapter\\.fetch\\(\\); // \\d");
        assertThat(project.expectGateFailure()).contains("\"variable n\"").doesNotContain("\"variable reply\"");
    }

    @Test
    void reportsWrongResultAndPinsIt() {
        writeRegister("return Math.min(n, 2);");
        project.putSettings("nTraces", "3");

        assertThat(project.buildAndReplay().values())
                .extracting(Throwable::getMessage)
                .anySatisfy(message -> assertThat(message)
                        .contains(
                                "at step 3, fetch() returned 2, expected 3",
                                "3. fetch() -> 2   <- fails",
                                ".then(fetch)",
                                ".expect(reply == 3)"));
        project.pinTrace("fetch-reply");
        assertThat(project.resolvePath("src/test/quint/pinned/m/fetch-reply.itf.json"))
                .content()
                .contains("\"result\":{\"#bigint\":\"3\"}");
        assertThat(project.buildAndReplay()).containsKey("pinned-fetch-reply");
    }

    @Test
    void checksResultsInRecorderAndLog() throws Exception {
        writeModule(REGISTER)
                .addSpecEntry("returns", "reply", "adapter", "none")
                .writeJavaSource("Recorded", """
                public class Recorded {
                  static String explain(java.util.concurrent.Callable<?> verification) throws Exception {
                    try { verification.call(); return "accepted"; } catch (AssertionError e) { return e.getMessage(); }
                  }
                  static String verify(MSpec.Recorder recorder) throws Exception { return explain(() -> { recorder.verify(); return 0; }); }
                  static String verifyLog(String text) throws Exception {
                    var file = java.nio.file.Files.writeString(java.nio.file.Files.createTempFile(java.nio.file.Path.of(System.getProperty("java.io.tmpdir")), "log", ".jsonl"), text);
                    try { return explain(() -> { new MSpec.Recorder().verify(file); return 0; }); } finally { java.nio.file.Files.delete(file); }
                  }
                  public static List<String> listOutcomes() throws Exception {
                    return List.of(
                        verify(new MSpec.Recorder().add(2).fetch(2).fetch()),
                        verify(new MSpec.Recorder().add(2).fetch(1)),
                        verify(new MSpec.Recorder().add(5)),
                        verify(new MSpec.Recorder().allowAnyArguments().add(5).fetch(5)),
                        verify(new MSpec.Recorder().allowAnyArguments().add(6)),
                        verifyLog("{\\"action\\": \\"fetch\\", \\"result\\": 0} {\\"action\\": \\"reset\\", \\"result\\": \\"ok\\"}"),
                        verifyLog("{\\"action\\": \\"fetch\\", \\"result\\": 4}"),
                        verifyLog("{\\"action\\": \\"add\\", \\"args\\": {\\"amount\\": 1}, \\"result\\": 7}"));
                  }
                }
                """);
        project.generate();
        project.compileTests();

        try (URLClassLoader loader = project.createClassLoader()) {
            assertThat((List<?>) loader.loadClass("acme.Recorded")
                            .getMethod("listOutcomes")
                            .invoke(null))
                    .map(String::valueOf)
                    .zipSatisfy(
                            List.of(
                                    "accepted",
                                    "fetch() returned 1, expected 2",
                                    "There is no such value to pick",
                                    "accepted",
                                    "This guard is false",
                                    "accepted",
                                    "fetch() returned 4, expected 0",
                                    "add(1) returned 7, expected 0"),
                            (actual, expected) -> assertThat(actual).contains(expected));
        }
    }

    @Test
    void scaffoldsMethodsThatReturn() {
        writeModule(REGISTER).addSpecEntry("returns", "reply").runScaffold();

        assertThat(project.resolvePath("src/test/java/acme/MAdapter.java"))
                .content()
                .contains("public long fetch()", "public void add(long amount)", "// check.n(...);")
                .doesNotContain("check.reply");
    }

    @Test
    void rejectsUnknownVariableAndTwoResults() {
        writeModule(REGISTER).addSpecEntry("returns", "replys");
        assertThat(project.expectGenerateFailure()).contains("The setting returns names replys", "Did you mean reply?");

        project.clearSpecEntries().addSpecEntry("returns", "reply, n");
        assertThat(project.expectGenerateFailure()).contains("m.qnt:6:", "The action add assigns n and reply");
    }

    @Test
    void findsResultsOfPureMethodsAndOfVariants() {
        writeModule("""
                type Request = Start | Read | Write(int)
                var n: int
                var reply: int
                var request: Request
                pure def read(state: int): int = state
                action init = all { n' = 0, reply' = 0, request' = Start }
                action step = any {
                  all { request' = Read, n' = n, reply' = read(n) },
                  nondet value = 1.to(2).oneOf()
                  all { request' = Write(value), n' = value, reply' = 0 },
                }
                """)
                .addSpecEntry("returns", "reply", "actionVariable", "request")
                .generate();
        assertThat(project.readGeneratedSource("MSpec"))
                .contains("long Read() throws", "void Write(long value) throws");

        project.clearSpecEntries()
                .addSpecEntry("returns", "reply", "actions", "read")
                .generate();
        assertThat(project.readGeneratedSource("MSpec")).contains("long read() throws");
    }
}
