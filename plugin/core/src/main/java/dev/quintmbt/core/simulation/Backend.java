package dev.quintmbt.core.simulation;

import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.Transition;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Evaluates one model's tests and random samples. */
public interface Backend {
    /** The maximum number of {@code q::debug} lines that are printed. */
    int MAX_PRINTED_LINES = 200;

    /**
     * One randomly simulated trace.
     *
     * @param stateCount 0 if init was not enabled
     * @param transitions null if they were not requested, or are known to duplicate an earlier sample's
     */
    record Sample(
            long seed,
            int stateCount,
            @Nullable List<Transition> transitions,
            @Nullable CheckFailure failure) {}

    /**
     * @param keepsTransitions whether to return the transitions of the samples that have no failure
     * @param isFirstBatch whether to discard the record of earlier samples
     */
    record Batch(List<Long> seeds, int maxSteps, boolean keepsTransitions, boolean isFirstBatch) {}

    /** Runs {@code test} up to {@code maxSamples} times. Returns the first failing run, or else a longest one. */
    TestRunner.SeededRun runTest(Model.NamedTerm test, long seed, int maxSamples);

    /**
     * Returns one sample for each seed, up to the first with a failure, which always includes its transitions.
     *
     * @param observed receives the indexes of the observations that hold in some state
     */
    List<Sample> runSamples(Batch batch, BitSet observed);

    /** Frees the backend's memory for later phases. No request may follow. */
    default void releaseResources() {}

    /** Returns the ids of the folds whose result in this backend differs from that in the engine's order. */
    default Set<Integer> getOrderDependentFolds() {
        return Set.of();
    }
}
