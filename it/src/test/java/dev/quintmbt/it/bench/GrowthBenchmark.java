package dev.quintmbt.it.bench;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.cache.BuiltSpec;
import dev.quintmbt.pipeline.cache.Manifest;
import dev.quintmbt.pipeline.goal.MutateGoal;
import dev.quintmbt.pipeline.testing.QuintSessionPool;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ObjIntConsumer;

/**
 * Times each goal and feature on a small input and a ten times larger one, once each. It runs in one warm JVM, since
 * Maven's start would hide the growth. {@code -Drows=REGEX} selects rows by a text such as {@code actions/MUTATE}.
 */
final class GrowthBenchmark {
    private static final List<Operation> ALL_OPERATIONS = List.of(Operation.values());
    private static final List<Workload> WORKLOADS = List.of(
            new Workload("random traces", 50, GrowthSpecs::writeManyTraces, ALL_OPERATIONS),
            new Workload("steps of a trace", 500, GrowthSpecs::writeLongTraces, ALL_OPERATIONS),
            new Workload("specs", 2, GrowthSpecs::writeManySpecs, ALL_OPERATIONS),
            new Workload("actions", 20, GrowthSpecs::writeManyActions, ALL_OPERATIONS),
            new Workload("map entries", 250, GrowthSpecs::writeLargeMap, ALL_OPERATIONS),
            new Workload(
                    "fuzzed steps",
                    20_000,
                    GrowthSpecs::writeLongFuzzTest,
                    List.of(Operation.SCAFFOLD, Operation.GENERATE, Operation.FUZZ)),
            new Workload("states, temporal", 10_000, GrowthSpecs::writeTemporalRing, List.of(Operation.CHECK)),
            new Workload("fairness conditions", 60, GrowthSpecs::writeFairWorkers, List.of(Operation.CHECK)),
            new Workload(
                    "actions, solver", 3, GrowthSpecs::writeWideInputs, List.of(Operation.GENERATE, Operation.CHECK)),
            new Workload(
                    "internal choices",
                    50,
                    GrowthSpecs::writeInternalChoice,
                    List.of(Operation.GENERATE, Operation.REPLAY, Operation.FUZZ)));

    private record Workload(String name, int size, ObjIntConsumer<TestProject> writer, List<Operation> operations) {
        List<Operation> selectOperations() {
            return operations.stream()
                    .filter(operation -> (name + "/" + operation).matches(System.getProperty("rows", ".*")))
                    .toList();
        }
    }

    /** In the order in which they run. */
    private enum Operation {
        SCAFFOLD,
        GENERATE,
        REPLAY,
        FUZZ,
        REPORT,
        GATE,
        CHECK,
        MUTATE,
        PIN,
        GENERATE_WITH_PINS
    }

    private GrowthBenchmark() {}

    static void run() throws IOException {

        Table table = new Table("Growth, seconds", "Input", "Operation", "Small", "Ten times larger", "Ratio");
        for (Workload workload : WORKLOADS) {
            if (!workload.selectOperations().isEmpty()) {
                // The first run warms the JVM up.
                timeOperations(workload, workload.size());
                Map<Operation, Double> small = timeOperations(workload, workload.size());
                timeOperations(workload, 10 * workload.size())
                        .forEach((operation, seconds) -> table.printRow(
                                Table.formatCell(workload.size()) + " " + workload.name(),
                                operation.name().toLowerCase(Locale.ROOT).replace('_', ' '),
                                small.get(operation),
                                seconds,
                                seconds / requireNonNull(small.get(operation))));
            }
        }
        QuintSessionPool.stopProcesses();
    }

    private static Map<Operation, Double> timeOperations(Workload workload, int size) throws IOException {
        TestProject project = new TestProject(
                        Files.createTempDirectory(Path.of("target"), "growth").toAbsolutePath())
                .setSharesQuintProcess(true)
                .putSettings("cache", "false", "fuzzSteps", "500", "fuzzTime", "5m");
        workload.writer().accept(project, size);
        Map<Operation, Double> seconds = new EnumMap<>(Operation.class);
        for (Operation operation : workload.selectOperations()) {
            long startNanos = System.nanoTime();
            runOperation(operation, project);
            seconds.put(operation, (System.nanoTime() - startNanos) / 1e9);
            if (operation == Operation.GENERATE && workload.operations().contains(Operation.FUZZ)) {
                project.compileTests();
            }
        }
        return seconds;
    }

    private static void runOperation(Operation operation, TestProject project) {
        switch (operation) {
            case SCAFFOLD -> project.scaffoldEchoAdapters();
            case GENERATE, GENERATE_WITH_PINS -> project.generate();
            case REPLAY -> assertThat(project.runTests(listSpecs(project))).isEmpty();
            case FUZZ ->
                listSpecs(project)
                        .forEach(spec -> assertThat(project.runTest(spec.name().toUpperCase(Locale.ROOT) + "FuzzTest"))
                                .isEmpty());
            case REPORT -> project.runReport(null);
            case GATE -> project.runGate();
            case CHECK -> project.runCheck();
            case MUTATE -> project.runGoal((context, plan) -> MutateGoal.run(context, List.of(plan), 0));
            case PIN -> project.pinTrace("all");
        }
    }

    private static List<BuiltSpec> listSpecs(TestProject project) {
        return Manifest.read(project.layout).listSpecs();
    }
}
