package dev.quintmbt.it.bench;

import dev.quintmbt.core.io.AtomicFiles;
import dev.quintmbt.core.store.TraceArchive;
import dev.quintmbt.junit.Replay;
import dev.quintmbt.junit.ReplayException;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.cache.BuiltSpec;
import dev.quintmbt.pipeline.testing.ProcessResult;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/**
 * Measures, for each seeded bug, whether the default suite detects it, the steps to failure compared with Quint's
 * random traces, and the shrunk trace length.
 */
final class BugBenchmark {
    private static final int RANDOM_TRACE_COUNT = Integer.getInteger("randomTraces", 2_500);
    private static final int MIN_DEEP_BUG_LENGTH = 6;

    private final Table table =
            new Table("Planted bugs", "Bug", "Shortest", "Steps to failure", "Random steps", "Shrunk to", "Shrink s");
    private final List<String> suiteSizes = new ArrayList<>();
    private final List<Double> deepRatios = new ArrayList<>();
    private final List<Double> shrinkSeconds = new ArrayList<>();
    private int bugCount;
    private int caughtCount;
    private int caughtByRandomCount;
    private int minimalShrinkCount;

    /** @param stepCount the number of replayed steps, including the failing one */
    private record Outcome(long stepCount, String failingTraceId) {}

    static void run() throws Exception {
        BugBenchmark benchmark = new BugBenchmark();
        for (Service service : Service.loadAll()) {
            benchmark.measureService(service);
        }
        benchmark.printSummary();
    }

    private void measureService(Service service) throws Exception {
        TestProject suite = service.createProject(
                Path.of("target/bench/bugs", service.name()).toAbsolutePath());
        BuiltSpec builtSpec = suite.generate().get(0);
        suite.compileTests();
        List<String> ids = List.copyOf(builtSpec.tests().keySet());
        suiteSizes.add(service.name() + " "
                + Table.formatCell(ids.stream()
                        .mapToInt(id -> suite.loadTrace(service.name(), id).getLength())
                        .sum()));
        TestProject randomProject = createRandomTraceProject(service, suite);
        List<String> randomIds = IntStream.rangeClosed(1, RANDOM_TRACE_COUNT)
                .mapToObj(number -> String.format(Locale.ROOT, "seed1-trace%02d", number))
                .toList();
        for (Service.Bug bug : service.bugs()) {
            System.setProperty("bug", bug.name());
            System.setProperty("quint.shrinkAttempts", "0");
            Outcome suiteOutcome = replayUntilFailure(service, suite, ids);
            Outcome randomOutcome = replayUntilFailure(service, randomProject, randomIds);
            bugCount++;
            caughtByRandomCount += randomOutcome.failingTraceId() != null && randomOutcome.stepCount() <= 400 ? 1 : 0;
            if (bug.witness().size() >= MIN_DEEP_BUG_LENGTH) {
                // An undetected bug counts as a ratio of 1.
                deepRatios.add(
                        suiteOutcome.failingTraceId() == null
                                ? 1
                                : (double) randomOutcome.stepCount() / suiteOutcome.stepCount());
            }
            String randomSteps = (randomOutcome.failingTraceId() == null ? "over " : "")
                    + Table.formatCell(randomOutcome.stepCount());
            if (suiteOutcome.failingTraceId() == null) {
                table.printRow(service.name() + " " + bug.name(), bug.witness().size(), "missed", randomSteps, "", "");
                continue;
            }
            ProcessResult shrinkResult = ProcessResult.run(
                    Path.of("."),
                    ProcessResult.buildJavaCommand(List.of(
                            "-Dbug=" + bug.name(),
                            BugBenchmark.class.getName(),
                            suite.layout.root().toString(),
                            builtSpec.tests().get(suiteOutcome.failingTraceId()))));
            int length = (int) shrinkResult.findLastNumber("(?s)^.*? step (\\d+), ");
            caughtCount++;
            minimalShrinkCount += length <= bug.witness().size() ? 1 : 0;
            shrinkSeconds.add(shrinkResult.findLastNumber("seconds (\\S+)"));
            table.printRow(
                    service.name() + " " + bug.name(),
                    bug.witness().size(),
                    suiteOutcome.stepCount(),
                    randomSteps,
                    length,
                    shrinkResult.findLastNumber("seconds (\\S+)"));
        }
    }

