package dev.quintmbt.it.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests that a pom that would run no replay, or not compile, fails with the cause and the fix. */
class ProjectValidationIT {
    @TempDir
    Path tempDirectory;

    @Test
    void reportsAllPomErrorsTogether() throws IOException {
        MavenProject project = MavenProject.copyCounterExample(tempDirectory)
                .withSurefire("<version>2.22.2</version>")
                .editPom("<dependencies>.*</dependencies>", "")
                .editPom("<maven.compiler.release>.*</maven.compiler.release>", "");

        assertThat(project.expectBuildFailure("verify"))
                .contains("maven-surefire-plugin 2.22.2 cannot run JUnit 6", "Set its version to")
                .contains("The generated tests need quint-junit.", "<artifactId>quint-junit</artifactId>")
                .contains("need Java 17 or later, but tests are compiled for Java 8")
                .doesNotContain("COMPILATION ERROR");
    }

    @Test
    void rejectsRuntimeVersionMismatch() throws IOException {
        // The system scope gives a dependency any version, with no repository that has it.
        MavenProject project = MavenProject.copyCounterExample(tempDirectory)
                .writeFile("other.jar", "")
                .editPom(
                        "<version>[^<]*</version>\\s*<scope>test</scope>",
                        "<version>0.0.1</version><scope>system</scope><systemPath>\\${basedir}/other.jar</systemPath>");
        Files.delete(project.resolvePath("src/main/java/com/example/counter/Counter.java"));

        assertThat(project.expectBuildFailure("verify"))
                .contains("but quint-junit is 0.0.1, and they must be the same")
                .doesNotContain("COMPILATION ERROR");
    }

    @Test
    void suggestsScaffoldForMissingAdapterAndCompilesSkeleton() throws IOException {
        MavenProject project = MavenProject.copyCounterExample(tempDirectory);
        Files.delete(project.resolvePath("src/test/java/com/example/counter/CounterAdapter.java"));

        assertThat(project.expectBuildFailure("verify"))
                .contains("there is no class com.example.counter.CounterAdapter", "mvn quint:scaffold")
                .doesNotContain("COMPILATION ERROR");

        project.expectBuildSuccess("quint:scaffold", "test-compile");
        assertThat(project.resolvePath("target/test-classes/com/example/counter/CounterAdapter.class"))
                .exists();
    }

    @Test
    void failsReportWhenPomExcludesTests() throws IOException {
        MavenProject project = MavenProject.copyCounterExample(tempDirectory)
                .withSurefire(
                        "<version>3.7.0</version><configuration><excludedGroups>slow</excludedGroups><excludes><exclude>**/*Counterexample*</exclude></excludes></configuration>");

        // Neither excluding an unused tag nor a Failsafe option is a valid reason for skipped tests.
        assertThat(project.expectBuildFailure("verify", "-DskipITs", "-Dgroups=!slow"))
                .contains("1 generated test did not run, though nothing asked to skip or select tests")
                .contains("CounterCounterexampleTest", "includes and excludes");
    }

    @Test
    void findsAdapterInFileOfAnotherName() throws IOException {
        MavenProject project = MavenProject.copyCounterExample(tempDirectory)
                .editFile("src/test/java/com/example/counter/CounterAdapter.java", "public class", "class");
        Files.move(
                project.resolvePath("src/test/java/com/example/counter/CounterAdapter.java"),
                project.resolvePath("src/test/java/Adapters.java"));

        assertThat(project.expectBuildSuccess("verify")).contains("Replayed against the code: 3 passed.");
    }

    @Test
    void explainsMissingAdapterAfterCompilerIfLibraryCouldHaveIt() throws IOException {
        MavenProject project = MavenProject.copyCounterExample(tempDirectory)
                .insertInPomAfter("</file>", "<adapter>org.library.Absent</adapter>");

        assertThat(project.expectBuildFailure("verify"))
                .contains("COMPILATION ERROR", "there is no class org.library.Absent");
    }
}
