package dev.quintmbt.junit.internal.replay;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.eval.DomainSampler;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.shrink.ShrinkState;
import dev.quintmbt.core.shrink.Shrinker;
import dev.quintmbt.core.store.ReplayResult;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.trace.TraceFormatter;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.SuccessorGenerator;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;

/** Shrinks and reports a generated trace on which the spec itself fails. The code takes no part. */
final class SpecFailureReporter {
    private static final long STEP_BUDGET = 1_000_000;

    private final StoredSpec spec;
    private final FailureReporter.TestContext test;
    private final TransitionReplayer replayer;

    SpecFailureReporter(StoredSpec spec, FailureReporter.TestContext test) {
        this.spec = spec;
        this.test = test;
        this.replayer = spec.getReplayer();
    }

    /** Stores the test's result, and returns the error to throw. */
    AssertionError reportFailure(
            CheckFailure failure, List<Transition> transitions, ReplayResult.Exploration exploration) {
        ShrinkLimits limits = new ShrinkLimits();
        ShrinkState shrinkState =
                limits.createShrinkState(transitions, candidate -> findFailingStep(candidate, failure), _ -> true);
        if (!transitions.isEmpty()) {
            new Shrinker(replayer, shrinkState).run();
        }
        List<Step> steps = replayer.getConverter().toSteps(shrinkState.getBest());
        String length = Strings.formatCount(Math.max(0, steps.size() - 1), "step");
        String headline = failure instanceof CheckFailure.InvariantViolation violation
                ? "the spec violates its invariant " + violation.invariant() + " after " + length
                : "the spec fails to evaluate after " + length;
        String id = failure instanceof CheckFailure.InvariantViolation violation
                ? "invariant-" + violation.invariant().replaceAll("\\W+", "-")
                : "evaluation-error";
        String message = test.heading() + headline + "\n\n"
                + (failure instanceof CheckFailure.EvaluationError error ? error.explanation() + "\n\n" : "")
                + TraceFormatter.formatWithChanges(steps) + "\n\n"
                + limits.formatNote(shrinkState, transitions.size() - 1, steps.size() - 1)
                + " The checks of the build did not reach this state."
                + spec.saveFailure(id, Trace.of(steps), headline)
                + spec.formatRerunAdvice(test.testName());
        ReplayResult.Cause cause = failure instanceof CheckFailure.InvariantViolation violation
                ? new ReplayResult.Cause(ReplayResult.Cause.Kind.INVARIANT, violation.invariant(), "", test.testName())
                : new ReplayResult.Cause(ReplayResult.Cause.Kind.EVALUATION_ERROR, "", "", test.testName());
        spec.writeResult(
                test.resultId(),
                ReplayResult.ofExploration(spec.getInputsDigest(), message, id, exploration)
                        .withCause(cause));
        return TestExceptions.abbreviateIfDeferred(TestExceptions.createError(message, null));
    }

    private OptionalInt findFailingStep(List<Transition> candidate, CheckFailure failure) {
        for (int i = 0; i < candidate.size(); i++) {
            if (failure.equals(replayer.checkState(candidate.get(i).state(), new BitSet()))) {
                return OptionalInt.of(i);
            }
        }
        try {
            if (failure instanceof CheckFailure.EvaluationError) {
                new SuccessorGenerator(replayer)
                        .forEachSuccessor(
                                candidate.getLast().state(),
                                new DomainSampler(DomainSampler.DEFAULT_LIMIT),
                                STEP_BUDGET,
                                _ -> false);
            }
            return OptionalInt.empty();
        } catch (EvaluationException e) {
            return failure.equals(CheckFailure.EvaluationError.of(e, replayer.getModel()))
                    ? OptionalInt.of(candidate.size() - 1)
                    : OptionalInt.empty();
        }
    }
}