    /** Generates Quint's random traces. Reuses the classes of {@code suite}, to avoid compiling a test per trace. */
    private static TestProject createRandomTraceProject(Service service, TestProject suite) throws IOException {
        TestProject randomProject =
                service.createProject(suite.layout.root().resolveSibling(service.name() + "-random"));
        if (!Files.exists(
                randomProject.layout.getSpecOutputDirectory(service.name()).resolve(TraceArchive.FILE))) {
            randomProject
                    .putSettings(
                            "search",
                            "off",
                            "nTraces",
                            String.valueOf(RANDOM_TRACE_COUNT),
                            "maxSamples",
                            String.valueOf(RANDOM_TRACE_COUNT + 100),
                            "timeout",
                            "0")
                    .generate();
            randomProject.copyResources();
        }
        for (Path file : ProjectLayout.listFiles(suite.layout.testClasses().resolve(TestProject.PACKAGE))) {
            AtomicFiles.write(
                    randomProject
                            .layout
                            .testClasses()
                            .resolve(suite.layout.testClasses().relativize(file)),
                    Files.readAllBytes(file));
        }
        return randomProject;
    }

    private static Outcome replayUntilFailure(Service service, TestProject project, List<String> ids) throws Exception {
        long stepCount = 0;
        try (URLClassLoader loader = project.createClassLoader()) {
            Class<?> adapter = loader.loadClass(service.getClassName("Adapter"));
            Method replayFactory = loader.loadClass(service.getClassName("Spec"))
                    .getMethod("replay", Class.class, String.class, Callable.class);
            for (String id : ids) {
                try {
                    Replay<?> replay = (Replay<?>) replayFactory.invoke(null, adapter, id, (Callable<?>)
                            () -> adapter.getConstructor().newInstance());
                    replay.rest();
                    replay.finish();
                } catch (AssertionError | ReplayException e) {
                    return new Outcome(
                            stepCount
                                    + (long) new ProcessResult(1, e.getMessage(), 0)
                                            .findLastNumber("(?s)^.*? step (\\d+), "),
                            id);
                }
                stepCount += id.startsWith("seed")
                        ? 20
                        : project.loadTrace(service.name(), id).getLength();
            }
        }
        return new Outcome(stepCount, null);
    }

    private void printSummary() {
        System.out.println("\nSteps in each suite: " + String.join(", ", suiteSizes));
        System.out.println(
                "Caught: " + caughtCount + " of " + bugCount + "; by 20 random traces alone: " + caughtByRandomCount);
        System.out.println("Fewer steps than random on the " + deepRatios.size() + " deep bugs: geometric mean "
                + Table.formatCell(Table.computeGeometricMean(deepRatios)) + ", median "
                + Table.formatCell(Table.computeMedian(deepRatios)));
        System.out.println("Shrunk to the shortest: " + minimalShrinkCount + " of " + caughtCount + "; slowest "
                + Table.formatCell(Collections.max(shrinkSeconds)) + " s");
    }

    /** Times one failing test, with its shrinking, in a cold JVM. */
    public static void main(String[] arguments) throws Exception {
        try (URLClassLoader loader = new TestProject(Path.of(arguments[0])).createClassLoader()) {
            long start = System.nanoTime();
            Throwable failure =
                    TestProject.runTest(loader.loadClass(arguments[1])).orElseThrow();
            System.out.println(failure.getMessage() + "\nseconds " + (System.nanoTime() - start) / 1e9);
        }
    }
}
