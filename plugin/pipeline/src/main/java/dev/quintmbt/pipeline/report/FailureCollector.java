package dev.quintmbt.pipeline.report;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.obligation.Obligation;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.core.store.ReplayDescriptor;
import dev.quintmbt.core.store.ReplayResult;
import dev.quintmbt.core.store.ReplayResult.Cause;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.check.FailureSummary;
import dev.quintmbt.pipeline.gate.ReplayResults;
import dev.quintmbt.pipeline.gate.SpecCoverage;
import dev.quintmbt.pipeline.gate.Traceability;
import dev.quintmbt.pipeline.report.FailureGroup.TestResult;
import dev.quintmbt.pipeline.suite.CoverageData;
import dev.quintmbt.pipeline.suite.TraceKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the distinct failures of one spec, each with its obligations, requirements and commands. */
final class FailureCollector {
    private final ProjectLayout project;
    private final ReplayResults replays;
    private final String specName;
    private final List<CoverageData.ObligationRecord> obligations;
    private final List<CoverageData.ObligationRecord> gatedObligations;
    private final List<Traceability.RequirementStatus> requirements;
    private final TraceViewLoader traceLoader;

    /** Empty if the spec has no generated Java. */
    private final Optional<ReplayDescriptor> descriptor;

    FailureCollector(
            ProjectLayout project,
            SpecCoverage spec,
            List<Traceability.RequirementStatus> requirements,
            TraceViewLoader traceLoader) {
        this.project = project;
        this.replays = spec.replays();
        this.specName = spec.getName();
        this.obligations = spec.coverageData().obligations();
        this.gatedObligations = spec.listGatedObligations();
        this.requirements = requirements;
        this.traceLoader = traceLoader;
        this.descriptor = Json.read(
                project.getSpecOutputDirectory(specName).resolve(ReplayDescriptor.FILE), ReplayDescriptor.class);
    }

    /** Returns the failures of the checks, and then those of the tests, with the most frequent first. */
    List<FailureView> listFailures() {
        return Stream.concat(
                        requireNonNull(replays.spec().summary()).failures().stream()
                                .map(this::describeCheckFailure),
                        FailureGroup.listGroups(replays).stream()
                                .map(this::describeTestFailure)
                                .filter(failure -> !failure.tests().isEmpty())
                                .sorted(Comparator.comparingInt(
                                        failure -> -failure.tests().size())))
                .toList();
    }

    private FailureView describeCheckFailure(FailureSummary failure) {
        String trace = failure.trace();
        Predicate<Traceability.CitationStatus> isAffected =
                citation -> (failure.at() != null && failure.at().equals(citation.at()))
                        || isCitedBy(citation, failure.alsoViolated());
        return new FailureView(
                failure.kind().toString(),
                failure.name(),
                failure.alsoViolated(),
                failure.at(),
                trace,
                failure.calls(),
                failure.headline(),
                failure.message(),
                trace == null ? null : findFile(OutputLayout.COUNTEREXAMPLE),
                List.of(),
                null,
                List.of(),
                0,
                gatedObligations.stream()
                        .filter(obligation -> obligation.kind() != Obligation.Kind.BRANCH
                                && failure.at() != null
                                && failure.at().equals(obligation.at()))
                        .map(CoverageData.ObligationRecord::id)
                        .toList(),
                listDefinitions(isAffected),
                listRequirements(isAffected),
                descriptor
                        .map(commands -> commands.formatCheckCommand(specName))
                        .orElse(null),
                getRerunOptions(),
                trace == null ? null : formatPinCommand(trace));
    }

    private FailureView describeTestFailure(FailureGroup group) {
        List<TestResult> tests = group.tests();
        TestResult test = tests.getFirst();
        ReplayResult result = test.result();
        List<TestResult> failedTests = tests.stream()
                .filter(each -> each.result().status() == ReplayResult.Status.FAILED)
                .toList();

        // The trace of a shard's result is saved only in that shard's directory.
        Optional<Trace> saved = result.explains()
                ? traceLoader.readItf(specName, OutputLayout.getFailurePath(result.shrunk()))
                : Optional.empty();
        boolean isReplay = replays.results().containsKey(test.id());
        List<Step> steps = saved.map(Trace::steps).orElseGet(() -> isReplay ? readExecutedSteps(test) : List.of());
        List<ReplayResult.Mismatch> mismatches = saved.isPresent() ? result.shrunkMismatches() : result.mismatches();

        Cause cause = result.cause();
        List<CoverageData.ObligationRecord> exercised = findExercised(cause, steps, mismatches);
        List<String> invariants =
                cause != null && cause.kind() == Cause.Kind.INVARIANT ? List.of(cause.name()) : List.of();
        Predicate<Traceability.CitationStatus> isAffected = citation -> isCitedBy(citation, invariants)
                || exercised.stream()
                        .anyMatch(obligation ->
                                obligation.at() != null && obligation.at().equals(citation.at()));
        String name = cause == null || cause.name().isEmpty() ? null : cause.name();
        return new FailureView(
                cause != null
                        ? cause.kind().toString()
                        : test.id().equals(OutputLayout.CONCURRENT) ? "concurrency" : Cause.Kind.ERROR.toString(),
                name,
                List.of(),
                exercised.stream()
                        .filter(obligation -> obligation.kind() == Obligation.Kind.ACTION)
                        .flatMap(obligation -> Stream.ofNullable(obligation.at()))
                        .findFirst()
                        .orElse(null),
                saved.isPresent() ? TraceViewLoader.SHRUNK_PREFIX + result.shrunk() : isReplay ? test.id() : null,
                steps.stream().map(Step::formatLabel).toList(),
                formatHeadline(test, steps, mismatches),
                result.message(),
                findFile(
                        saved.isPresent()
                                ? OutputLayout.getFailurePath(result.shrunk())
                                : OutputLayout.getTracePath(test.id())),
                mismatches,
                cause == null || cause.exception().isEmpty() ? null : cause.exception(),
                failedTests.stream().map(TestResult::testName).toList(),
                (int) failedTests.stream()
                        .filter(each -> replays.results().containsKey(each.id()))
                        .count(),
                exercised.stream()
                        .filter(gatedObligations::contains)
                        .map(CoverageData.ObligationRecord::id)
                        .toList(),
                listDefinitions(isAffected),
                listRequirements(isAffected),
                descriptor
                        .filter(_ -> !failedTests.isEmpty())
                        .map(commands -> commands.formatRerunCommand(
                                failedTests.getFirst().testName()))
                        .orElse(null),
                getRerunOptions(),
                saved.isPresent() ? formatPinCommand(result.shrunk()) : formatReplayPinCommand(test.id()));
    }

