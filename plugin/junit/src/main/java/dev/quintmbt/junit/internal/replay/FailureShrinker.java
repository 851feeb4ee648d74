package dev.quintmbt.junit.internal.replay;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.conformance.TraceMatcher;
import dev.quintmbt.core.shrink.QuintRunPrinter;
import dev.quintmbt.core.shrink.ShrinkState;
import dev.quintmbt.core.shrink.Shrinker;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.transition.FoldOrderDetector;
import dev.quintmbt.core.transition.SuccessorGenerator;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;

/** Minimizes a failing trace with {@link Shrinker}, replaying each candidate on a new adapter. */
final class FailureShrinker {
    private static final long FINAL_STATE_CHECK_BUDGET = 10_000_000;

    /** A failure that depends on the code's choices may not recur each time. */
    private static final int MAX_REPRODUCTION_TRIES = 100;

    private static final int TRIES_PER_CANDIDATE = 8;

    private final TraceExecutor.Factory executorFactory;
    private final Failure originalFailure;
    private final boolean isAdaptive;
    private final boolean dependsOnLastState;
    private final ShrinkLimits limits = new ShrinkLimits();
    private Failure latestFailure;
    private TraceExecutor<?, ?, ?> latestExecutor;

    sealed interface Outcome {}

    record Unshrunk(String reason) implements Outcome {}

    /** @param note the shrinking statistics and warnings for the failure message */
    record Shrunk(
            List<Step> steps, Failure failure, TraceExecutor<?, ?, ?> executor, String note, Optional<String> quintRun)
            implements Outcome {}

    /** @param executor the one that ended in {@code failure} */
    FailureShrinker(TraceExecutor.Factory executorFactory, TraceExecutor<?, ?, ?> executor, Failure failure) {
        this.executorFactory = executorFactory;
        this.originalFailure = failure;
        this.isAdaptive = executor.isAdaptive();
        this.dependsOnLastState = executor.dependsOnLastState();
        this.latestFailure = failure;
        this.latestExecutor = executor;
    }

    /** If the adapter calls {@code isLast} and the trace ends in a final state, candidates must do so too. */
    Outcome shrinkTrace(StoredSpec spec) {
        if (limits.explainDisabled().isPresent()) {
            return new Unshrunk(limits.explainDisabled().get());
        }
        int originalLength = latestExecutor.getExecutedSteps().size();
        if (findFailingStep(listLatestInputs(), MAX_REPRODUCTION_TRIES).isEmpty()) {
            return new Unshrunk(
                    "FLAKY: the same calls did not reproduce this failure on a fresh adapter, so the trace is not shrunk."
                            + " Look for timing, randomness, or state that outlives an adapter.");
        }
        TransitionReplayer replayer = spec.getReplayer();
        Optional<List<Transition>> transitions = matchLatestInputs(replayer);
        if (transitions.isEmpty()) {
            return new Unshrunk("Not shrunk, since "
                    + replayer.getModel().requireStateMachine().step().name() + " cannot make these calls.");
        }
        SuccessorGenerator generator = new SuccessorGenerator(replayer);
        Predicate<List<Transition>> endsInFinalState =
                candidate -> generator.isTerminal(candidate.getLast().state(), FINAL_STATE_CHECK_BUDGET);
        ShrinkState shrinkState = limits.createShrinkState(
                transitions.get(),
                candidate -> findFailingStep(replayer.getConverter().toSteps(candidate), TRIES_PER_CANDIDATE),
                dependsOnLastState && endsInFinalState.test(transitions.get()) ? endsInFinalState : _ -> true);
        new Shrinker(replayer, shrinkState).run();
        List<Transition> best = shrinkState.getBest();
        // The states were recomputed from the current spec, so replay once more to get the failure for these steps.
        if (!isAdaptive
                && findFailingStep(replayer.getConverter().toSteps(best), 1).orElse(-1) != best.size() - 1) {
            return new Unshrunk(
                    "FLAKY: a shorter trace reproduced this failure once but not again, so this one is shown unshrunk.");
        }
        List<Step> shortest = listLatestInputs();
        String note = limits.formatNote(shrinkState, originalLength - 1, shortest.size() - 1);
        String foldNote = new FoldOrderDetector(replayer.getModel())
                .inspectBehaviour(best)
                .explainFailure();
        return new Shrunk(
                shortest,
                latestFailure,
                latestExecutor,
                foldNote.isEmpty() ? note : foldNote.strip() + "\n\n" + note,
                (isAdaptive ? matchLatestInputs(replayer) : Optional.of(best))
                        .flatMap(path -> printRun(replayer, path)));
    }

    private Optional<String> printRun(TransitionReplayer replayer, List<Transition> path) {
        Map<String, Value> mismatchedVariables = new HashMap<>(
                replayer.getConverter().computeVisibleState(path.getLast().state()));
        mismatchedVariables.keySet().retainAll(latestFailure.getLabels());
        return new QuintRunPrinter(replayer)
                .printRun(latestFailure.computeId().replaceAll("\\W", "_") + "Test", path, mismatchedVariables);
    }

    private List<Step> listLatestInputs() {
        return listInputs(latestExecutor);
    }

    /** Returns the steps that {@code executor} made, without those that only observed the state again. */
    static List<Step> listInputs(TraceExecutor<?, ?, ?> executor) {
        return executor.getExecutedSteps().stream()
                .filter(step -> !step.calls().equals(TraceExecutor.NO_CALL))
                .toList();
    }

    private Optional<List<Transition>> matchLatestInputs(TransitionReplayer replayer) {
        try {
            return Optional.of(new TraceMatcher(replayer).matchTrace(listLatestInputs()));
        } catch (SpecException _) {
            return Optional.empty();
        }
    }

    /** @param maxTries applies only if the code makes choices */
    private OptionalInt findFailingStep(List<Step> steps, int maxTries) {
        for (int i = 0; i == 0 || (isAdaptive && i < maxTries && limits.hasTime()); i++) {
            TraceExecutor<?, ?, ?> executor = executorFactory.createExecutor(steps, TraceExecutor.Purpose.SHRINK);
            long start = System.nanoTime();
            Failure failure = executor.runAll();
            limits.addElapsedTime(System.nanoTime() - start);
            if (failure != null && failure.isSimilarTo(originalFailure)) {
                latestFailure = failure;
                latestExecutor = executor;
                return OptionalInt.of(failure.stepIndex());
            }
        }
        return OptionalInt.empty();
    }
}
