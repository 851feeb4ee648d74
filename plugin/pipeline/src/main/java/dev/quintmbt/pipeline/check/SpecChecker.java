package dev.quintmbt.pipeline.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.model.AssignmentCheck;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.search.BreadthFirstSearch;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.search.SearchResult;
import dev.quintmbt.core.simulation.Backend;
import dev.quintmbt.core.simulation.Simulator;
import dev.quintmbt.core.testgen.DirectedTraceGenerator;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.pipeline.settings.Settings;
import dev.quintmbt.pipeline.spec.SpecContext;
import dev.quintmbt.pipeline.suite.TraceKind;
import dev.quintmbt.pipeline.suite.TraceListener;
import dev.quintmbt.smt.solver.SolverConnection;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks one spec: assumptions, tests, then random samples. The breadth-first search and directed trace generation run
 * concurrently with the tests and samples.
 */
public final class SpecChecker {
    private static final int FOLD_SAMPLE_COUNT = 20;

    private final SpecContext spec;
    private final Model model;
    private final Settings settings;
    private final Backend backend;
    private final SolverConnection solver;
    private final OrderedExecutor executor;
    private final Progress progress;
    private final CheckResult checkResult;
    private final @Nullable BreadthFirstSearch search;
    private final @Nullable DirectedTraceGenerator directedGenerator;
    private volatile @Nullable SearchResult limitExceededResult;

    /** @param traceListener receives each trace to replay as soon as it is generated */
    public SpecChecker(
            SpecContext spec,
            Backend backend,
            @Nullable String backendReason,
            SolverConnection solver,
            OrderedExecutor executor,
            Progress progress,
            TraceListener traceListener) {
        this.spec = spec;
        this.model = spec.model();
        this.settings = spec.settings();
        this.backend = backend;
        this.solver = solver;
        this.executor = executor;
        this.progress = progress;
        this.checkResult = new CheckResult(spec, traceListener);
        if (backendReason != null) {
            checkResult.notes.add("Backend jvm, since " + backendReason + ".");
        }
        boolean searches = spec.hasStep() && settings.search() != SearchBudget.OFF;
        this.search =
                searches ? new BreadthFirstSearch(model, settings.search(), settings.searchDepth(), executor) : null;
        this.directedGenerator =
                searches && settings.isReplayEnabled() ? new DirectedTraceGenerator(spec.getReplayer()) : null;
    }

    /** @param pinnedFiles the spec's pinned traces, by path relative to the project */
    public CheckResult run(Map<String, Path> pinnedFiles) {
        TestChecker testChecker = new TestChecker(spec, checkResult);
        reportInvariantSelection();
        progress.enterPhase(Progress.Phase.CONSTANTS, () -> "checking assumptions");
        testChecker.checkAssumptions();
        try {
            if (model.hasStateMachine()) {
                AssignmentCheck.run(model);
                checkResult.temporal.compileProperties();
            }
        } catch (SpecException e) {
            checkResult.addError(e);
        }
        if (checkResult.hasFailed()) {
            return checkResult;
        }
        Future<Optional<SearchResult>> searchFuture = OrderedExecutor.spawn(
                "quint-search", () -> Optional.ofNullable(search).map(this::runSearch));
        Future<DirectedTraceGenerator.Suite> directedFuture = OrderedExecutor.spawn(
                "quint-directed",
                () -> directedGenerator == null
                        ? DirectedTraceGenerator.Suite.EMPTY
                        : directedGenerator.generateSuite(settings.search(), settings.maxSteps()));
        try {
            testChecker.runTests(backend, progress);
            if (spec.hasStep() && !checkResult.hasFailed()) {
                checkStateMachine(searchFuture, directedFuture, pinnedFiles);
            } else if (model.hasStateMachine() && !checkResult.hasFailed()) {
                new PinnedTraceChecker(spec, checkResult).check(pinnedFiles);
            }
        } catch (SpecException e) {
            SearchResult result = limitExceededResult;
            if (result != null) {
                reportFailure(null, result);
            } else {
                checkResult.addError(e);
            }
        } catch (EvaluationException e) {
            checkResult.addFailure(new SpecFailure.UntracedError(CheckFailure.EvaluationError.of(e, model)));
        } finally {
            searchFuture.cancel(true);
            directedFuture.cancel(true);
        }
        checkResult.exportViolationGraph();
        checkResult.foldDetector.getOrderDependentFolds().addAll(backend.getOrderDependentFolds());
        for (int site :
                checkResult.hasFailed() ? Set.<Integer>of() : checkResult.foldDetector.getOrderDependentFolds()) {
            checkResult.warnings.add(
                    model.sourceMap()
                            .formatDiagnostic(
                                    site,
                                    "This fold's result depends on the order of its set, which Quint leaves open. Only one order was checked. Fold over a list, or make the order irrelevant."));
        }
        return checkResult;
    }