    /** Returns the steps of a stored trace up to the failing one; empty if the code's choices replaced any. */
    private List<Step> readExecutedSteps(TestResult test) {
        ReplayResult.Adaptation adaptation = test.result().compared().adaptation();
        return adaptation != null && adaptation.divergentStep() >= 0
                ? List.of()
                : traceLoader.readArchivedTrace(replays.spec(), test.id()).stream()
                        .flatMap(trace -> trace.steps().stream())
                        .limit(test.result().failedStep() + 1L)
                        .toList();
    }

    /** Returns the obligations at which the code differs: the last step's action and branches, and the variables. */
    private List<CoverageData.ObligationRecord> findExercised(
            @Nullable Cause cause, List<Step> steps, List<ReplayResult.Mismatch> mismatches) {
        if (cause == null || !cause.kind().isInCode()) {
            return List.of();
        }
        Set<String> ids = new HashSet<>();
        mismatches.forEach(mismatch -> ids.add(Obligation.Kind.VARIABLE.formatId(mismatch.label())));
        if (steps.size() > 1) {
            steps.getLast().calls().stream()
                    .filter(Call::callsMethod)
                    .forEach(call -> ids.add(Obligation.Kind.ACTION.formatId(call.action())));
            ids.addAll(traceLoader.getModel(specName).findExercised(steps.get(steps.size() - 2), steps.getLast()));
        }
        return obligations.stream()
                .filter(obligation -> ids.contains(obligation.id()))
                .toList();
    }

    private static String formatHeadline(TestResult test, List<Step> steps, List<ReplayResult.Mismatch> mismatches) {
        Cause cause = test.result().cause();
        if (cause == null) {
            return test.testName() + " failed";
        }
        String call = steps.isEmpty() ? cause.name() : steps.getLast().formatLabel();
        return switch (cause.kind()) {
            case WRONG_STATE ->
                "The code differs from the spec in "
                        + Strings.formatList(mismatches.stream()
                                .map(ReplayResult.Mismatch::label)
                                .distinct()
                                .toList())
                        + " after " + call;
            case WRONG_RESULT ->
                cause.name()
                        + mismatches.stream()
                                .map(mismatch ->
                                        " returned " + mismatch.code() + ", but the spec expects " + mismatch.spec())
                                .findFirst()
                                .orElse(" returned a wrong result");
            case EXCEPTION -> "The adapter threw at " + call;
            case TIMEOUT -> "The adapter hung at " + call;
            case UNEXPECTED_REFUSAL -> "The code refused " + call + ", which the spec allows";
            case MISSING_REFUSAL -> "The code accepted " + call;
            case UNDECIDED -> "The replay is undecided after " + call;
            case INVARIANT -> "The fuzz test found that the spec violates its invariant " + cause.name();
            case EVALUATION_ERROR -> "The fuzz test found that the spec fails to evaluate";
            case ERROR -> test.testName() + " failed";
        };
    }

    private List<String> listDefinitions(Predicate<Traceability.CitationStatus> isAffected) {
        return requirements.stream()
                .flatMap(requirement -> requirement.citations().stream())
                .filter(isAffected)
                .map(Traceability.CitationStatus::definition)
                .distinct()
                .toList();
    }

    private List<String> listRequirements(Predicate<Traceability.CitationStatus> isAffected) {
        return requirements.stream()
                .filter(requirement -> requirement.citations().stream().anyMatch(isAffected))
                .map(Traceability.RequirementStatus::id)
                .toList();
    }

    private boolean isCitedBy(Traceability.CitationStatus citation, List<String> definitions) {
        return citation.spec().equals(specName) && definitions.contains(citation.definition());
    }

    private @Nullable String formatReplayPinCommand(String id) {
        TraceKind kind = replays.spec().kinds().get(id);
        return kind != null && kind.isPinnable() ? formatPinCommand(id) : null;
    }

    private @Nullable String formatPinCommand(String id) {
        return descriptor
                .map(commands -> commands.formatPinCommand(specName, id))
                .orElse(null);
    }

    private @Nullable String getRerunOptions() {
        return descriptor
                .map(ReplayDescriptor::properties)
                .filter(names -> !names.isEmpty())
                .orElse(null);
    }

    /** Returns {@code path} relative to the project; null if it does not exist, as for a very large trace. */
    private @Nullable String findFile(String path) {
        Path file = project.getSpecOutputDirectory(specName).resolve(path);
        return Files.exists(file) ? project.relativize(file) : null;
    }
}
