package dev.quintmbt.it.bench;

import dev.quintmbt.pipeline.ProjectLayout;
import java.util.ArrayList;
import java.util.List;

/** Measures how {@code mvn clean verify} scales with the workload. Memory sampling requires Linux. */
final class ScaleBenchmark {
    private static final int RUN_COUNT = Integer.getInteger("runs", 3);

    private final Table table = new Table(
            "Scale",
            "Work",
            "Empty project, s",
            "First build adds, s",
            "Later clean builds add, s",
            "The tests alone add, s",
            "Peak MiB, all processes");
    private final TimedProject emptyProject = TimedProject.createEmpty();

    private ScaleBenchmark() {}

    /** Prints the peak memory of each process of a first build, and the size of its build directory. One run each. */
    static void measureMemory() {
        Table memoryTable =
                new Table("Memory, MiB", "Project", "Maven", "Quint", "Test JVM", "Peak sum", "Build directory");
        for (int entryCount : List.of(4, 2_500, 25_000)) {
            TimedProject project = MapSpecs.createCounterProject(entryCount);
            try (PeakMemory memory = new PeakMemory()) {
                project.timeMaven("clean verify " + MavenBenchmark.NO_CACHE);
                long targetBytes = ProjectLayout.listFiles(project.root.resolve("target")).stream()
                        .mapToLong(file -> file.toFile().length())
                        .sum();
                memoryTable.printRow(
                        Table.formatCell(entryCount) + " counters",
                        memory.getPeakMebibytes("classworlds"),
                        memory.getPeakMebibytes("JavetHost"),
                        memory.getPeakMebibytes("surefirebooter"),
                        memory.getPeakMebibytes(),
                        targetBytes / (double) (1 << 20));
            }
        }
    }

    static void run() {
        ScaleBenchmark benchmark = new ScaleBenchmark();
        benchmark.measureWorkload("1 spec, 20 traces of 20 steps", MapSpecs.createProject(1, 4), "");
        benchmark.measureWorkload("500 traces", MapSpecs.createProject(1, 4), " -Dquint.nTraces=500");
        benchmark.measureWorkload("5,000 traces", MapSpecs.createProject(1, 4), " -Dquint.nTraces=5000");
        benchmark.measureWorkload("2,000 steps", MapSpecs.createProject(1, 4), " -Dquint.maxSteps=2000");
        benchmark.measureWorkload("50 specs", MapSpecs.createProject(50, 4), "");
        benchmark.measureWorkload("a 3,000-entry map", MapSpecs.createProject(1, 3000), "");
    }

    private void measureWorkload(String workload, TimedProject project, String options) {
        String uncachedArguments = "clean verify " + MavenBenchmark.NO_CACHE + options;
        long mebibytes;
        // Memory sampling takes CPU time from the build, so this run is not timed.
        try (PeakMemory memory = new PeakMemory()) {
            project.timeMaven(uncachedArguments);
            mebibytes = Math.round(memory.getPeakMebibytes());
        }
        TimedProject testsOnlyProject = project.createTestsOnlyCopy();
        project.timeMaven("clean generate-test-sources" + options);
        List<Double> emptyBuildTimes = new ArrayList<>();
        List<Double> firstBuildOverheads = new ArrayList<>();
        List<Double> rebuildOverheads = new ArrayList<>();
        List<Double> testsOnlyOverheads = new ArrayList<>();
        for (int run = 0; run < RUN_COUNT; run++) {
            double emptyBuildSeconds = emptyProject.timeMaven("clean verify");
            emptyBuildTimes.add(emptyBuildSeconds);
            firstBuildOverheads.add(project.timeMaven(uncachedArguments) - emptyBuildSeconds);
            rebuildOverheads.add(project.timeMaven("clean verify" + options) - emptyBuildSeconds);
            testsOnlyOverheads.add(testsOnlyProject.timeMaven("clean verify") - emptyBuildSeconds);
        }
        table.printRow(
                workload,
                Table.computeMedian(emptyBuildTimes),
                Table.computeMedian(firstBuildOverheads),
                Table.computeMedian(rebuildOverheads),
                Table.computeMedian(testsOnlyOverheads),
                mebibytes);
    }
}
