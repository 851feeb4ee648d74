package dev.quintmbt.pipeline.check;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.search.BreadthFirstSearch;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.search.SearchResult;
import dev.quintmbt.core.simulation.Simulator;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.pipeline.settings.Settings;
import dev.quintmbt.pipeline.spec.SpecContext;
import dev.quintmbt.pipeline.suite.TraceKind;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Implements the setting {@code expectViolation}: searches for the violation, and fails if none is found. */
final class ExpectedViolationChecker {
    private final SpecContext spec;
    private final Settings settings;
    private final Model model;
    private final CheckResult checkResult;
    private final CounterexampleReporter reporter;

    ExpectedViolationChecker(SpecContext originalSpec, CheckResult checkResult) {
        this.spec = originalSpec.withOnlyExpectedViolation();
        this.settings = spec.settings();
        this.model = spec.model();
        this.checkResult = checkResult;
        this.reporter = new CounterexampleReporter(spec, checkResult);
    }

    /** @param directedTraces additional traces to scan for the violation */
    void check(OrderedExecutor executor, List<List<Transition>> directedTraces, @Nullable SymbolicChecker symbolic) {
        if (symbolic != null && symbolic.decideExpectedViolation(spec, this::recordFailure)) {
            return;
        }
        TransitionReplayer replayer = spec.getReplayer();
        SearchResult search = settings.search() == SearchBudget.OFF
                ? null
                : new BreadthFirstSearch(model, settings.search(), settings.searchDepth(), executor).run();
        if (search != null) {
            checkResult.foldDetector.getOrderDependentFolds().addAll(search.orderDependentFolds());
        }
        if (search != null && search.failure() != null) {
            recordFailure(search.failure(), replayer.replayPath(search.failurePath()));
            return;
        }
        Simulator simulator = new Simulator(replayer.getRelation());
        Stream<List<Transition>> samples = settings.seeds().stream()
                .flatMap(seed -> IntStream.range(0, settings.maxSamples())
                        .mapToObj(index -> simulator.simulateTrace(
                                SplitMix64Random.deriveSeed(seed, index), settings.maxSteps(), true, new BitSet())))
                .filter(sample -> sample.failure() != null)
                .map(sample -> replayer.replayPath(sample.path()));
        for (List<Transition> transitions : search != null && search.complete()
                ? List.<List<Transition>>of()
                : Stream.concat(samples.limit(1), directedTraces.stream()).toList()) {
            for (int i = 0; i < transitions.size(); i++) {
                CheckFailure failure = replayer.checkState(transitions.get(i).state(), new BitSet());
                if (failure != null) {
                    recordFailure(failure, reporter.shrinkCounterexample(failure, transitions.subList(0, i + 1)));
                    return;
                }
            }
        }
        String name = model.requireStateMachine().invariants().get(0).name();
        checkResult.addFailure(new SpecFailure.UnviolatedInvariant(
                name,
                search != null && search.complete()
                        ? SpecFailure.UnviolatedInvariant.Extent.COMPLETE_SEARCH
                        : SpecFailure.UnviolatedInvariant.Extent.INCOMPLETE,
                search == null ? 0 : search.stateCount()));
    }

    private void recordFailure(CheckFailure failure, List<Transition> transitions) {
        if (failure instanceof CheckFailure.InvariantViolation violation) {
            Trace trace = reporter.createTrace(violation, transitions);
            checkResult.notes.add("The counterexample has " + Strings.formatCount(trace.getLength(), "step") + ": "
                    + Strings.abbreviate(
                            Strings.formatList(trace.steps().stream()
                                    .map(Step::formatLabel)
                                    .toList()),
                            400));
            checkResult.setCounterexample(trace);
            checkResult.suite.addTrace(TraceKind.COUNTEREXAMPLE, "counterexample", transitions, trace.meta());
        } else {
            reporter.reportFailure(failure, transitions, "The search for the expected violation found it.");
        }
    }
}
