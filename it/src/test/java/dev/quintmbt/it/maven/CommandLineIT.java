package dev.quintmbt.it.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests standard Maven command-line options. */
class CommandLineIT {
    @TempDir
    Path tempDirectory;

    @Test
    void rebuildsOfflineWithSelectedOrSkippedTests() throws IOException {
        MavenProject project =
                MavenProject.copyCounterExample(tempDirectory).writeFile("src/test/java/HandWrittenTest.java", """
                class HandWrittenTest {
                    @org.junit.jupiter.api.Test
                    void runs() {}
                }
                """);

        assertThat(project.expectBuildSuccess("verify", "-Dgroups=quint"))
                .contains("Replayed against the code: 3 passed.")
                .doesNotContain("HandWrittenTest");

        // Another seed makes Quint run again, so its native library is needed offline.
        assertThat(project.expectBuildSuccess("verify", "-o", "-Dquint.seeds=2", "-Dtest=CounterCounterexampleTest"))
                .contains("again, since", "1 passed, 2 not run", "2 generated tests did not run, because of -Dtest.");

        assertThat(project.expectBuildSuccess("verify", "-o", "-Dquint.seeds=2", "-Dgroups=!quint"))
                .contains("Running HandWrittenTest", "3 generated tests did not run, because of -Dgroups.");

        assertThat(project.expectBuildSuccess("verify", "-o", "-Dquint.seeds=2", "-DskipTests"))
                .contains("is up to date", "3 generated tests did not run, because of -DskipTests.");
    }

    @Test
    void usesSharedCacheInCleanBuild() throws IOException {
        MavenProject project = MavenProject.copyCounterExample(tempDirectory);
        project.expectBuildSuccess("generate-test-sources", "-Dquint.cache=true");
        assertThat(project.expectBuildSuccess("clean", "verify", "-Dquint.cache=true"))
                .contains("from the cache in the local repository", "Replayed against the code: 3 passed.");
    }

    @Test
    void mavenTestSkipGeneratesNothing() throws IOException {
        MavenProject project = MavenProject.copyCounterExample(tempDirectory);

        assertThat(project.expectBuildSuccess("verify", "-Dmaven.test.skip"))
                .contains("Skipped: maven.test.skip is true.");
        assertThat(project.resolvePath("target/quint")).doesNotExist();
    }

    @Test
    void helpDescribesGoalsAndSettings() throws IOException {
        assertThat(MavenProject.copyCounterExample(tempDirectory).expectBuildSuccess("quint:help", "-Ddetail"))
                .contains("quint:generate", "quint:check", "quint:scaffold", "quint:report")
                .contains("quint:gate", "quint:pin", "quint:mutate")
                .contains("User property: quint.nTraces", "The number of random traces to replay");
    }
}
