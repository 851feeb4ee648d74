package dev.quintmbt.pipeline.report;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.store.BuildInputs;
import dev.quintmbt.core.store.ReplayResult;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.cache.Manifest;
import dev.quintmbt.pipeline.gate.Gate;
import dev.quintmbt.pipeline.gate.ReplayResults;
import dev.quintmbt.pipeline.gate.SpecCoverage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Formats the results of the tests for the log. */
public final class ConsoleSummary {
    private ConsoleSummary() {}

    /**
     * Returns the full message of each distinct failure of this build's tests. It reads no waivers or requirements, so
     * that an error in those cannot hide a failure.
     */
    public static List<String> formatFailures(ProjectLayout project) {
        return BuildInputs.read(project.getQuintDirectory()).stream()
                .flatMap(inputs -> Manifest.read(project).listSpecs().stream()
                        .map(spec -> ReplayResults.read(project, spec, inputs.digest(), Optional.empty())))
                .flatMap(replays -> FailureGroup.listGroups(replays).stream())
                .map(FailureGroup::tests)
                .map(tests -> Strings.escapeControlCharacters(
                                tests.getFirst().result().message())
                        + (tests.size() > 1
                                ? "\n" + Strings.formatCount(tests.size(), "test") + " failed in this way."
                                : ""))
                .toList();
    }

    static List<String> formatLines(SpecCoverage spec, Gate gate) {
        ReplayResults replays = spec.replays();
        if (replays.spec().tests().isEmpty()) {
            return List.of();
        }
        long failedCount = replays.countByStatus(ReplayResult.Status.FAILED);
        long otherShardCount = replays.spec().tests().size()
                - (long) replays.expectedTraceIds().size();
        List<String> lines = new ArrayList<>(List.of("Replayed against the code: "
                + replays.countByStatus(ReplayResult.Status.PASSED) + " passed"
                + (failedCount > 0 ? ", " + failedCount + " failed" : "")
                + (replays.listFlakyTests().isEmpty()
                        ? ""
                        : ", " + replays.listFlakyTests().size() + " flaky")
                + (replays.listUnfinishedTests().isEmpty()
                        ? ""
                        : ", " + replays.listUnfinishedTests().size() + " not run")
                + (otherShardCount > 0 ? ", " + otherShardCount + " left to other shards." : ".")));
        long divergentCount = replays.results().values().stream()
                .map(result -> result.compared().adaptation())
                .filter(adaptation -> adaptation != null && adaptation.divergentStep() >= 0)
                .count();
        if (divergentCount > 0) {
            lines.add("After the code's choices, " + Strings.formatCount(divergentCount, "replay")
                    + " went on with other calls.");
        }
        GenerativeTestView.listTests(replays).forEach(test -> lines.add(test.summary()));
        if (replays.countByStatus(ReplayResult.Status.PASSED) > 0) {
            Set<String> fullyCompared = replays.mergeComparisons(ReplayResult.Comparisons::variables)
                    .keySet();
            Set<String> partlyCompared = replays.mergeComparisons(ReplayResult.Comparisons::partialVariables)
                    .keySet();
            partlyCompared.removeAll(fullyCompared);
            List<String> notCompared = replays.spec().fields().stream()
                    .filter(field -> !fullyCompared.contains(field) && !partlyCompared.contains(field))
                    .toList();
            lines.add(Stream.of(
                            formatList("Compared", fullyCompared),
                            formatList("Compared in part", partlyCompared),
                            formatList("Not compared", notCompared))
                    .filter(text -> !text.isEmpty())
                    .collect(joining(" ")));
        }
        if (spec.listGatedObligations().isEmpty()) {
            return List.copyOf(lines);
        }
        Map<String, Long> counts = spec.listGatedObligations().stream()
                .sorted(Comparator.comparing(obligation -> spec.getStatus(obligation.id())))
                .collect(Collectors.groupingBy(
                        obligation -> gate.findWaiverReason(spec.getName(), obligation.id()) != null
                                ? "waived"
                                : spec.getStatus(obligation.id()).toString(),
                        LinkedHashMap::new,
                        Collectors.counting()));
        lines.add(counts.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(joining(", ", "Obligations: ", ".")));
        return List.copyOf(lines);
    }

    private static String formatList(String label, Collection<String> names) {
        return names.isEmpty() ? "" : label + ": " + Strings.formatList(names) + ".";
    }
}
