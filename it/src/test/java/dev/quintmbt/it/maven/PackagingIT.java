package dev.quintmbt.it.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the packaged jars. */
class PackagingIT {
    @TempDir
    Path tempDirectory;

    private static Path findJar(String artifact) throws IOException {
        try (Stream<Path> files =
                Files.walk(MavenProject.getPathProperty("it.repository").resolve("dev/quintmbt/" + artifact))) {
            return files.filter(file -> file.toString().matches(".*(\\d|SNAPSHOT)\\.jar"))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static List<String> extractGoals(Path file, String pattern) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(file))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    @Test
    void runsJarsInEmptyRepository() throws IOException {
        Path repository = tempDirectory.resolve("repository");
        MavenProject installer = new MavenProject(tempDirectory.resolve("installer")).withRepository(repository);
        for (String artifact : List.of("quint-junit", "quint-maven-plugin")) {
            installer.expectBuildSuccess(
                    "org.apache.maven.plugins:maven-install-plugin:3.2.0:install-file", "-Dfile=" + findJar(artifact));
        }
        assertThat(MavenProject.copyCounterExample(tempDirectory.resolve("counter"))
                        .withRepository(repository)
                        .expectBuildSuccess("verify"))
                .contains("Replayed against the code: 3 passed.");
    }

    @Test
    void mapsEveryBoundGoalForM2e() throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(findJar("quint-maven-plugin"))) {
            List<String> boundGoals = extractGoals(
                    jar.getPath("META-INF/maven/plugin.xml"),
                    "(?s)<goal>(\\w+)</goal>[^<]*+(?:<(?!goal>|phase>)[^<]*+)*+<phase>");
            assertThat(boundGoals).contains("generate");
            assertThat(extractGoals(jar.getPath("META-INF/m2e/lifecycle-mapping-metadata.xml"), "<goal>(\\w+)</goal>"))
                    .containsAll(boundGoals);
        }
    }
}
