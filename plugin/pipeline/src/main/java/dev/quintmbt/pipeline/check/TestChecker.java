package dev.quintmbt.pipeline.check;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.eval.Condition;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.eval.TermCompiler;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.simulation.Backend;
import dev.quintmbt.core.simulation.TestRunner;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.FoldOrderDetector;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.value.Fingerprints;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.pipeline.spec.SpecContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks a model's assumptions and runs its tests. */
final class TestChecker {
    private final SpecContext spec;
    private final Model model;
    private final CheckResult checkResult;

    TestChecker(SpecContext spec, CheckResult checkResult) {
        this.spec = spec;
        this.model = spec.model();
        this.checkResult = checkResult;
    }

    /** Evaluates the assumptions on the engine, since Quint does not check them. */
    void checkAssumptions() {
        TermCompiler compiler = new TermCompiler(Mode.SAMPLE, model.variables().size());
        for (Model.NamedTerm assumption : model.assumptions()) {
            Condition condition = compiler.compileCondition(assumption.term());
            checkResult.foldDetector.inspectRun(assumption.term(), List.of());
            try {
                if (!compiler.newFrame().evaluatePredicate(condition)) {
                    checkResult.addFailure(
                            new SpecFailure.FalseAssumption(assumption, inspectFolds(assumption, List.of())));
                }
            } catch (EvaluationException e) {
                checkResult.addFailure(
                        new SpecFailure.AssumptionError(assumption, CheckFailure.EvaluationError.of(e, model)));
            }
        }
    }

    void runTests(Backend backend, Progress progress) {
        for (Model.NamedTerm test : model.tests()) {
            progress.enterPhase(Progress.Phase.TESTS, () -> "running the test " + test.name());
            boolean isRandom = new EffectAnalysis().hasEffect(test.term(), EffectAnalysis.Effect.CHOOSES);
            List<Long> seeds = spec.settings().seeds();
            List<TestRunner.SeededRun> results = new ArrayList<>();
            for (long seed : isRandom ? seeds : seeds.subList(0, 1)) {
                results.add(backend.runTest(
                        test,
                        SplitMix64Random.deriveSeed(seed, Fingerprints.of(test.name())),
                        spec.settings().maxSamples()));
            }
            Optional<TestRunner.SeededRun> failed = results.stream()
                    .filter(result -> result.run().failure() != null)
                    .findFirst();
            if (failed.isPresent()) {
                checkResult.testsFailed++;
                checkResult.addFailure(createFailure(test, failed.get()));
            } else {
                checkResult.testsPassed++;
                TestRunner.Run run = results.get(0).run();
                checkResult.foldDetector.inspectRun(test.term(), run.choices());
                if (checkInvariants(test, run)) {
                    addScenario(test, run);
                }
            }
        }
        reportUnexecutedRuns();
    }

    private SpecFailure createFailure(Model.NamedTerm test, TestRunner.SeededRun result) {
        List<Step> steps = result.run().getExecutedTransitions().stream()
                .map(transition -> new Step(
                        transition.calls().isEmpty() ? List.of(Call.stutter("state")) : transition.calls(),
                        List.of(),
                        model.toValuesByName(transition.state())))
                .toList();
        return new SpecFailure.FailedTest(
                test, result, steps, inspectFolds(test, result.run().choices()));
    }

    private FoldOrderDetector inspectFolds(Model.NamedTerm run, List<Choice> choices) {
        return new FoldOrderDetector(model).inspectRun(run.term(), choices);
    }

    /** Checks the invariants on {@code run}, whose arguments may reach states that the step action cannot. */
    private boolean checkInvariants(Model.NamedTerm test, TestRunner.Run run) {
        if (!model.hasStateMachine() || run.unreplayableReason() != null) {
            return true;
        }
        List<Transition> transitions = projectOntoStateVariables(run.getExecutedTransitions());
        for (int i = 0; i < transitions.size(); i++) {
            CheckFailure failure =
                    spec.getReplayer().checkState(transitions.get(i).state(), new BitSet());
            if (failure != null) {
                new CounterexampleReporter(spec, checkResult)
                        .reportFailure(
                                failure, transitions.subList(0, i + 1), "This is the scenario " + test.name() + ".");
                return false;
            }
        }
        checkResult.temporal.inspectTrace(transitions, "This is the scenario " + test.name() + ".", false);
        return true;
    }

    /** Removes the variables that only tests reference. */
    private List<Transition> projectOntoStateVariables(List<Transition> transitions) {
        return transitions.stream()
                .map(transition -> new Transition(
                        transition.choices(),
                        transition.calls(),
                        Arrays.copyOf(
                                transition.state(), model.requireStateMachine().width())))
                .toList();
    }

    private void addScenario(Model.NamedTerm test, TestRunner.Run run) {
        if (run.transitions().isEmpty()
                || !model.hasStateMachine()
                || !spec.settings().isReplayEnabled()) {
            return;
        }
        List<Transition> transitions = projectOntoStateVariables(
                spec.settings().java().refusals() ? run.transitions() : run.getExecutedTransitions());
        String skipReason = run.unreplayableReason() != null
                ? run.unreplayableReason()
                : transitions.stream()
                                .anyMatch(transition -> States.findSerializationError(model, transition.state())
                                        .isPresent())
                        ? "one of its states cannot be serialized in a trace"
                        : null;
        if (skipReason != null) {
            checkResult.notes.add("The scenario " + test.name() + " is checked on the spec only: " + skipReason + ".");
            return;
        }
        if (run.hasRefusal() && transitions.stream().noneMatch(Transition::isRefusal)) {
            checkResult.notes.add(
                    "The scenario " + test.name() + " is replayed without the action that the spec refuses"
                            + (spec.settings().java().refusals()
                                    ? ", which is not one whole call."
                                    : ". Set refusals to include it."));
        }
        if (run.omittedStepCount() > 0) {
            checkResult.notes.add("The scenario " + test.name() + " is replayed without its last "
                    + Strings.formatCount(run.omittedStepCount(), "step") + ": a read-only action has no method unless "
                    + model.requireStateMachine().step().name() + " calls it.");
        }
        checkResult.suite.addScenario(test, run, transitions);
    }

    /** Reports the {@code run} definitions that no test executes, such as those missing the suffix {@code Test}. */
    private void reportUnexecutedRuns() {
        Set<Integer> calledSites =
                Terms.listSubterms(model.tests().stream()
                                .map(Model.NamedTerm::term)
                                .toList())
                        .stream()
                        .map(term ->
                                term instanceof Term.Call call ? call.routine().getSource() : null)
                        .filter(Objects::nonNull)
                        .map(source -> source.site())
                        .collect(Collectors.toSet());
        List<String> unexecuted = model.symbols().stream()
                .filter(symbol -> symbol.kind() == Symbol.Kind.RUN
                        && symbol.instance() == 0
                        && !calledSites.contains(symbol.site())
                        && !spec.isIgnored(symbol))
                .map(Symbol::declaredName)
                .sorted()
                .toList();
        if (!unexecuted.isEmpty() && !spec.getModelOptions().supplementsOtherSpecs()) {
            checkResult.notes.add(
                    "Not run, since a test has no parameters, and a name that ends in Test or is in the setting tests: "
                            + Strings.formatList(unexecuted) + ".");
        }
    }
}
