package dev.quintmbt.it.bench;

import java.util.ArrayList;
import java.util.List;

/** Compares full builds with a baseline of three Quint commands, an ITF reader and dynamic tests. */
final class MavenBenchmark {
    /** Disables the shared cache, which would serve every build of a spec after the first. */
    static final String NO_CACHE = "-Dquint.cache=false";

    private static final int RUN_COUNT = Integer.getInteger("runs", 9);

    private MavenBenchmark() {}

    static void run() {
        TimedProject empty = TimedProject.createEmpty();
        TimedProject baseline = TimedProject.createBaseline();
        TimedProject plugin = TimedProject.createReservation();
        plugin.timeMaven("clean test-compile");
        TimedProject testsOnlyProject = plugin.createTestsOnlyCopy();
        Table table = new Table(
                "Builds of the reservation spec, seconds",
                "Build",
                "Empty project",
                "Hand-made adds",
                "Plugin adds",
                "Share",
                "Its tests alone add");
        for (String goals :
                List.of("clean verify " + NO_CACHE, "clean verify", "verify", "verify -Dquint.fuzzSteps=0")) {
            if (!goals.matches(System.getProperty("builds", ".*"))) {
                continue;
            }
            // Leaves the outputs of these options, so that only Java has changed.
            plugin.timeMaven(goals);
            List<Round> rounds = new ArrayList<>();
            List<Double> testsOnlySeconds = new ArrayList<>();
            for (int run = 0; run < RUN_COUNT; run++) {
                double quintSeconds = baseline.timeQuintCommands(
                        "src/test/quint/reservation.qnt",
                        "reservation",
                        List.of("--invariant=stockIsNeverNegative and noUnitIsLost"));
                rounds.add(Round.measureBuilds(goals, empty, baseline, quintSeconds, plugin));
                testsOnlySeconds.add(testsOnlyProject.editJava().timeMaven(goals)
                        - rounds.getLast().emptySeconds());
            }
            Round median = new Round(
                    Table.computeMedian(rounds.stream().map(Round::emptySeconds).toList()),
                    Table.computeMedian(
                            rounds.stream().map(Round::baselineSeconds).toList()),
                    Table.computeMedian(
                            rounds.stream().map(Round::pluginSeconds).toList()));
            table.printRow(
                    goals + " after a change to Java",
                    median.emptySeconds(),
                    median.baselineSeconds(),
                    median.pluginSeconds(),
                    median.getOverheadRatio(),
                    Table.computeMedian(testsOnlySeconds));
        }
    }
}
