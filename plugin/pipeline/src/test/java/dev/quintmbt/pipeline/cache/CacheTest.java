package dev.quintmbt.pipeline.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests incremental builds, the shared cache and the deletion of stale outputs. */
class CacheTest extends AbstractProjectTest {

    @BeforeEach
    void buildOnce() {
        project.writeSpec("lib/sizes.qnt", "module sizes { pure val MOST = 3 }\n")
                .putSettings("nTraces", "4");
        writeModule(
                "import sizes.* from \"lib/sizes\"\nvar n: int\naction init = n' = 0\naction put_(k) = n' = k\naction step = { nondet k = 1.to(MOST).oneOf()  put_(k) }\n");
        assertThat(project.scaffoldEchoAdapters().buildAndReplay()).isEmpty();
    }

    private Map<String, String> readFileAttributes() throws IOException {
        Map<String, String> attributesByPath = new TreeMap<>();
        for (String path : project.listOutputs()) {
            if (!path.contains("/results/")) {
                attributesByPath.put(
                        path,
                        Files.readAttributes(project.resolvePath("target/" + path), "unix:ino,lastModifiedTime")
                                .toString());
            }
        }
        return attributesByPath;
    }

    @Test
    void skipsQuintAndWritesWhenInputsAreUnchanged() throws IOException {
        project.setSharesQuintProcess(false).generate();
        Map<String, String> before = readFileAttributes();
        int launchCount = project.getLaunchCount();
        project.putSettings("timeout", "1h").generate();
        assertThat(project.getLaunchCount()).isEqualTo(launchCount);
        assertThat(readFileAttributes()).isEqualTo(before);
    }

    private void deleteBuildOutputs() throws IOException {
        for (Path file : ProjectLayout.listFiles(project.layout.target())) {
            Files.delete(file);
        }
    }

    @Test
    void restoresUnchangedSpecFromSharedCache() throws IOException {
        String manifest = TestProject.readText(project.resolvePath("target/quint/manifest.json"));
        int launchCount = project.setSharesQuintProcess(false).getLaunchCount();
        deleteBuildOutputs();
        assertThat(project.buildAndReplay()).isEmpty();
        assertThat(project.getLaunchCount()).isEqualTo(launchCount);
        assertThat(project.resolvePath("target/quint/manifest.json")).hasContent(manifest);

        deleteBuildOutputs();
        project.putSettings("cache", "false").generate();
        assertThat(project.getLaunchCount()).isGreaterThan(launchCount);
    }

    @Test
    void invalidatesSharedCacheWhenImportChanges() throws IOException {
        deleteBuildOutputs();
        assertThat(project.writeSpec("lib/sizes.qnt", "module sizes { pure val MOST = 1 / 0 }\n")
                        .expectGenerateFailure())
                .contains("Division by zero");
    }

    @Test
    void ignoresCorruptSharedCacheEntry() throws IOException {

        for (int offsetInEighths = 1; offsetInEighths < 8; offsetInEighths += 2) {
            project.generate();
            List<String> outputs = project.listOutputs().stream()
                    .filter(path -> !path.startsWith("test-classes"))
                    .toList();
            String manifest = TestProject.readText(project.resolvePath("target/quint/manifest.json"));
            List<Path> cacheEntries = ProjectLayout.listFiles(project.resolvePath("shared-cache"));
            assertThat(cacheEntries).isNotEmpty();
            for (Path entry : cacheEntries) {
                byte[] bytes = Files.readAllBytes(entry);
                bytes[bytes.length / 8 * offsetInEighths] ^= 1;
                Files.write(entry, bytes);
            }
            deleteBuildOutputs();
            project.generate();
            assertThat(project.listOutputs()).isEqualTo(outputs);
            assertThat(project.resolvePath("target/quint/manifest.json")).hasContent(manifest);
        }
    }

    @Test
    void regeneratesTruncatedTraceArchive() throws IOException {
        for (String directory : List.of("target/quint/m/", "target/test-classes/quint-traces/m/")) {
            Path file = project.resolvePath(directory + "traces.bin");
            byte[] originalBytes = Files.readAllBytes(file);
            Files.write(file, Arrays.copyOf(originalBytes, originalBytes.length / 2));
            assertThat(project.buildAndReplay()).isEmpty();
            assertThat(file).hasBinaryContent(originalBytes);
        }
    }

