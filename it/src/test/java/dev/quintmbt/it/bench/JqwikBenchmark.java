package dev.quintmbt.it.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Compares the time to the first failure with that of jqwik's action chains, in one warm JVM, on the bugs that need six
 * or more steps. It times the fuzzer alone, and all generated tests: the stored traces, and then the fuzzer.
 */
final class JqwikBenchmark {
    private static final int MIN_DEEP_BUG_LENGTH = 6;
    private static final int SEED_COUNT = 3;
    private static final Duration TIME_LIMIT = Duration.ofSeconds(3);
    private static final Duration WARM_UP_TIME = Duration.ofSeconds(3);

    private final Table table = new Table(
            "Beside jqwik, medians over seeds",
            "Bug",
            "Shortest",
            "jqwik ms",
            "Fuzzer ms",
            "All tests ms",
            "jqwik shrinks to",
            "Fuzzer shrinks to");
    private final List<Double> fuzzerRatios = new ArrayList<>();
    private final List<Double> suiteRatios = new ArrayList<>();
    private int longerCount;

    static void run() throws Exception {
        JqwikBenchmark benchmark = new JqwikBenchmark();
        for (Service service :
                Service.loadAll().stream().filter(JqwikRunner::hasProperty).toList()) {
            try (CompiledService compiled = new CompiledService(service);
                    JqwikRunner jqwik = new JqwikRunner(
                            service,
                            Path.of("target/bench/jqwik", service.name()).toAbsolutePath())) {
                assertThat(jqwik.run("", 0, WARM_UP_TIME).failed()).isFalse();
                for (int i = 0; i < 10; i++) {
                    assertThat(runTests(compiled.loader, compiled, "", true, 0, WARM_UP_TIME.dividedBy(10))
                                    .failed())
                            .isFalse();
                }
                for (Service.Bug bug : service.bugs()) {
                    if (bug.witness().size() >= MIN_DEEP_BUG_LENGTH) {
                        benchmark.measureBug(compiled, jqwik, bug);
                    }
                }
            }
        }
        System.out.println(
                "\njqwik's time over ours on " + benchmark.fuzzerRatios.size() + " bugs, geometric mean: the fuzzer "
                        + Table.formatCell(Table.computeGeometricMean(benchmark.fuzzerRatios)) + ", all tests "
                        + Table.formatCell(Table.computeGeometricMean(benchmark.suiteRatios))
                        + ". Shrunk traces that are longer: " + benchmark.longerCount);
    }

    private static CompiledService.RunResult runTests(
            ClassLoader loader,
            CompiledService compiled,
            String bugName,
            boolean withStoredTraces,
            long seed,
            Duration limit)
            throws ReflectiveOperationException {
        Set<String> traceIds = withStoredTraces ? compiled.spec.tests().keySet() : Set.of();
        return CompiledService.runTests(
                loader, compiled.service.name(), bugName, traceIds, seed, Long.MAX_VALUE, limit);
    }

    /** A run that finds nothing counts with its time limit. */
    private void measureBug(CompiledService compiled, JqwikRunner jqwik, Service.Bug bug) throws Exception {
        List<JqwikRunner.Result> jqwikResults = new ArrayList<>();
        List<Double> fuzzerSeconds = new ArrayList<>();
        List<Double> suiteSeconds = new ArrayList<>();
        System.setProperty("quint.shrinkAttempts", "0");
        for (int seed = 1; seed <= SEED_COUNT; seed++) {
            // Shrinking can take jqwik 10 s, and only that of the first seed is reported.
            System.setProperty("jqwik.shrinking.default", seed == 1 ? "BOUNDED" : "OFF");
            jqwikResults.add(jqwik.run(bug.name(), seed, TIME_LIMIT));
            fuzzerSeconds.add(runTests(compiled.loader, compiled, bug.name(), false, seed, TIME_LIMIT)
                    .seconds());
            suiteSeconds.add(runTests(compiled.loader, compiled, bug.name(), true, seed, TIME_LIMIT)
                    .seconds());
        }
        System.clearProperty("quint.shrinkAttempts");
        double jqwikSeconds = Table.computeMedian(
                jqwikResults.stream().map(JqwikRunner.Result::seconds).toList());
        fuzzerRatios.add(jqwikSeconds / Table.computeMedian(fuzzerSeconds));
        suiteRatios.add(jqwikSeconds / Table.computeMedian(suiteSeconds));
        // A new class loader, since one shrinks each kind of failure only once.
        try (URLClassLoader loader = compiled.project.createClassLoader()) {
            CompiledService.RunResult shrunk = runTests(loader, compiled, bug.name(), false, 1, TIME_LIMIT);
            JqwikRunner.Result peer = jqwikResults.getFirst();
            longerCount += peer.failed() && shrunk.failed() && shrunk.getFailingStep() > peer.shrunkLength() ? 1 : 0;
            table.printRow(
                    compiled.service.name() + " " + bug.name(),
                    bug.witness().size(),
                    1000 * jqwikSeconds,
                    1000 * Table.computeMedian(fuzzerSeconds),
                    1000 * Table.computeMedian(suiteSeconds),
                    peer.failed() ? peer.shrunkLength() : "missed",
                    shrunk.failed() ? shrunk.getFailingStep() : "missed");
        }
    }
}
