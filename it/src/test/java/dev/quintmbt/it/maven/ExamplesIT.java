package dev.quintmbt.it.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.it.DocumentationPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that the examples detect their faulty variants. maven-invoker-plugin builds the correct ones. */
class ExamplesIT {
    private static final String OVERSELLING_MESSAGE = "returned 201, expected 409";

    /** The system property with the JDBC URL of a disposable PostgreSQL database. */
    private static final String POSTGRES_URL_PROPERTY = "it.postgresUrl";

    @TempDir
    Path tempDirectory;

    @Test
    void passesReservationAndDetectsOverselling() throws IOException {
        MavenProject project = MavenProject.copyExample("reservation", tempDirectory);

        DocumentationPage readme = new DocumentationPage("README.md");
        readme.assertOutputContainsSample("Replayed against", project.expectBuildSuccess("verify"));
        assertThat(project.resolvePath("target/quint/report.json")).content().doesNotContain(OVERSELLING_MESSAGE);

        // Only the first failure is shrunk, and the README shows that of a stored trace.
        String log = project.expectBuildFailure(
                "verify",
                "-Dvariant=oversells",
                "-Dtest=ReservationSeed*,ReservationDirected*,ReservationScenario*",
                "-Pci,!slow");
        assertThat(log)
                .containsPattern("(?m)Tests run: \\d+, Failures: 4\\d, Errors: 0, Skipped: 0$")
                .containsOnlyOnce("Calls:")
                .containsSubsequence("Results:", "Calls:", "BUILD FAILURE")
                .doesNotContain("\tat ");
        assertThat(log.lines().filter(line -> !line.matches(".*(Running|Tests run: .* in) com\\.example\\..*")))
                .as("the output without Surefire's lines for each class")
                .hasSizeLessThan(250);
        assertThat(log)
                .contains("is up to date")
                .containsPattern("mvn quint:pin .* '-Pci,!slow'")
                .containsPattern("Rerun: mvn test .* '-Pci,!slow'");
        readme.assertOutputContainsSample(OVERSELLING_MESSAGE, log);
        assertThat(project.resolvePath("target/quint/report.html")).content().contains(OVERSELLING_MESSAGE);
        assertThat(project.resolvePath("target/quint/reservation/failures")).isDirectoryContaining("glob:**.itf.json");
        try (Stream<Path> files = Files.walk(project.resolvePath("target"))) {
            assertThat(files.map(file -> file.getFileName().toString()))
                    .as("names that Windows forbids")
                    .noneMatch(Pattern.compile("(?i)[<>:\"\\\\|?*]|[. ]$|^(con|prn|aux|nul|com\\d|lpt\\d)(\\.|$)")
                            .asPredicate());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "atomic-save, save, leaves-torn-file, Save*",
        "cache-lease, leased, unfixed, LeasedPinned*",
        "eviction, cache, exceeds-capacity, CacheScenario*",
        "pricing, pricing, coupon-above-3000, Pricing*"
    })
    void detectsFaultyVariant(String example, String spec, String variant, String tests) throws IOException {
        MavenProject project = MavenProject.copyExample(example, tempDirectory);

        new DocumentationPage("spec-examples/" + example + "/README.md")
                .assertOutputContainsSample(
                        "the code differs",
                        project.expectBuildFailure(
                                "test",
                                "-Dquint.only=" + spec,
                                "-Dquint.fuzzSteps=0",
                                "-Dvariant=" + variant,
                                "-Dtest=" + tests));
        assertThat(project.resolvePath("target/quint/report.html")).content().contains("the code differs");
    }

    @Test
    void detectsEvictedEntryByItsResult() throws IOException {
        MavenProject project = MavenProject.copyExample("eviction", tempDirectory);

        assertThat(project.expectBuildFailure(
                        "test", "-Dvariant=serves-evicted-entry", "-Dtest=CacheFuzzTest", "-Dquint.fuzzTime=30s"))
                .containsPattern("lookUp\\(\\d\\) returned Hit\\(\\d+\\), expected Miss");
    }

    @Test
    void findsOverdraftRaceOnH2WithoutPinnedScenario() throws IOException {
        MavenProject project = MavenProject.copyExample("overdraft", tempDirectory);
        Files.delete(project.resolvePath("src/test/quint/pinned/bank/race-withdraw-withdraw.itf.json"));

        assertThat(expectOnlyConcurrentTestToFail(project, "jdbc:h2:mem:bank")).contains("Database: H2");
    }

    @Test
    @EnabledIfSystemProperty(named = POSTGRES_URL_PROPERTY, matches = ".+")
    void passesOverdraftAndReproducesPinnedRaceOnPostgres() throws IOException {
        MavenProject project = MavenProject.copyExample("overdraft", tempDirectory);
        DocumentationPage readme = new DocumentationPage("spec-examples/overdraft/README.md");
        String jdbcUrl = System.getProperty(POSTGRES_URL_PROPERTY);

        String log = project.expectBuildSuccess("verify", "-Djdbc.url=" + jdbcUrl);
        assertThat(log).contains("Database: PostgreSQL");
        readme.assertOutputContainsSample("The concurrent test passed", log);

        assertThat(expectOnlyConcurrentTestToFail(project, jdbcUrl))
                .contains("Database: PostgreSQL")
                .containsPattern("Found after [\\d,]+ runs? of 1 scenario\\.");
    }

    /** Runs all tests of the overdraft example on its faulty variant, and returns the log. */
    private static String expectOnlyConcurrentTestToFail(MavenProject project, String jdbcUrl) throws IOException {
        // The concurrent test ends at its first failure, so the higher time limit only matters on a loaded machine.
        String log = project.expectBuildFailure(
                "test", "-Dvariant=no-row-lock", "-Djdbc.url=" + jdbcUrl, "-Dquint.fuzzTime=30s");
        assertThat(log)
                .containsPattern("(?m)Tests run: \\d{2}, Failures: 1, Errors: 0, Skipped: 0$")
                .containsPattern("Failures: 0, .* in com.example.bank.BankFuzzTest")
                .containsPattern("FAILURE! -- in com.example.bank.BankConcurrentTest")
                .contains("the history is not linearizable", "returned Approved, expected Declined");
        return log;
    }
}