    private void reportInvariantSelection() {
        List<String> inferred = !model.hasStateMachine()
                ? List.of()
                : model.requireStateMachine().invariants().stream()
                        .map(Model.NamedTerm::name)
                        .filter(model.requireStateMachine()::isInferred)
                        .toList();
        if (!inferred.isEmpty()) {
            checkResult.notes.add(
                    "Inferred invariants, since none is declared or listed: " + String.join(", ", inferred) + ".");
        }
        if (!spec.excludedInvariants().isEmpty()) {
            checkResult.notes.add(spec.excludedInvariants().entrySet().stream()
                    .map(entry -> entry.getKey() + " (" + entry.getValue() + ")")
                    .collect(joining(", ", "Not inferred as invariants: ", ".")));
        }
        if (!spec.getModelOptions().ignore().isEmpty()
                && !spec.getModelOptions().supplementsOtherSpecs()) {
            checkResult.notes.add("Not checked, as the setting ignore asks: "
                    + String.join(", ", spec.getModelOptions().ignore()) + ".");
        }
    }

    /** Releases the backend if a value exceeds a size limit, since Quint's evaluator would run until the timeout. */
    private SearchResult runSearch(BreadthFirstSearch breadthFirstSearch) {
        SearchResult result = breadthFirstSearch.run(checkResult.temporal.listMonitors());
        if (result.failure() instanceof CheckFailure.EvaluationError crash && crash.exceedsLimit()) {
            limitExceededResult = result;
            backend.releaseResources();
        }
        return result;
    }

    /** Samples on the engine, which receives only those of Quint's samples that become traces. */
    private void inspectFoldsInSamples() {
        Simulator simulator = new Simulator(spec.getReplayer().getRelation());
        for (int i = 0;
                checkResult.foldDetector.hasCandidates() && i < Math.min(FOLD_SAMPLE_COUNT, settings.maxSamples());
                i++) {
            checkResult.foldDetector.inspectBehaviour(spec.getReplayer()
                    .replayPath(simulator
                            .simulateTrace(i, settings.maxSteps(), true, new BitSet())
                            .path()));
        }
    }

    private void checkStateMachine(
            Future<Optional<SearchResult>> searchFuture,
            Future<DirectedTraceGenerator.Suite> directedFuture,
            Map<String, Path> pinnedFiles) {

        RandomTraceSampler sampler = new RandomTraceSampler(spec, backend, checkResult);
        Backend.Sample failingSample = sampler.run(progress).orElse(null);
        if (settings.search().compareTo(SearchBudget.QUICK) > 0) {
            backend.releaseResources();
        }
        progress.enterPhase(
                Progress.Phase.SEARCH,
                () -> "searching, " + Strings.formatCount(search == null ? 0 : search.getVisitedStateCount(), "state")
                        + " so far");
        SearchResult result = OrderedExecutor.await(searchFuture).orElse(null);
        if (result != null) {
            checkResult.search = new Summary.SearchStatistics(
                    result.complete(),
                    result.stateCount(),
                    result.transitionCount(),
                    result.depth(),
                    result.deadlockCount());
            checkResult.observed.or(result.observed());
            checkResult.foldDetector.getOrderDependentFolds().addAll(result.orderDependentFolds());
        }
        SymbolicChecker symbolic = result == null || settings.solver() == Settings.Solver.OFF
                ? null
                : SymbolicChecker.checkIfNeeded(spec, checkResult, solver, result, progress);
        if (!checkResult.hasFailed()) {
            reportFailure(failingSample, result);
        }
        int maxStateCount = sampler.getMaxStateCount();
        if (symbolic != null) {
            checkResult.symbolic = symbolic.getSummary();
            if (!checkResult.hasFailed()) {
                boolean mustFitLong =
                        settings.isReplayEnabled() && !spec.createJavaModel().usesBigIntegers();
                maxStateCount = Math.max(maxStateCount, symbolic.generateTraces(mustFitLong));
            }
        }
        if (!checkResult.hasFailed()) {
            requireBehaviour(maxStateCount, result);
        }
        if (!checkResult.hasFailed() && settings.failOnDeadlock()) {
            new DeadlockChecker(spec, checkResult).check(result);
        }
        progress.enterPhase(Progress.Phase.SEARCH, () -> "checking temporal properties");
        if (search != null && result != null && result.stateCount() > 0) {
            checkResult.temporal.inspectSearch(search, result);
        }
        if (!checkResult.hasFailed()) {
            checkResult.temporal.inspectSamples();
        }
        checkResult.temporal.reportFailures();
        if (checkResult.hasFailed()) {
            return;
        }
        if (result == null || !result.complete()) {
            inspectFoldsInSamples();
        }
        progress.enterPhase(Progress.Phase.DIRECTED_TRACES, () -> "finding directed traces");
        List<List<Transition>> directed = addDirectedTraces(OrderedExecutor.await(directedFuture));
        if (symbolic != null) {
            directed = Stream.concat(directed.stream(), symbolic.addDirectedTraces().stream())
                    .toList();
        }
        progress.enterPhase(Progress.Phase.PINNED_TRACES, () -> "validating pinned traces");
        new PinnedTraceChecker(spec, checkResult).check(pinnedFiles);
        checkResult.temporal.reportFailures();
        if (!checkResult.hasFailed()) {
            checkResult.temporal.reportRemainingVerdicts();
        }
        if (!checkResult.hasFailed() && model.requireStateMachine().expectedViolation() != null) {
            progress.enterPhase(Progress.Phase.SEARCH, () -> "looking for the expected violation");
            new ExpectedViolationChecker(spec, checkResult).check(executor, directed, symbolic);
        }
        if (!checkResult.hasFailed()) {
            new VacuityChecker(spec, checkResult).checkVacuity(result);
        }
        if (!checkResult.hasFailed() && result != null && result.complete()) {
            progress.enterPhase(Progress.Phase.SEARCH, () -> "searching for uncovered obligations");
            checkResult.suite.coverRemainingObligations(result.stateCount());
        }
        if (!checkResult.hasFailed() && symbolic != null && settings.isReplayEnabled()) {
            symbolic.createProver().ifPresent(checkResult.suite::markUnreachable);
        }
        if (!checkResult.hasFailed() && !spec.getModelOptions().supplementsOtherSpecs()) {
            new ActionCoverageChecker(spec, checkResult).checkCoverage();
        }
    }

