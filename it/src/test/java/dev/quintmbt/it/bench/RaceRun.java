package dev.quintmbt.it.bench;

import dev.quintmbt.junit.ConcurrentTester;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.testing.ForkedJvm;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.StressOptions;

/** Searches one adapter of {@code src/test/resources/races} for a race, in a new JVM and without shrinking. */
public final class RaceRun {
    private static final String RESULT_PREFIX = "result ";

    enum Tool {
        THREADS,
        LINCHECK_SCHEDULER,
        LINCHECK_MODEL_CHECKING,
        LINCHECK_STRESS
    }

    /** @param seconds from the first call of the tool, so with class loading and without JVM startup */
    record Result(boolean failed, double seconds, long runCount) {}

    private RaceRun() {}

    static TestProject buildProject() {
        TestProject project = new TestProject(Path.of("target/bench/races").toAbsolutePath())
                .putSettings("search", "off", "backend", "jvm", "nTraces", "1");
        for (Path file : ProjectLayout.listFiles(Path.of("src/test/resources/races"))) {
            String name = file.getFileName().toString();
            String text = TestProject.readText(file);
            if (name.endsWith(".qnt")) {
                project.writeSpec(name, text).addSpecEntry("file", name, "returns", "reply");
            } else {
                project.writeFile("src/test/java/acme/" + name, text.getBytes(StandardCharsets.UTF_8));
            }
        }
        project.generate();
        project.compileTests();
        return project;
    }

    /** Runs {@code tool} with {@code seedCount} seeds from {@code firstSeed} in one new JVM. Lincheck's own seed is fixed. */
    static List<Result> fork(
            TestProject project,
            Tool tool,
            String service,
            String variant,
            Duration maxTime,
            int firstSeed,
            int seedCount)
            throws IOException, InterruptedException {
        String output = ForkedJvm.runMain(
                        project,
                        _ -> true,
                        maxTime.plusSeconds(60).multipliedBy(seedCount),
                        "-Dquint.shrinkAttempts=0",
                        "-Dvariant=" + variant,
                        RaceRun.class.getName(),
                        tool.name(),
                        service,
                        maxTime.toString(),
                        String.valueOf(firstSeed),
                        String.valueOf(seedCount))
                .orElseThrow();
        List<Result> results = output.lines()
                .filter(line -> line.startsWith(RESULT_PREFIX))
                .map(line -> line.split(" ", -1))
                .map(fields -> new Result(
                        Boolean.parseBoolean(fields[1]), Double.parseDouble(fields[2]), Long.parseLong(fields[3])))
                .toList();
        if (results.size() != seedCount) {
            throw new IllegalStateException(
                    tool + " on " + service + " gave " + results.size() + " results:\n" + output);
        }
        return results;
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Duration maxTime = Duration.parse(arguments[2]);
        for (int i = 0; i < Integer.parseInt(arguments[4]); i++) {
            long start = System.nanoTime();
            try {
                long runCount =
                        runTool(Tool.valueOf(arguments[0]), arguments[1], maxTime, Long.parseLong(arguments[3]) + i);
                printResult(false, start, runCount);
            } catch (AssertionError e) {
                printResult(true, start, 0);
                System.out.println(e.getMessage());
            }
        }
        Runtime.getRuntime().halt(0);
    }

    private static long runTool(Tool tool, String service, Duration maxTime, long seed)
            throws ReflectiveOperationException {
        Class<?> adapter = Class.forName("acme." + service + "Adapter");
        if (tool == Tool.LINCHECK_MODEL_CHECKING || tool == Tool.LINCHECK_STRESS) {
            haltAfter(maxTime);
            (tool == Tool.LINCHECK_STRESS ? new StressOptions() : new ModelCheckingOptions())
                    .minimizeFailedScenario(false)
                    .check(adapter);
            return 0;
        }
        Constructor<?> constructor = adapter.getConstructor();
        ConcurrentTester tester = (ConcurrentTester) Class.forName("acme." + service + "Spec")
                .getMethod("concurrentTester", Class.class, Callable.class)
                .invoke(null, adapter, (Callable<?>) constructor::newInstance);
        return (tool == Tool.THREADS ? tester : tester.useLincheck())
                .seed(seed)
                .maxTime(maxTime)
                .run();
    }

    /** Lincheck has no time limit. */
    private static void haltAfter(Duration maxTime) {
        long start = System.nanoTime();
        Thread.ofPlatform().daemon().start(() -> {
            try {
                Thread.sleep(maxTime);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
            printResult(false, start, 0);
            Runtime.getRuntime().halt(0);
        });
    }

    private static void printResult(boolean failed, long start, long runCount) {
        System.out.println(RESULT_PREFIX + failed + " " + (System.nanoTime() - start) / 1e9 + " " + runCount);
    }
}
