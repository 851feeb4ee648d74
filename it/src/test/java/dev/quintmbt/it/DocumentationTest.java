package dev.quintmbt.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.settings.Configuration;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks links, settings and samples in the docs without Maven. {@code DocumentationIT} runs the samples. */
class DocumentationTest {
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

    static Stream<DocumentationPage> pages() throws IOException {
        try (Stream<Path> examples = Files.list(Path.of("../spec-examples"))) {
            return Stream.of(
                    Stream.of("README.md", "CHANGELOG.md"),
                    ProjectLayout.listFiles(Path.of("../docs")).stream()
                            .map(file -> "docs/" + file.getFileName())
                            .filter(name -> name.endsWith(".md")),
                    examples.map(directory -> "spec-examples/" + directory.getFileName() + "/README.md"))
                    .flatMap(Function.identity())
                    .map(DocumentationPage::new)
                    .toList()
                    .stream();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void resolvesAllRelativeLinks(DocumentationPage page) {
        LINK.matcher(page.readText()).results().forEach(link -> {
            Path target =
                    link.group(1).isEmpty() ? page.getFile() : page.getFile().resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(listAnchors(target)).as(link.group()).contains(link.group(2));
            }
        });
    }

    private static List<String> listAnchors(Path page) {
        return TestProject.readText(page)
                .lines()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("[^a-z0-9 -]", "")
                        .strip()
                        .replace(' ', '-'))
                .toList();
    }

    @Test
    void documentsAllSettings() {
        assertThat(new DocumentationPage("docs/settings.md").readText())
                .contains(Configuration.listAllKeys().stream()
                        .map(name -> "`" + name + "`")
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({
        "adapters.md, action step, src/test/quint/reservation.qnt",
        "gate.md, <goals>, pom.xml",
        "gate.md, - R3., requirements.md",
        "gate.md, @req R3, src/test/quint/reservation.qnt",
        "gate.md, requirement: R3, src/test/quint/waivers.txt"
    })
    void samplesMatchReservationExample(String page, String substring, String file) {
        new DocumentationPage("docs/" + page)
                .assertOutputContainsSample(
                        substring, TestProject.readText(Path.of("../spec-examples/reservation", file)));
    }

    @Test
    void runsReadmeSpecAgainstItsAdapter(@TempDir Path directory) {
        DocumentationPage readme = new DocumentationPage("README.md");
        String header = "package " + TestProject.PACKAGE + "; import java.util.*; import java.util.concurrent.*;\n";
        TestProject project = new TestProject(directory)
                .writeSpec("starter.qnt", readme.findSample("module starter"))
                .writeFile(
                        "src/test/java/" + TestProject.PACKAGE + "/StarterAdapter.java",
                        (header + readme.findSample("class StarterAdapter")).getBytes(StandardCharsets.UTF_8));
        project.generate();
        project.compileTests();

        assertThat(project.runTest("StarterFuzzTest")).isEmpty();
    }
}
