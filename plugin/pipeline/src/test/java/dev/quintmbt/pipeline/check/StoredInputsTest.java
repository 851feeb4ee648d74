package dev.quintmbt.pipeline.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quintmbt.junit.SpecRecorder;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.CounterFixture;
import dev.quintmbt.pipeline.testing.Repository;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that third-party traces and logs are read completely, or rejected with the file and field name. */
class StoredInputsTest extends AbstractProjectTest {
    private static final String INIT = "{\"#meta\": {\"calls\": [{\"action\": \"init\", \"kind\": \"init\"}]}}";

    @BeforeEach
    void limitTraceCount() {
        project.putSettings("nTraces", "1", "search", "off", "backend", "jvm");
    }

    @ParameterizedTest
    @CsvSource({"shapes, adr-unit, 1", "shapes, foreign-meta, 1", "shapes, list-as-tup, 1", "small, apalache-lasso, 3"})
    void acceptsThirdPartyTrace(String spec, String trace, int stateCount) {
        Path directory = Repository.resolve("plugin/pipeline/src/test/resources/cases/itf");
        project.writeSpec(spec + ".qnt", TestProject.readText(directory.resolve(spec + ".qnt")))
                .writeSpec(
                        "pinned/" + spec + "/" + trace + ".itf.json",
                        TestProject.readText(directory.resolve(trace + ".itf.json")))
                .generate();

        assertThat(project.loadTrace(spec, "pinned-" + trace).steps()).hasSize(stateCount);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.itf      | {"#meta": {"calls": [{"action": "dec"}]}} | the spec does not allow this
            a.json.txt | {"#meta": {"calls": [{"action": "dec"}]}} | the spec does not allow this
            a.json     | {"#meta": {"action": "dec"}}              | step 1: it has neither "calls"
            a.json     | {"#meta": {"calls": []}}                  | step 1: it has neither "calls"
            a.json     | {"#meta": {"call": [{"action": "dec"}]}}  | has "call", which would be skipped
            """)
    void rejectsPinnedStep(String file, String step, String message) {
        writeModule(CounterFixture.BODY).writeSpec("pinned/m/" + file, "{\"states\": [" + INIT + ", " + step + "]}");

        assertThat(project.expectGenerateFailure()).contains(file, message);
    }

    @Test
    void checksOrRejectsEachLogField() throws IOException, ReflectiveOperationException {
        writeModule("""
                var stock: int
                action init = stock' = 3
                action reserve(user: str): bool = stock' = stock - 1
                action step = { nondet user = Set("alice").oneOf()  reserve(user) }
                """).addSpecEntry("adapter", "none").generate();
        project.compileTests();
        try (URLClassLoader loader = project.createClassLoader()) {
            SpecRecorder<?> recorder = (SpecRecorder<?>)
                    loader.loadClass("acme.MSpec$Recorder").getConstructor().newInstance();
            Path log = project.resolvePath("log.jsonl");
            for (String fields : List.of(
                    "\"user\": \"carol\"",
                    "\"params\": {\"user\": \"carol\"}",
                    "\"params\": [\"carol\"]",
                    "\"stock\": 99",
                    "\"after\": {\"stock\": 99}")) {
                Files.writeString(log, "{\"action\": \"reserve\", " + fields + "}");
                assertThatThrownBy(() -> recorder.verify(log))
                        .as(fields)
                        .hasMessageContaining("log.jsonl:1: The field");
            }
            Files.writeString(log, """
                    {"action": "reserve", "args": {"user": "alice"}, "actor": "web-1", "stage": "test", "user": "root", "latency": 0.5}
                    {"state": {"stock": 9}, "actor": "web-2"}
                    """);
            assertThatThrownBy(() -> recorder.verify(log))
                    .hasMessageContaining("log.jsonl:2")
                    .hasMessageContaining("stock: spec 2, code 9");
        }
    }

    @Test
    void generatesUnitForOpenType() {
        writeModule("""
                type Option[a] = Some(a) | None
                type Display[a] = { shown: Option[a], history: List[a] }
                var display: Display[b]
                var n: int
                action init = all { display' = { shown: None, history: [] }, n' = 0 }
                action step = all { display' = display, n' = n + 1 }
                """).scaffoldEchoAdapters();

        assertThat(project.buildAndReplay()).isEmpty();
        assertThat(project.readGeneratedSource("MSpec")).contains("Unit");
    }
}
