package dev.quintmbt.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.io.AtomicFiles;
import dev.quintmbt.core.io.Digest;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.it.bench.Service;
import dev.quintmbt.pipeline.gate.SpecCoverage;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.TestProject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Compares the build outputs of the examples and three services with golden files. After an intended change, run with
 * {@code -Dgolden.update=true}.
 */
class GoldenOutputTest extends AbstractProjectTest {
    private static final Path DIRECTORY = Path.of("src/test/resources/golden");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            counter     | file counter.qnt expectViolation belowThree
            reservation | file reservation.qnt
            pricing     | file pricing.qnt maxSteps 3 expectViolation atLeastSixtyPercent
            atomic-save | file save.qnt main design7 name save
            cache-lease | file cache.qnt main unfixed expectViolation neverStale shareAdapter true; file cache.qnt main leased shareAdapter true
            orders      | file orders.qnt views revenue refusals true nTraces 5 maxSteps 10
            """)
    void matchesExample(String example, String entries) {
        project.copyExampleSpecs(example);
        Stream.of(entries.split("; ", -1)).forEach(entry -> project.addSpecEntry(entry.split(" ", -1)));
        Path requirements = Path.of("../spec-examples", example, "requirements.md");
        if (Files.exists(requirements)) {
            project.writeFile(
                            "requirements.md",
                            TestProject.readText(requirements).getBytes(UTF_8))
                    .putSettings("requirements", "requirements.md");
        }
        project.generate();

        assertMatchesGoldenFile(example, project);
    }

    /** The directed generator is tuned on such services, so {@code minCaughtCount} guards against a regression. */
    @ParameterizedTest
    @CsvSource({"auction, 11", "throttle, 11", "txstore, 11"})
    void matchesServiceAndCatchesItsBugs(String name, int minCaughtCount) throws Exception {
        Service service = Service.loadAll().stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow();
        TestProject testProject = service.createProject(projectDirectory);
        Set<String> traceIds = testProject.generate().getFirst().tests().keySet();
        assertMatchesGoldenFile(name, testProject);
        testProject.compileTests();

        assertThat(service.failsReplay(testProject, traceIds, ""))
                .as("without a bug")
                .isFalse();
        int caughtCount = 0;
        for (Service.Bug bug : service.bugs()) {
            caughtCount += service.failsReplay(testProject, traceIds, bug.name()) ? 1 : 0;
        }
        assertThat(caughtCount).isGreaterThanOrEqualTo(minCaughtCount);
    }

    private static void assertMatchesGoldenFile(String name, TestProject testProject) {
        testProject.runReport("the test");
        StringBuilder actual = new StringBuilder();
        for (String path : testProject.listOutputs()) {
            Path file = testProject.layout.target().resolve(path);
            if (path.endsWith(OutputLayout.SUMMARY) || path.endsWith("Spec.java")) {
                actual.append("== ").append(path).append('\n').append(TestProject.readText(file));
            } else if (path.endsWith(".java")
                    || path.endsWith(OutputLayout.TRACE_SUFFIX)
                    || path.endsWith("report.json")) {
                actual.append(Digest.computeShortDigest(TestProject.readText(file)))
                        .append(' ')
                        .append(path)
                        .append('\n');
            }
        }
        for (SpecCoverage spec : testProject.loadBuildResults().getSpecs()) {
            spec.listGatedObligations()
                    .forEach(obligation -> actual.append(obligation.hash())
                            .append(' ')
                            .append(obligation.id())
                            .append('\n'));
        }
        testProject
                .loadBuildResults()
                .getTraceability()
                .getRequirements()
                .forEach(requirement -> actual.append(Digest.computeShortDigest(requirement.text()))
                        .append(' ')
                        .append(requirement.id())
                        .append('\n'));
        Path goldenFile = DIRECTORY.resolve(name + ".txt");
        if (Boolean.getBoolean("golden.update")) {
            AtomicFiles.write(goldenFile, actual.toString().getBytes(UTF_8));
        }
        assertThat(actual.toString().lines())
                .containsExactlyElementsOf(
                        TestProject.readText(goldenFile).lines().toList());
    }
}
