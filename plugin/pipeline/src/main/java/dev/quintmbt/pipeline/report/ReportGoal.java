package dev.quintmbt.pipeline.report;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.pipeline.Log;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.gate.BuildResults;
import dev.quintmbt.pipeline.gate.ReplayResults;
import dev.quintmbt.pipeline.gate.SpecCoverage;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The goal {@code report}: logs a summary of each spec and writes the JSON and HTML reports. */
public final class ReportGoal {

    private ReportGoal() {}

    /**
     * @param isGateEnabled whether the build includes the goal {@code gate}
     * @param generatedInThisBuild whether {@code generate} ran in this Maven session
     * @throws dev.quintmbt.core.SpecException if the results are stale or vacuous, or an expected test did not run
     */
    public static void run(
            ProjectLayout project,
            BuildResults results,
            TestSelector selector,
            boolean isGateEnabled,
            boolean generatedInThisBuild,
            Log log) {
        List<String> failures = new ArrayList<>(
                generatedInThisBuild
                        ? List.of()
                        : results.findStaleInput().stream().toList());
        if (failures.isEmpty()) {
            failures.addAll(logAndCheckResults(results, selector, log));
        }
        writeReportFiles(project, results, isGateEnabled, failures);
        logReportPath(project, log);
        failures.addAll(results.getManifest().listFailures());
        SpecException.throwIfAny(failures);
    }

    /** Logs each spec's results, and returns the failures that no other goal reports. */
    private static List<String> logAndCheckResults(BuildResults results, TestSelector selector, Log log) {
        List<String> unfinishedTests = new ArrayList<>();
        Map<String, Integer> excludedCounts = new TreeMap<>();
        List<String> failures = new ArrayList<>();
        results.getManifest().listSpecs().stream()
                .filter(spec -> spec.summary() == null)
                .forEach(spec -> log.info(spec.name() + ": not selected, so not checked"));
        for (SpecCoverage spec : results.getSpecs()) {
            log.info(requireNonNull(spec.replays().spec().summary()).formatHeadline());
            ConsoleSummary.formatLines(spec, results.getGate()).forEach(line -> log.info("  " + line));
            ReplayResults replays = spec.replays();
            for (String id : replays.listUnfinishedTraces()) {
                selector.findExclusion(requireNonNull(replays.spec().tests().get(id)))
                        .ifPresentOrElse(
                                option -> excludedCounts.merge(option, 1, Integer::sum),
                                () -> unfinishedTests.add(replays.getTestName(id)));
            }
            if (!replays.listFlakyTests().isEmpty()) {
                log.warn(spec.getName() + ": FLAKY: these replays failed, and passed only when they were run again: "
                        + Strings.formatList(replays.listFlakyTests()) + ".");
            }
            spec.findVacuity().ifPresent(failures::add);
            // Surefire or Failsafe reports failed tests, but neither runs when shard results are merged.
            if (results.isMerged() && spec.replays().countFailures() > 0) {
                failures.add(Strings.formatCount(spec.replays().countFailures(), "replay") + " of spec "
                        + spec.getName() + " failed.");
            }
        }
        excludedCounts.forEach((option, count) ->
                log.info(Strings.formatCount(count, "generated test") + " did not run, because of " + option + "."));
        if (!unfinishedTests.isEmpty()
                && results.getSpecs().stream().anyMatch(spec -> spec.replays().hasStaleResults())) {
            failures.add("The results of these tests are of another spec, pom or code: "
                    + Strings.formatList(unfinishedTests) + ".\nRun the tests again.");
        } else if (!unfinishedTests.isEmpty()) {
            failures.add(
                    Strings.formatCount(unfinishedTests.size(), "generated test")
                            + " did not run, though nothing asked to skip or select tests: "
                            + Strings.formatList(unfinishedTests)
                            + ".\n"
                            + (results.isMerged()
                                    ? "Check that the results of every shard are there, and come from the same specs and settings."
                                    : "Check that the includes and excludes of Surefire or Failsafe select them, that it uses the JUnit Platform with junit-jupiter-engine, and that no assumption in the adapter aborts them."));
        }
        return failures;
    }

    /** Writes the report after {@code goal} has failed with {@code message}, before Maven ends the build. */
    public static void writeReportAfterFailure(
            ProjectLayout project, BuildResults results, boolean isGateEnabled, String goal, String message, Log log) {
        boolean isFailureRecorded = !results.getManifest().listFailures().isEmpty()
                || results.getSpecs().stream().anyMatch(spec -> spec.replays().countFailures() > 0);

        boolean reportExisted = Files.exists(project.getReportFile());
        writeReportFiles(
                project,
                results,
                isGateEnabled,
                isFailureRecorded
                        ? List.of()
                        : List.of("The goal " + goal + " failed: " + Strings.abbreviate(message.strip(), 4000)));
        if (!reportExisted) {
            logReportPath(project, log);
        }
    }

    public static void writeReport(ProjectLayout project, BuildResults results, boolean isGateEnabled, Log log) {
        writeReportFiles(project, results, isGateEnabled, List.of());
        logReportPath(project, log);
    }

    private static void logReportPath(ProjectLayout project, Log log) {
        log.info("Report: " + project.getReportFile());
    }

    private static void writeReportFiles(
            ProjectLayout project, BuildResults results, boolean isGateEnabled, List<String> additionalFailures) {
        ReportFiles.write(project, ReportData.of(project, results, isGateEnabled, additionalFailures));
    }
}
