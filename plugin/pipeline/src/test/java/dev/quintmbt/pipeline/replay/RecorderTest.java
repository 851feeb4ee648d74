package dev.quintmbt.pipeline.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tests the validation of recorded call sequences against a spec with hidden state. */
class RecorderTest extends AbstractProjectTest {
    /** Runs each of {@code callChains} on a new recorder. Returns its exception text, or "" on success. */
    private List<String> runRecorderCalls(String... callChains) throws IOException, ReflectiveOperationException {
        writeModule("""
                var lucky: int
                var hits: int
                action init = { nondet first = 1.to(3).oneOf()  all { lucky' = first, hits' = 0 } }
                action guess(n: int): bool = all { hits < 2, hits' = if (n == lucky) hits + 1 else hits, lucky' = lucky }
                action clear = all { hits' = 0, lucky' = lucky }
                action step = any { nondet n = 1.to(3).oneOf()  guess(n), clear }
                """).addSpecEntry("file", "m.qnt", "adapter", "none");
        for (int i = 0; i < callChains.length; i++) {
            project.writeJavaSource(
                    "Run" + i,
                    "class Run" + i + " { void replay() throws Exception { new MSpec.Recorder()." + callChains[i]
                            + "; } }");
        }
        project.generate();
        project.compileTests();
        List<String> errors = new ArrayList<>();
        try (URLClassLoader loader = project.createClassLoader()) {
            for (int i = 0; i < callChains.length; i++) {
                errors.add(TestProject.runTest(loader.loadClass("acme.Run" + i))
                        .map(Throwable::toString)
                        .orElse(""));
            }
        }
        return errors;
    }

    private String writeLogAndFormatVerifyCall(String name, String text) {
        project.writeFile(name, text.getBytes(UTF_8));
        return "verify(java.nio.file.Path.of(\""
                + project.resolvePath(name).toString().replace('\\', '/') + "\"))";
    }

    @Test
    void infersHiddenStateOrReportsMismatch() throws Exception {
        List<String> errors = runRecorderCalls(
                "guess(1).sawHits(0).guess(2).guess(2).sawHits(2).verify()",
                "guess(1).sawHits(1).guess(2).sawHits(2).verify()",
                "guess(3).guess(3).sawHits(2).guess(1).verify()",
                "guess(1).sawHits(1).restart().guess(2).sawHits(1).verify()",
                "verify()");
        assertThat(errors.get(0)).isEmpty();
        assertThat(errors.get(1)).contains("entry 2, guess(2)", "hits");
        assertThat(errors.get(2)).contains("entry 3, guess(1)", "hits < 2");
        assertThat(errors.get(3)).isEmpty();
        assertThat(errors.get(4)).contains("Nothing was recorded");
    }

    @Test
    void verifiesJsonLinesLogs() throws Exception {
        String logEntries = """
                {"action": "guess", "args": {"n": 2}, "state": {"hits": 1}}
                {"time": 7, "action": "clear"}
                """;
        List<String> errors = runRecorderCalls(
                writeLogAndFormatVerifyCall("long.jsonl", logEntries.repeat(50_000) + "{\"state\": {\"lucky\": 3}}\n"),
                writeLogAndFormatVerifyCall("saved.jsonl", "\uFEFF" + logEntries.replace("\n", "\r\n\r\n")),
                writeLogAndFormatVerifyCall("cut.jsonl", logEntries + "{\"action\": \"gu"),
                writeLogAndFormatVerifyCall("typo.jsonl", logEntries.replace("guess", "gues")),
                writeLogAndFormatVerifyCall("empty.jsonl", "\n"));
        assertThat(errors.get(0)).contains("long.jsonl:100001", "lucky");
        assertThat(errors.get(1)).isEmpty();
        assertThat(errors.get(2)).contains("AssertionFailedError", "cut.jsonl:3");
        assertThat(errors.get(3)).contains("typo.jsonl:1", "guess");
        assertThat(errors.get(4)).contains("has no entry");
    }
}
