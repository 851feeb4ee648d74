package dev.quintmbt.pipeline.check;

import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.shrink.ShrinkState;
import dev.quintmbt.core.shrink.Shrinker;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.FoldOrderDetector;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.pipeline.spec.SpecContext;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reports an invariant violation or evaluation error in the spec, with its counterexample. */
final class CounterexampleReporter {
    private static final int MAX_SHRINK_ATTEMPTS = 5000;

    private final SpecContext spec;
    private final Model model;
    private final TransitionReplayer replayer;
    private final CheckResult checkResult;

    CounterexampleReporter(SpecContext spec, CheckResult checkResult) {
        this.spec = spec;
        this.model = spec.model();
        this.replayer = spec.getReplayer();
        this.checkResult = checkResult;
    }

    /** Shrinks the counterexample {@code transitions}, if {@code failure} is a violation and search is enabled. */
    List<Transition> shrinkCounterexample(CheckFailure failure, List<Transition> transitions) {
        return !(failure instanceof CheckFailure.InvariantViolation)
                ? transitions
                : shrinkPath(
                        transitions,
                        candidate -> IntStream.range(0, candidate.size())
                                .filter(i -> failure.equals(
                                        replayer.checkState(candidate.get(i).state(), new BitSet())))
                                .findFirst());
    }

    /** Shrinks {@code transitions} while {@code oracle} finds a failure in them, if search is enabled. */
    List<Transition> shrinkPath(List<Transition> transitions, ShrinkState.Oracle oracle) {
        if (spec.settings().search() == SearchBudget.OFF) {
            return transitions;
        }
        ShrinkState shrinkState =
                new ShrinkState(transitions, oracle, candidate -> true, MAX_SHRINK_ATTEMPTS, () -> true);
        new Shrinker(replayer, shrinkState).run();
        return shrinkState.getBest();
    }

    /** @param origin a sentence that states how the counterexample was found */
    void reportFailure(CheckFailure failure, List<Transition> transitions, String origin) {
        List<Step> steps = replayer.getConverter().toSteps(transitions);
        SpecFailure.Witness witness =
                new SpecFailure.Witness(steps, origin, new FoldOrderDetector(model).inspectBehaviour(transitions));
        switch (failure) {
            case CheckFailure.InvariantViolation violation ->
                checkResult.addFailure(
                        new SpecFailure.ViolatedInvariant(
                                violation.invariant(), listOtherViolations(violation, transitions.getLast()), witness),
                        createTrace(violation, transitions));
            case CheckFailure.EvaluationError error ->
                checkResult.addFailure(new SpecFailure.EvaluationError(
                        error, findFailingInvariant(transitions).orElse(null), witness));
        }
    }

    private List<String> listOtherViolations(CheckFailure.InvariantViolation violation, Transition last) {
        Frame frame = replayer.getRelation().newFrame(Mode.SAMPLE);
        frame.setState(last.state());
        List<String> names = replayer.getRelation().getProperties(Mode.SAMPLE).listViolatedInvariants(frame);
        names.remove(violation.invariant());
        return names;
    }

    /** Returns the invariant whose evaluation fails in the last state of {@code transitions}, if one does. */
    private Optional<String> findFailingInvariant(List<Transition> transitions) {
        return model.requireStateMachine().invariants().stream()
                .filter(invariant -> !transitions.isEmpty()
                        && new TransitionReplayer(model.withInvariants(List.of(invariant)), replayer.getLabeler())
                                        .checkState(transitions.getLast().state(), new BitSet())
                                != null)
                .map(Model.NamedTerm::name)
                .findFirst();
    }

    Trace createTrace(CheckFailure.InvariantViolation violation, List<Transition> transitions) {
        return Trace.of(replayer.getConverter().toSteps(transitions))
                .withMeta("status", "violation")
                .withMeta(Trace.DESCRIPTION, "A counterexample to `" + violation.invariant() + "`.");
    }
}
