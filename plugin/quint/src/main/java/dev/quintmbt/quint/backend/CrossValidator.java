package dev.quintmbt.quint.backend;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.eval.EvaluationLog;
import dev.quintmbt.core.eval.FoldOrders;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.simulation.Backend.Sample;
import dev.quintmbt.core.simulation.Seeds;
import dev.quintmbt.core.simulation.TestRunner;
import dev.quintmbt.core.trace.TraceFormatter;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.ValueDiff;
import dev.quintmbt.quint.bridge.QuintSession;
import dev.quintmbt.quint.link.LinkedSpec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Differential check of Quint's evaluator: replays the nondeterministic choices of each of its traces on the engine,
 * and throws an {@link EvaluatorMismatchException} if a state or the result differs.
 */
final class CrossValidator {
    private final Model model;

    private final LinkedSpec linkedSpec;

    CrossValidator(LinkedSpec linkedSpec) {
        this.linkedSpec = linkedSpec;
        this.model = linkedSpec.model();
    }

    /** @param replayer null if the model has no transition system */
    TestRunner.Run validateTest(
            @Nullable TransitionReplayer replayer,
            Model.NamedTerm test,
            JsonNode outcome,
            @Nullable FoldOrders foldOrders) {
        QuintTrace quintTrace = new QuintTrace(linkedSpec, outcome.path("walk"));
        if (foldOrders != null) {
            quintTrace.addFolds(foldOrders, 0, Integer.MAX_VALUE);
        }
        TestRunner.Run run = new TestRunner(model, test, replayer).replayRun(quintTrace.getAllChoices(), foldOrders);
        String location = "on the test " + test.name();
        boolean passed = outcome.path("end").asString("").equals("ok");
        if (passed != (run.failure() == null)) {
            throw new EvaluatorMismatchException(
                    location,
                    "Quint: " + (passed ? "passes" : describeError(outcome, "the test is false")) + "\nengine: "
                            + Objects.requireNonNullElse(run.failure(), "passes"));
        }
        List<Integer> stateIndices = quintTrace.listNonEmptyStateIndices();
        List<Transition> transitions = run.getExecutedTransitions();
        if (passed && stateIndices.size() != transitions.size()) {
            throw new EvaluatorMismatchException(
                    location,
                    "Quint: " + Strings.formatCount(stateIndices.size(), "state") + "\nengine: "
                            + Strings.formatCount(transitions.size(), "state"));
        }
        for (int i = 0; passed && i < stateIndices.size(); i++) {
            int step = i;
            requireEqualStates(
                    () -> location + ", at step " + step, quintTrace, stateIndices.get(i), transitions.get(i));
        }
        return run;
    }

    Sample validateSample(
            TransitionReplayer replayer,
            long seed,
            JsonNode outcome,
            @Nullable FoldOrders foldOrders,
            BitSet observed) {
        QuintTrace quintTrace = new QuintTrace(linkedSpec, outcome.path("walk"));
        String status = outcome.path("end").asString("");
        boolean failsInStep = status.equals("error") && !outcome.hasNonNull("property");
        List<Transition> transitions = new ArrayList<>();
        CheckFailure failure = null;

        for (int i = 0; i < quintTrace.getLength() + (failsInStep ? 1 : 0) && failure == null; i++) {
            Supplier<String> location = describeLocation(replayer, seed, transitions.size(), transitions);
            if (foldOrders != null) {
                quintTrace.addFolds(foldOrders, i, i + 1);
            }
            Transition transition;
            try {
                transition = replayer.replayStep(
                        i == 0 ? null : transitions.get(i - 1).state(),
                        quintTrace.getChoices(i),
                        foldOrders,
                        new EvaluationLog());
            } catch (EvaluationException e) {
                if (i < quintTrace.getLength()) {
                    throw new EvaluatorMismatchException(
                            location.get(), "Quint: takes the step\nengine: " + e.formatMessage(model.sourceMap()));
                }
                return new Sample(seed, i, transitions, CheckFailure.EvaluationError.of(e, model));
            }
            if (transition == null || i == quintTrace.getLength()) {
                throw new EvaluatorMismatchException(
                        location.get(),
                        "Quint: " + (i == quintTrace.getLength() ? describeError(outcome, "") : "takes the step")
                                + "\nengine: " + (transition == null ? "the step is not enabled" : "takes the step"));
            }
            Optional<EvaluationException> storageError = States.findSerializationError(model, transition.state());
            if (storageError.isPresent()) {
                return new Sample(seed, i, transitions, CheckFailure.EvaluationError.of(storageError.get(), model));
            }
            requireEqualStates(location, quintTrace, i, transition);
            transitions.add(transition);
            failure = replayer.checkState(transition.state(), observed, foldOrders);
        }
        if (failure == null && !status.equals("ok")) {
            throw new EvaluatorMismatchException(
                    describeLocation(replayer, seed, Math.max(0, transitions.size() - 1), transitions)
                            .get(),
                    "Quint: " + describeError(outcome, outcome.path("property").asString("") + " is violated")
                            + "\nengine: every invariant holds");
        }
        return new Sample(seed, transitions.size(), transitions, failure);
    }

    /** Returns a lazy description of {@code step}, since it formats all preceding {@code transitions}. */
    private static Supplier<String> describeLocation(
            TransitionReplayer replayer, long seed, int step, List<Transition> transitions) {
        return () -> "at step " + step + " of the sample with seed " + Seeds.toHex(seed)
                + (step == 0
                        ? ""
                        : ", after\n"
                                + TraceFormatter.formatCalls(
                                        replayer.getConverter().toSteps(transitions.subList(0, step)))
                                + "\nThere");
    }

    private void requireEqualStates(
            Supplier<String> location, QuintTrace quintTrace, int index, Transition transition) {
        List<ValueDiff> differences = quintTrace.diffState(index, transition.state());
        if (!differences.isEmpty()) {
            throw new EvaluatorMismatchException(
                    location.get(), TraceFormatter.formatDifferences(differences, "Quint", "engine", 10));
        }
    }

    private String describeError(JsonNode outcome, String defaultMessage) {
        return outcome.hasNonNull("problem")
                ? QuintSession.formatError(model.sourceMap().sources(), outcome.path("problem"))
                : defaultMessage;
    }
}
