package dev.quintmbt.pipeline.check;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.obligation.Reachability;
import dev.quintmbt.core.search.SearchResult;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.pipeline.spec.SpecContext;
import dev.quintmbt.pipeline.suite.TraceKind;
import dev.quintmbt.smt.check.BoundedChecker;
import dev.quintmbt.smt.check.Counterexample;
import dev.quintmbt.smt.check.Induction;
import dev.quintmbt.smt.check.Limitation;
import dev.quintmbt.smt.check.SolverBudget;
import dev.quintmbt.smt.check.TestGenerator;
import dev.quintmbt.smt.check.Verdict;
import dev.quintmbt.smt.check.WideChoices;
import dev.quintmbt.smt.solver.SolverConnection;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Implements the setting {@code solver}, for a spec with integer choices that the search cannot enumerate. */
final class SymbolicChecker {
    private final SpecContext spec;
    private final CheckResult checkResult;
    private final SolverConnection solver;
    private final SolverBudget budget;
    private final SymbolicMessages messages;
    private final Verdict verdict;
    private final List<TestGenerator.Witness> witnesses = new ArrayList<>();

    private SymbolicChecker(SpecContext spec, CheckResult checkResult, SolverConnection solver) {
        this.spec = spec;
        this.checkResult = checkResult;
        this.solver = solver;
        this.budget = SolverBudget.of(spec.settings().search(), spec.settings().searchDepth());
        this.messages = new SymbolicMessages(spec.model().sourceMap());
        this.verdict = BoundedChecker.checkModel(spec.getReplayer(), solver, budget);
    }

    /** Checks the invariants and reports a counterexample. Returns null if {@code search} had no need of a solver. */
    static @Nullable SymbolicChecker checkIfNeeded(
            SpecContext spec,
            CheckResult checkResult,
            SolverConnection solver,
            SearchResult search,
            Progress progress) {
        if (!WideChoices.existIn(spec.model(), search, spec.settings().search())) {
            return null;
        }
        progress.enterPhase(Progress.Phase.SEARCH, () -> "running the solver");
        SymbolicChecker checker = new SymbolicChecker(spec, checkResult, solver);
        Verdict verdict = checker.verdict;
        if (verdict.counterexample() != null) {
            checker.reportCounterexample(
                    verdict.counterexample(), SymbolicMessages.describeOrigin(verdict.counterexample()));
        }
        checker.reportLimitation(
                verdict.depth() < 0
                        ? "All inputs are only sampled"
                        : "Inputs after " + Strings.formatCount(verdict.depth(), "step") + " are only sampled",
                verdict.limitation());
        return checker;
    }

    SymbolicSummary getSummary() {
        return new SymbolicSummary(verdict.depth(), verdict.proved());
    }

    /** Solves for the directed traces, and returns the greatest number of states in one. */
    int generateTraces(boolean mustFitLong) {
        TestGenerator.Suite suite = new TestGenerator(spec.getReplayer(), solver, budget, mustFitLong).generateSuite();
        if (suite.counterexample() != null) {
            reportCounterexample(suite.counterexample(), "The solver found it while generating directed traces.");
        }
        if (!Objects.equals(suite.limitation(), verdict.limitation())) {
            reportLimitation("Some boundaries and branches are only sampled", suite.limitation());
        }
        suite.witnesses().stream()
                .filter(witness -> !mustFitLong || fitsLong(toTrace(witness)))
                .forEach(witnesses::add);
        return suite.witnesses().stream()
                .mapToInt(witness -> witness.transitions().size())
                .max()
                .orElse(0);
    }

    /** Adds the result of {@link #generateTraces} to the suite, and returns it. */
    List<List<Transition>> addDirectedTraces() {
        for (TestGenerator.Witness witness : witnesses) {
            List<Transition> transitions = witness.transitions();
            transitions.forEach(transition -> spec.getReplayer().checkState(transition.state(), checkResult.observed));
            String id = "directed-" + transitions.getLast().calls().getFirst().action() + "-"
                    + HexFormat.of()
                            .toHexDigits(toTrace(witness).computeFingerprint())
                            .substring(0, 6);
            checkResult.suite.addWithRefusals(
                    TraceKind.DIRECTED,
                    id,
                    transitions,
                    Map.of(Trace.DESCRIPTION, messages.describeGoal(witness.goal())));
        }
        return witnesses.stream().map(TestGenerator.Witness::transitions).toList();
    }

    private Trace toTrace(TestGenerator.Witness witness) {
        return Trace.of(spec.getReplayer().getConverter().toSteps(witness.transitions()));
    }

    /** The solver bounds the picks and the variables, but not the views and the computed arguments. */
    private static boolean fitsLong(Trace trace) {
        Value[] values = trace.steps().stream()
                .flatMap(step -> Stream.concat(
                        step.state().values().stream(),
                        step.calls().stream().flatMap(call -> call.arguments().values().stream())))
                .toArray(Value[]::new);
        return States.collectSubvalues(values).stream()
                .noneMatch(value -> value instanceof IntValue number && !number.fitsLong());
    }

    /**
     * Passes a counterexample to {@code recorder}, or fails if there can be none. Returns false if neither is known.
     *
     * @param violationSpec has the expected violation as its only invariant
     */
    boolean decideExpectedViolation(SpecContext violationSpec, BiConsumer<CheckFailure, List<Transition>> recorder) {
        Verdict result = BoundedChecker.checkModel(violationSpec.getReplayer(), solver, budget);
        if (result.counterexample() != null) {
            recorder.accept(
                    result.counterexample().failure(), result.counterexample().transitions());
        } else if (result.proved()) {
            checkResult.addFailure(new SpecFailure.UnviolatedInvariant(
                    violationSpec
                            .model()
                            .requireStateMachine()
                            .invariants()
                            .getFirst()
                            .name(),
                    SpecFailure.UnviolatedInvariant.Extent.PROOF,
                    0));
        }
        return result.counterexample() != null || result.proved();
    }

    Optional<Reachability> createProver() {
        return Induction.createProver(spec.getReplayer(), solver, budget, verdict.proved());
    }

    private void reportCounterexample(Counterexample counterexample, String origin) {
        new CounterexampleReporter(spec, checkResult)
                .reportFailure(counterexample.failure(), counterexample.transitions(), origin);
    }

    private void reportLimitation(String consequence, @Nullable Limitation limitation) {
        if (limitation != null) {
            (limitation.kind() == Limitation.Kind.TIMEOUT ? checkResult.warnings : checkResult.notes)
                    .add(consequence + ", since " + messages.describeLimitation(limitation) + ".");
        }
    }
}
