package dev.quintmbt.pipeline.gate;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.obligation.Obligation;
import dev.quintmbt.core.store.ReplayResult;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.check.Summary;
import dev.quintmbt.pipeline.suite.CoverageData;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The coverage of one spec in a build. {@code statuses} is keyed by obligation id. */
public record SpecCoverage(ReplayResults replays, CoverageData coverageData, Map<String, ObligationStatus> statuses) {

    public static SpecCoverage of(ProjectLayout project, ReplayResults replays) {
        CoverageData coverageData = Json.read(
                        project.getSpecOutputDirectory(replays.spec().name()).resolve(CoverageData.FILE),
                        CoverageData.class)
                .orElseThrow(() -> new SpecException("The build's record of spec "
                        + replays.spec().name() + " is missing or corrupt. Run: mvn verify"));
        Map<String, ObligationStatus> statuses = new HashMap<>();
        coverageData
                .obligations()
                .forEach(obligation -> statuses.put(
                        obligation.id(),
                        obligation.unreachable() ? ObligationStatus.UNREACHABLE : ObligationStatus.NOT_REACHED));
        Set<String> scenarios = coverageData.obligations().stream()
                .filter(obligation -> obligation.kind() == Obligation.Kind.SCENARIO)
                .map(CoverageData.ObligationRecord::id)
                .collect(Collectors.toSet());
        coverageData.exercised().forEach((trace, obligations) -> {
            ReplayResult result = replays.results().get(trace);
            Set<Integer> compared = replays.findPassedResult(trace)
                    .map(passed -> Set.copyOf(passed.compared().steps()))
                    .orElse(Set.of());
            ReplayResult.Adaptation adaptation =
                    result == null ? null : result.compared().adaptation();
            if (adaptation != null && !compared.isEmpty()) {
                adaptation.obligations().forEach(id -> statuses.replace(id, ObligationStatus.MET));
            }
            obligations.forEach((id, plannedSteps) -> {
                List<Integer> steps = plannedSteps.stream()
                        .filter(step -> adaptation == null
                                || step < Math.max(1, adaptation.firstStep())
                                || (scenarios.contains(id) && adaptation.divergentStep() < 0))
                        .toList();
                if (steps.stream().anyMatch(compared::contains)) {
                    statuses.replace(id, ObligationStatus.MET);
                } else if (result != null
                        && !steps.isEmpty()
                        && (result.failedStep() < 0 || steps.get(0) <= result.failedStep())) {
                    statuses.replace(id, ObligationStatus.NOT_REACHED, ObligationStatus.NOT_COMPARED);
                }
            });
        });
        Map<String, Set<String>> fullyCompared = replays.mergeComparisons(ReplayResult.Comparisons::variables);
        Map<String, Set<String>> partlyCompared = replays.mergeComparisons(ReplayResult.Comparisons::partialVariables);
        for (String field : replays.spec().fields()) {
            Set<String> values = new HashSet<>(fullyCompared.getOrDefault(field, Set.of()));
            values.addAll(partlyCompared.getOrDefault(field, Set.of()));
            statuses.replace(
                    Obligation.Kind.VARIABLE.formatId(field),
                    values.size() >= (coverageData.varyingFields().contains(field) ? 2 : 1)
                            ? ObligationStatus.MET
                            : replays.results().isEmpty()
                                    ? ObligationStatus.NOT_REACHED
                                    : ObligationStatus.NOT_COMPARED);
        }
        for (Summary.TemporalResult result :
                requireNonNull(replays.spec().summary()).temporal()) {
            statuses.replace(
                    Obligation.Kind.TEMPORAL.formatId(result.name()),
                    switch (result.verdict()) {
                        case HOLDS -> ObligationStatus.MET;
                        case VIOLATED ->
                            result.name()
                                            .equals(requireNonNull(
                                                            replays.spec().summary())
                                                    .expectedViolation())
                                    ? ObligationStatus.MET
                                    : ObligationStatus.VIOLATED;
                        case INCONCLUSIVE -> ObligationStatus.INCONCLUSIVE;
                    });
        }
        return new SpecCoverage(replays, coverageData, statuses);
    }

    public String getName() {
        return replays.spec().name();
    }

    /** Returns the obligations that the gate enforces: all except citations and exempt branches. */
    public List<CoverageData.ObligationRecord> listGatedObligations() {
        return coverageData.obligations().stream()
                .filter(obligation -> obligation.kind() != Obligation.Kind.CITED
                        && !obligation.kind().isExemptBranch())
                .toList();
    }

    public ObligationStatus getStatus(String obligation) {
        return statuses.getOrDefault(obligation, ObligationStatus.NOT_REACHED);
    }

    /** Returns an error if all of the spec's replays passed, and compared nothing that the traces change. */
    public Optional<String> findVacuity() {
        if (replays.results().isEmpty()
                || replays.countByStatus(ReplayResult.Status.PASSED)
                        < replays.spec().tests().size()) {
            return Optional.empty();
        }
        boolean comparedChange = replays.results().values().stream()
                        .anyMatch(result -> result.compared().change())
                || Stream.of(
                                replays.mergeComparisons(ReplayResult.Comparisons::variables),
                                replays.mergeComparisons(ReplayResult.Comparisons::parts))
                        .flatMap(values -> values.values().stream())
                        .anyMatch(values -> values.size() > 1);
        boolean comparedConstantState = coverageData.varyingFields().isEmpty()
                && replays.spec().fields().stream()
                        .anyMatch(field -> getStatus(Obligation.Kind.VARIABLE.formatId(field)) == ObligationStatus.MET);
        return comparedChange || comparedConstantState
                ? Optional.empty()
                : Optional.of("The replays of spec " + getName()
                        + " compared nothing that changes, so they prove nothing. In observe, pass the code's value of one of these to the Check after every step: "
                        + Strings.formatList(
                                coverageData.varyingFields().isEmpty()
                                        ? replays.spec().fields()
                                        : coverageData.varyingFields())
                        + ".");
    }
}
