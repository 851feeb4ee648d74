package dev.quintmbt.it.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.testing.ProcessResult;
import dev.quintmbt.pipeline.testing.TestProject;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * Measures which planted bugs the stored traces and the fuzz test catch together. The fuzz test runs only for a bug that
 * the stored traces miss, in a new JVM, as it would in a build.
 */
final class FuzzBenchmark {
    private static final long DEFAULT_STEPS = 50_000;

    private FuzzBenchmark() {}

    static void run() throws Exception {
        measureServices("Planted bugs that the stored traces miss", Service.loadAll());
        measureServices("The same for the held-out services", Service.loadHeldOut());
    }

    static void measureServices(String title, List<Service> services) throws Exception {
        System.setProperty("quint.shrinkAttempts", "0");
        Table table = new Table(title, "Bug", "Shortest", "Default fuzz test", "fuzzTime=10s");
        int[] caughtCounts = new int[3];
        for (Service service : services) {
            try (CompiledService compiled = new CompiledService(service)) {
                for (Service.Bug bug : service.bugs()) {
                    boolean isCaught = service.failsReplay(
                            compiled.project, compiled.spec.tests().keySet(), bug.name());
                    boolean isCaughtByDefault = isCaught || failsInNewJvm(compiled, bug, DEFAULT_STEPS, 2);
                    // The same seed makes the same calls, so a longer run catches what a shorter one does.
                    boolean isCaughtLater = isCaughtByDefault || failsInNewJvm(compiled, bug, Long.MAX_VALUE, 10);
                    caughtCounts[0] += isCaught ? 1 : 0;
                    caughtCounts[1] += isCaughtByDefault ? 1 : 0;
                    caughtCounts[2] += isCaughtLater ? 1 : 0;
                    if (!isCaught) {
                        table.printRow(
                                service.name() + " " + bug.name(),
                                bug.witness().size(),
                                isCaughtByDefault ? "caught" : "missed",
                                isCaughtLater ? "caught" : "missed");
                    }
                }
            }
        }
        System.out.println("\nOf "
                + services.stream().mapToInt(service -> service.bugs().size()).sum() + " bugs, the stored traces catch "
                + caughtCounts[0] + ", with the default fuzz test " + caughtCounts[1] + ", and with fuzzTime=10s "
                + caughtCounts[2]);
    }

    private static boolean failsInNewJvm(CompiledService compiled, Service.Bug bug, long maxSteps, int seconds) {
        String output = ProcessResult.run(
                        Path.of("."),
                        ProcessResult.buildJavaCommand(List.of(
                                "-Dquint.shrinkAttempts=0",
                                FuzzBenchmark.class.getName(),
                                compiled.service.name(),
                                bug.name(),
                                String.valueOf(maxSteps),
                                String.valueOf(seconds))))
                .output();
        assertThat(output).containsPattern("failed: (true|false)");
        return output.contains("failed: true");
    }

    /** Fuzzes a service that is already compiled. The arguments are its name, a bug, and the two limits. */
    public static void main(String[] arguments) throws Exception {
        try (URLClassLoader loader = new TestProject(CompiledService.getDirectory(arguments[0])).createClassLoader()) {
            System.out.println("failed: "
                    + CompiledService.runTests(
                                    loader,
                                    arguments[0],
                                    arguments[1],
                                    List.of(),
                                    1,
                                    Long.parseLong(arguments[2]),
                                    Duration.ofSeconds(Long.parseLong(arguments[3])))
                            .failed());
        }
    }
}
