package dev.quintmbt.it.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.it.DocumentationPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the samples in the docs and compares their output with the documented output. */
class DocumentationIT {
    private static final String TEST_DIRECTORY = "src/test/java/com/example/booking/";

    @TempDir
    Path tempDirectory;

    @Test
    void runsTutorialEndToEnd() throws IOException {
        DocumentationPage tutorial = new DocumentationPage("docs/tutorial.md");
        String counter = "src/main/java/com/example/counter/Counter.java";
        String adapter = "src/test/java/com/example/counter/CounterAdapter.java";
        MavenProject project = new MavenProject(tempDirectory).writeFile("pom.xml", tutorial.findSample("<project"));
        tutorial.assertOutputContainsSample("Added to", project.expectBuildSuccess(findArguments(tutorial, ":init")));
        assertThat(project.resolvePath("pom.xml"))
                .content()
                .containsIgnoringWhitespaces(new DocumentationPage("docs/toolchain.md").findSample("<dependencies>"));
        // ToolchainIT runs the starter.
        Files.delete(project.resolvePath("src/test/quint/starter.qnt"));
        Files.delete(project.resolvePath(adapter.replace("Counter", "Starter")));

        project.writeFile("src/test/quint/counter.qnt", tutorial.findSample("module counter"));
        tutorial.assertOutputContainsSample("is violated after", project.expectBuildFailure("quint:check"));

        project.insertInPomAfter("</executions>", tutorial.findSample("<specs>"))
                .writeFile(counter, tutorial.findSample("final class Counter"));
        assertThat(project.expectBuildSuccess("quint:scaffold")).contains("Wrote " + adapter);
        project.writeFile(adapter, tutorial.findSample("class CounterAdapter"));
        tutorial.assertOutputContainsSample("Replayed against", project.expectBuildSuccess("verify"));
        tutorial.assertOutputContainsSample(
                "@Tag",
                Files.readString(project.resolvePath(
                        "target/generated-test-sources/quint/com/example/counter/CounterCounterexampleTest.java")));

        project.editFile(counter, "value \\+= amount;", "value = Math.max(0, value + amount);");
        tutorial.assertOutputContainsSample("the code differs", project.expectBuildFailure("verify"));
        project.expectBuildSuccess(findArguments(tutorial, "quint:pin"));
        assertThat(project.resolvePath("src/test/quint/pinned/counter")).isDirectoryContaining("glob:**.itf.json");
    }

    @Test
    void runsAdapterRecorderAndFormatSamples() throws IOException {
        DocumentationPage adapters = new DocumentationPage("docs/adapters.md");
        DocumentationPage recorder = new DocumentationPage("docs/recorder.md");
        DocumentationPage formats = new DocumentationPage("docs/formats.md");
        String adapter = TEST_DIRECTORY + "ReservationAdapter.java";
        MavenProject project = MavenProject.copyExample("reservation", tempDirectory)
                // Without the setting returns, the methods are void and observe passes the status.
                .editPom("<specs>.*</specs>", "")
                .editFile(adapter, "private BookingServer server;", "$0 private int status;")
                .editFile(adapter, "long (reserve.*?)return", "void $1status =")
                .editFile(adapter, "long (cancel.*?)return", "void $1status =")
                .editFile(adapter, "check\\.stock", "check.lastStatus(status).stock")
                .editPom(
                        "<seeds>.*</nTraces>",
                        "<nTraces>0</nTraces><search>off</search><fuzzSteps>0</fuzzSteps><specs><spec><baseClass>ReservationTestBase</baseClass></spec></specs>")
                .writeFile(
                        TEST_DIRECTORY + "ReservationTestBase.java",
                        "package com.example.booking;\n" + adapters.findSample("ReservationTestBase"))
                .writeFile("src/test/quint/pinned/reservation/by-hand.json", formats.findSample("{\"states\""))
                .writeFile("sample.jsonl", formats.findSample("\"time\""))
                .writeFile(TEST_DIRECTORY + "SamplesTest.java", """
                        package com.example.booking;

                        class SamplesTest {
                            void observe(ReservationSpec.Check check, Inventory inventory) { %s }

                            @org.junit.jupiter.api.Test
                            void recorded() throws Exception {
                                %s
                                new ReservationSpec.Recorder().verify(java.nio.file.Path.of("sample.jsonl"));
                                System.out.println(org.junit.jupiter.api.Assertions.assertThrows(AssertionError.class,
                                        new ReservationSpec.Recorder().reserve("alice").sawStock(2).reserve("bob").sawStock(2)::verify).getMessage());
                            }
                        }
                        """.formatted(
                                adapters.findSample("check.stock("), recorder.findSample("new Inventory")));

        String log = project.expectBuildSuccess("test");
        assertThat(log).contains("(1 pinned, 3 scenario)", "Tests run: 5, Failures: 0");
        recorder.assertOutputContainsSample("does not allow this state", log);
        formats.assertOutputContainsSample(
                "\"index\":1",
                Files.readString(project.resolvePath("target/quint/reservation/traces/pinned-by-hand.itf.json")));
        assertThat(project.resolvePath("target/quint/reservation/evidence.json"))
                .content()
                .contains(new DocumentationPage("docs/gate.md")
                        .findSample("obligation:")
                        .replaceAll("(?s).*hash: (\\w+).*", "$1"));
    }

    /** Returns the arguments of the Maven command in {@code page} that contains {@code substring}. */
    private static String[] findArguments(DocumentationPage page, String substring) {
        return page.findSample(substring).strip().substring("mvn ".length()).split(" ", -1);
    }
}
