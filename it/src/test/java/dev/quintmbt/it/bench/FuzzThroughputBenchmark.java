package dev.quintmbt.it.bench;

import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.junit.Fuzzer;
import dev.quintmbt.pipeline.testing.TestProject;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;

/** Measures the fuzzer's steps per second and retained heap, on the in-memory reservation service. */
final class FuzzThroughputBenchmark {
    private static final Duration DURATION = Duration.ofSeconds(Long.getLong("fuzzSeconds", 600));
    private static final int SAMPLE_COUNT = 5;

    private FuzzThroughputBenchmark() {}

    static void run() throws Exception {
        TestProject project = new TestProject(
                        Path.of("target/bench/fuzz-throughput").toAbsolutePath())
                .copyExampleSpecs("reservation");
        for (String name : List.of("Store.java", "ReservationAdapter.java")) {
            project.writeFile(
                    "src/test/java/acme/" + name, Files.readAllBytes(Path.of("src/test/resources/bench/maven", name)));
        }
        project.generate();
        project.compileTests();
        try (URLClassLoader loader = project.createClassLoader()) {
            java.lang.reflect.Constructor<?> adapter =
                    loader.loadClass("acme.ReservationAdapter").getConstructor();
            Fuzzer fuzzer = (Fuzzer) loader.loadClass("acme.ReservationSpec")
                    .getMethod("fuzzer", Class.class, Callable.class)
                    .invoke(null, FuzzThroughputBenchmark.class, (Callable<?>) adapter::newInstance);
            fuzzer.maxTime(Duration.ofSeconds(5)).run();
            Future<Long> stepCount = OrderedExecutor.spawn("fuzzer", fuzzer.maxTime(DURATION)::run);
            Table table = new Table("Fuzzing the reservation service", "Seconds", "Heap after a collection, MiB");
            for (int i = 1; i < SAMPLE_COUNT; i++) {
                Thread.sleep(DURATION.dividedBy(SAMPLE_COUNT));
                System.gc();
                Runtime runtime = Runtime.getRuntime();
                table.printRow(
                        DURATION.toSeconds() * i / SAMPLE_COUNT,
                        (runtime.totalMemory() - runtime.freeMemory()) / 1048576.0);
            }
            System.out.println("\nSteps per second: " + Table.formatCell(stepCount.get() / DURATION.toSeconds()));
        }
    }
}
