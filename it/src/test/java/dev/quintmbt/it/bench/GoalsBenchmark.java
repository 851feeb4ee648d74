package dev.quintmbt.it.bench;

import dev.quintmbt.pipeline.ProjectLayout;
import java.util.List;

/** Times each goal after a full build, on two examples and two large projects, and the recorder. One run each. */
final class GoalsBenchmark {
    /** {@code quint:pin} is last because it modifies the project's sources. */
    private static final List<String> GOALS = List.of(
            "validate",
            "quint:report",
            "quint:gate",
            "quint:check",
            "quint:scaffold",
            "quint:mutate",
            "quint:pin -Dquint.trace=all");

    private GoalsBenchmark() {}

    static void run() {
        List<Double> reservation = timeGoals(TimedProject.copyExample("reservation"), "");
        List<Double> atomicSave = timeGoals(TimedProject.copyExample("atomic-save"), "");
        List<Double> manyTraces = timeGoals(MapSpecs.createProject(1, 4), " -Dquint.nTraces=5000");
        List<Double> manySpecs = timeGoals(MapSpecs.createProject(50, 4), "");
        Table goals = new Table(
                "Goals, seconds", "Arguments of mvn", "reservation", "atomic-save", "5,000 traces", "50 specs");
        for (int i = 0; i < GOALS.size(); i++) {
            goals.printRow(
                    "`" + GOALS.get(i) + "`",
                    reservation.get(i),
                    atomicSave.get(i),
                    manyTraces.get(i),
                    manySpecs.get(i));
        }

        TimedProject recording = TimedProject.createRecording();
        recording.timeMaven("clean verify");
        Table recorder = new Table("A test that records and verifies calls", "Calls", "Seconds");
        for (int callCount : List.of(1, 100_000, 1_000_000)) {
            recorder.printRow(callCount, recording.timeMaven("test -Dtest=RecordedTest -Dentries=" + callCount));
        }
    }

    private static List<Double> timeGoals(TimedProject project, String options) {
        project.timeMaven("clean verify" + options);
        try {
            return GOALS.stream().map(goal -> project.timeMaven(goal + options)).toList();
        } finally {
            // Other benchmarks build these projects too.
            ProjectLayout.listFiles(project.root.resolve("src/test/quint/pinned"))
                    .forEach(pinnedFile -> pinnedFile.toFile().delete());
        }
    }
}