    private void reportFailure(Backend.@Nullable Sample failingSample, @Nullable SearchResult result) {
        CounterexampleReporter reporter = new CounterexampleReporter(spec, checkResult);
        if (result != null
                && result.failure() != null
                && (failingSample == null || result.failurePath().size() <= failingSample.stateCount())) {
            reporter.reportFailure(
                    result.failure(),
                    spec.getReplayer().replayPath(result.failurePath()),
                    result.sampledSites().isEmpty() ? "This is a shortest counterexample." : "The search found it.");
        } else if (failingSample != null) {
            List<Transition> transitions = reporter.shrinkCounterexample(
                    requireNonNull(failingSample.failure()), requireNonNull(failingSample.transitions()));
            String origin = transitions.size() < failingSample.transitions().size()
                    ? "Shrunk from a random sample of " + Strings.formatCount(failingSample.stateCount() - 1L, "step")
                            + "."
                    : "A random sample found it.";
            reporter.reportFailure(
                    failingSample.failure(),
                    transitions,
                    origin
                            + QuintCommands.formatRunCommand(spec, failingSample.seed())
                                    .map(command -> " Reproduce that: " + command)
                                    .orElse(""));
        }
    }

    private List<List<Transition>> addDirectedTraces(DirectedTraceGenerator.Suite suite) {
        if (suite.failure() != null) {
            CounterexampleReporter reporter = new CounterexampleReporter(spec, checkResult);
            reporter.reportFailure(
                    suite.failure(),
                    reporter.shrinkCounterexample(suite.failure(), suite.failurePath()),
                    "Directed trace generation found it.");
        }
        checkResult.observed.or(suite.observed());
        suite.traces()
                .forEach(directed -> checkResult.temporal.inspectTrace(
                        directed.transitions(), "Directed trace generation found it.", true));
        suite.traces()
                .forEach(directed -> checkResult.suite.addWithRefusals(
                        TraceKind.DIRECTED,
                        "directed-" + directed.name(),
                        directed.transitions(),
                        Map.of(Trace.DESCRIPTION, directed.purpose())));
        return suite.traces().stream()
                .map(DirectedTraceGenerator.DirectedTrace::transitions)
                .toList();
    }

    private void requireBehaviour(int maxStateCount, @Nullable SearchResult result) {
        if (maxStateCount == 0 && (result == null || result.stateCount() == 0)) {
            checkResult.addFailure(new SpecFailure.DisabledInit());
        } else if (maxStateCount <= 1
                && settings.maxSteps() > 0
                && !spec.getSignature().methods().isEmpty()
                && (result == null || result.deadlockCount() == result.stateCount())) {
            checkResult.addFailure(new SpecFailure.DisabledStep());
        }
    }
}