    @Test
    void logsCacheInvalidationReason() {
        project.putSettings("nTraces", "3").generate();
        project.writeSpec(
                        "pinned/m/a.itf.json",
                        TestProject.readText(project.resolvePath("target/quint/m/traces/seed1-trace01.itf.json")))
                .generate();
        assertThat(project.log)
                .contains(
                        "Checking src/test/quint/m.qnt again, since a setting changed",
                        "Checking src/test/quint/m.qnt again, since a pinned trace changed");
    }

    @Test
    void deletesPreviousResults() {
        assertThat(project.listOutputs()).anyMatch(path -> path.startsWith("quint/m/results/"));
        project.generate();
        assertThat(project.listOutputs()).isNotEmpty().noneMatch(path -> path.startsWith("quint/m/results/"));
    }

    @Test
    void regeneratesWhenImportChanges() {
        project.writeSpec("lib/sizes.qnt", "module sizes { pure val MOST = 1 }\n")
                .generate();
        assertThat(project.loadTraces("m", ""))
                .isNotEmpty()
                .allMatch(trace -> Set.of("0", "1").containsAll(getValues(trace, "n")));
        assertThat(project.listOutputs()).isNotEmpty().noneMatch(path -> path.matches("(?i).*trace02.*"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "quint/m/traces/seed1-trace02.itf.json",
                "generated-test-sources/quint/acme/MSpec.java",
                "quint/manifest.json"
            })
    void regeneratesDeletedOrTruncatedOutput(String path) throws IOException {
        String original = TestProject.readText(project.resolvePath("target/" + path));
        Files.delete(project.resolvePath("target/" + path));
        project.generate();
        assertThat(project.resolvePath("target/" + path)).hasContent(original);
        project.writeFile(
                        "target/" + path,
                        original.substring(0, original.length() / 2).getBytes(UTF_8))
                .generate();
        assertThat(project.resolvePath("target/" + path)).hasContent(original);
    }

    @Test
    void deletesStaleTracesWithoutManifest() throws IOException {
        Files.delete(project.resolvePath("target/quint/manifest.json"));
        project.putSettings("nTraces", "2").generate();
        assertThat(project.listOutputs())
                .anyMatch(path -> path.endsWith("Trace02Test.class"))
                .noneMatch(path -> path.matches("(?i).*trace0[34].*\\.(java|class|itf.json)"));
    }

    @Test
    void deletesOutputsOfRenamedSpec() {
        project.writeSpec(
                        "m.qnt",
                        TestProject.readText(project.resolvePath("src/test/quint/m.qnt"))
                                .replace("module m", "module other"))
                .generate();
        assertThat(project.listOutputs())
                .isNotEmpty()
                .noneMatch(path ->
                        path.matches(".*/m/(traces|summary|model|replay|results).*|.*/M(Spec|Seed|Directed).*"));
    }

    @Test
    void deletesTestsOfFailingSpec() {
        project.writeSpec("lib/sizes.qnt", "module sizes { pure val MOST = 1 / 0 }\n")
                .expectGenerateFailure();
        assertThat(project.listOutputs())
                .isNotEmpty()
                .noneMatch(path -> path.matches(".*(Test\\.java|Test\\.class|trace01\\.itf\\.json)"));
        assertThat(project.expectGenerateFailure()).contains("Division by zero");
    }

    @Test
    void deletesOnlyGeneratedFiles() {
        List<String> userFiles = List.of(
                "quint/m/traces/mine.itf.json",
                "quint/notes.txt",
                "quint/m/results/mine.result.json",
                "quint/m/failures/mine.itf.json",
                "generated-test-sources/quint/acme/Mine.java");
        userFiles.forEach(path -> project.writeFile("target/" + path, "mine".getBytes(UTF_8)));
        project.addSpecEntry("file", "m.qnt", "name", "other").generate();
        assertThat(project.listOutputs()).containsAll(userFiles);
    }

    @Test
    void preservesSymlinkedOutputDirectory() throws IOException {
        Path link = project.resolvePath("target/quint/m/results");
        Path linkTarget = Files.move(link, project.resolvePath("elsewhere"));
        Files.createSymbolicLink(link, linkTarget);
        project.generate();
        assertThat(link).isSymbolicLink();
        assertThat(linkTarget).isEmptyDirectory();
    }
}
