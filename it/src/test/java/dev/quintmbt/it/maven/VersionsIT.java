package dev.quintmbt.it.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests supported Java releases, JUnit versions and extensions, on the required Maven and JDK. */
class VersionsIT {
    private static final String PASSED_MESSAGE = "Replayed against the code: 3 passed.";

    @TempDir
    Path tempDirectory;

    @Test
    void buildsWithoutMavenOrJvmWarnings() throws IOException {
        assertThat(MavenProject.copyCounterExample(tempDirectory)
                        .expectBuildSuccess("verify", "quint:gate", "-Dmaven.plugin.validation=verbose"))
                .contains(PASSED_MESSAGE, "The gate passes")
                .doesNotContain("[WARNING]")
                .doesNotContainPattern("WARNING: .*(javet|quintmbt)");
    }

    @Test
    void supportsOlderCompilerRelease() throws IOException {
        assertThat(MavenProject.copyCounterExample(tempDirectory)
                        .expectBuildSuccess("verify", "-Dmaven.compiler.release=17"))
                .contains("release 17] to target/test-classes", PASSED_MESSAGE);
    }

    @ParameterizedTest
    @CsvSource({"5.10.5, </dependency>", "5.14.5, <dependencies>"})
    void usesJunitOfProjectInEitherOrder(String version, String predecessor) throws IOException {
        MavenProject project = MavenProject.copyCounterExample(tempDirectory)
                .insertInPomAfter(
                        predecessor,
                        "<dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>"
                                + version + "</version><scope>test</scope></dependency>");

        // The second phase runs generate again, but not the tests.
        assertThat(project.expectBuildSuccess("test", "verify", "quint:gate"))
                .contains(PASSED_MESSAGE, "The gate passes");
    }

    @Test
    void requiresSpecsAmongInputsOfBuildCache() throws IOException {
        MavenProject project = MavenProject.copyCounterExample(tempDirectory).writeFile(".mvn/extensions.xml", """
                <extensions><extension>
                  <groupId>org.apache.maven.extensions</groupId><artifactId>maven-build-cache-extension</artifactId><version>1.3.0</version>
                </extension></extensions>
                """);
        String location = "-Dmaven.build.cache.location=" + tempDirectory.resolve("build-cache");
        String line = "<maven.build.cache.input.quint>src/test/quint</maven.build.cache.input.quint>";

        assertThat(project.expectBuildFailure("verify", location)).contains(line);
        assertThat(project.insertInPomAfter("<properties>", line).expectBuildSuccess("verify", location))
                .contains(PASSED_MESSAGE);
        assertThat(project.editFile("src/test/quint/counter.qnt", "n \\+ 1", "n + 2")
                        .expectBuildFailure("verify", location))
                .contains("the code differs");
    }
}
