package dev.quintmbt.pipeline.report;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.source.SourceRange;
import dev.quintmbt.core.store.HistoryView;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.core.store.ReplayResult;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.check.MutationResult;
import dev.quintmbt.pipeline.check.Summary;
import dev.quintmbt.pipeline.check.SymbolicSummary;
import dev.quintmbt.pipeline.gate.BuildResults;
import dev.quintmbt.pipeline.gate.ObligationStatus;
import dev.quintmbt.pipeline.gate.ReplayResults;
import dev.quintmbt.pipeline.gate.SpecCoverage;
import dev.quintmbt.pipeline.gate.Traceability;
import dev.quintmbt.pipeline.suite.CoverageData;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The schema of {@code report.json}, which the HTML report also reads. */
public record ReportData(int version, String project, boolean passed, List<String> failures, List<Spec> specs) {
    /** The total step budget, beyond which passing traces are listed without their steps. */
    private static final int MAX_STEPS = 12_000;

    private static final int MAX_HISTORIES = 20;
    static final String FAILED = "failed";

    private static final long MAX_TRACE_CHARACTERS = 12L << 20;

    public record Spec(
            String name,
            String file,
            String headline,
            String verdict,
            @Nullable String failure,
            List<FailureView> failures,
            Summary.Tests tests,
            List<String> invariants,
            List<String> inferredInvariants,
            List<String> ignored,
            List<String> orderDependentFolds,
            @Nullable String expectedViolation,
            @Nullable SourceRange expectedViolationAt,
            List<Summary.TemporalResult> temporal,
            Map<String, Boolean> observations,
            long samples,
            Summary.SearchStatistics search,
            @Nullable SymbolicSummary symbolic,
            List<String> notes,
            List<String> warnings,
            Map<String, String> sources,
            List<ObligationView> obligations,
            @Nullable GateResult gate,
            List<Traceability.RequirementStatus> requirements,
            @Nullable MutationResult mutation,
            List<TraceView> traces,
            int counterexampleLoop,
            List<GenerativeTestView> generativeTests,
            List<HistoryView> histories,
            Json.@Nullable Raw graph) {}

    public record ObligationView(
            String id,
            String kind,
            ObligationStatus status,
            @Nullable String waiver,
            @Nullable SourceRange at) {}

    /** @param status "passed", "failed", or "not run" if the build's results do not suffice for the gate */
    public record GateResult(String status, List<String> faults) {}

    /** @param additionalFailures build failures that {@code results} does not contain */
    static ReportData of(
            ProjectLayout project, BuildResults results, boolean isGateEnabled, List<String> additionalFailures) {
        TraceViewLoader traceLoader = new TraceViewLoader(project, MAX_STEPS, MAX_TRACE_CHARACTERS);
        List<Spec> specs = results.getSpecs().stream()
                .map(spec -> createSpec(project, results, spec, isGateEnabled, traceLoader))
                .toList();

        List<String> failures = new ArrayList<>(additionalFailures);
        failures.addAll(results.getManifest().listUnitFailures());
        if (isGateEnabled && isGateDecided(results)) {
            failures.addAll(results.getTraceability().getFailures());
            results.getGate()
                    .getFailuresBySpec()
                    .forEach((name, gateFailures) -> failures.addAll(
                            specs.stream().anyMatch(spec -> spec.name().equals(name)) ? List.of() : gateFailures));
        }
        boolean passed = failures.isEmpty()
                && specs.stream().noneMatch(spec -> spec.verdict().equals(FAILED));
        return new ReportData(1, project.name(), passed, failures, specs);
    }

    private static boolean isGateDecided(BuildResults results) {
        return results.getManifest().listFailures().isEmpty()
                && results.findIncompleteness().isEmpty();
    }

    private static GateResult evaluateGate(BuildResults results, SpecCoverage spec) {
        if (!isGateDecided(results)) {
            return new GateResult("not run", List.of());
        }
        List<String> gateFailures = results.getGate().getFailuresBySpec().getOrDefault(spec.getName(), List.of());
        return new GateResult(gateFailures.isEmpty() ? "passed" : FAILED, gateFailures);
    }

    private static String computeVerdict(SpecCoverage spec, Summary summary, @Nullable GateResult gate) {
        ReplayResults replays = spec.replays();
        if (summary.failure() != null
                || replays.countFailures() > 0
                || spec.findVacuity().isPresent()
                || (gate != null && gate.status().equals(FAILED))) {
            return FAILED;
        }
        long passedCount = replays.countByStatus(ReplayResult.Status.PASSED);
        if (!replays.listFlakyTests().isEmpty()) {
            return "flaky";
        }
        return passedCount == 0
                ? "not replayed"
                : passedCount < replays.spec().tests().size() ? "partly replayed" : "passed";
    }

    private static Spec createSpec(
            ProjectLayout project,
            BuildResults results,
            SpecCoverage spec,
            boolean isGateEnabled,
            TraceViewLoader traceLoader) {
        Summary summary = requireNonNull(spec.replays().spec().summary());
        CoverageData coverageData = spec.coverageData();
        boolean isFirst = results.getSpecs().get(0).getName().equals(spec.getName());
        GateResult gate = isGateEnabled ? evaluateGate(results, spec) : null;
        List<FailureView> failures = new FailureCollector(
                        project, spec, results.getTraceability().getRequirements(), traceLoader)
                .listFailures();
        return new Spec(
                spec.getName(),
                summary.file(),
                summary.describeOutcome(),
                computeVerdict(spec, summary, gate),
                summary.failure(),
                failures,
                summary.tests(),
                summary.invariants(),
                summary.inferredInvariants(),
                summary.ignored(),
                summary.orderDependentFolds(),
                summary.expectedViolation(),
                summary.expectedViolationAt(),
                summary.temporal(),
                summary.observations(),
                summary.samples(),
                summary.search(),
                summary.symbolic(),
                summary.notes(),
                summary.warnings(),
                coverageData.sources(),
                spec.listGatedObligations().stream()
                        .map(obligation -> new ObligationView(
                                obligation.id(),
                                obligation.kind().name().toLowerCase(Locale.ROOT),
                                spec.getStatus(obligation.id()),
                                results.getGate().findWaiverReason(spec.getName(), obligation.id()),
                                obligation.at()))
                        .toList(),
                gate,
                results.getTraceability().getRequirements().stream()
                        .filter(requirement -> requirement.citations().isEmpty()
                                ? isFirst
                                : requirement.citations().stream()
                                                .anyMatch(citation ->
                                                        citation.spec().equals(spec.getName()))
                                        || failures.stream()
                                                .anyMatch(failure ->
                                                        failure.requirements().contains(requirement.id())))
                        .toList(),
                Json.read(
                                project.getSpecOutputDirectory(spec.getName()).resolve(MutationResult.FILE),
                                MutationResult.class)
                        .filter(mutants -> mutants.sources().equals(MutationResult.hashSources(coverageData.sources())))
                        .orElse(null),
                traceLoader.loadTraces(spec.replays()),
                traceLoader.findCounterexampleLoop(spec.getName()),
                GenerativeTestView.listTests(spec.replays()),
                ProjectLayout.listFiles(
                                project.getSpecOutputDirectory(spec.getName()).resolve(OutputLayout.FAILURES))
                        .stream()
                        .filter(file -> file.toString().endsWith(OutputLayout.HISTORY_SUFFIX))
                        .limit(MAX_HISTORIES)
                        .flatMap(file -> Json.read(file, HistoryView.class).stream())
                        .toList(),
                coverageData.graph() == null ? null : new Json.Raw(coverageData.graph()));
    }
}
