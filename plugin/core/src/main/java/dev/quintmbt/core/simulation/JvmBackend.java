package dev.quintmbt.core.simulation;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs tests and samples on the JVM evaluator, in parallel. */
public final class JvmBackend implements Backend {
    private static final int SAMPLES_PER_TASK = 32;

    private final Model model;
    private final @Nullable TransitionReplayer replayer;
    private final OrderedExecutor executor;
    private final Consumer<String> debugPrinter;

    private record TaskResult(List<Sample> samples, BitSet observed) {}

    /**
     * @param replayer null if the model has no state machine
     * @param debugPrinter receives the {@code q::debug} output of a test
     */
    public JvmBackend(
            Model model,
            @Nullable TransitionReplayer replayer,
            OrderedExecutor executor,
            Consumer<String> debugPrinter) {
        this.model = model;
        this.replayer = replayer;
        this.executor = executor;
        this.debugPrinter = debugPrinter;
    }

    @Override
    public TestRunner.SeededRun runTest(Model.NamedTerm test, long seed, int maxSamples) {
        TestRunner.SeededRun seededRun = new TestRunner(model, test, replayer).sampleRuns(seed, maxSamples, executor);
        seededRun.run().debugLines().stream().limit(MAX_PRINTED_LINES).forEach(debugPrinter);
        return seededRun;
    }

    @Override
    public List<Sample> runSamples(Batch batch, BitSet observed) {
        List<Long> seeds = batch.seeds();

        List<Sample> samples = new ArrayList<>();
        executor.runInOrder(
                (seeds.size() + SAMPLES_PER_TASK - 1) / SAMPLES_PER_TASK,
                taskIndex -> {
                    TaskResult taskResult = new TaskResult(new ArrayList<>(), new BitSet());
                    int end = Math.min(seeds.size(), (taskIndex + 1) * SAMPLES_PER_TASK);
                    for (int i = taskIndex * SAMPLES_PER_TASK; i < end && hasNoFailure(taskResult.samples()); i++) {
                        taskResult
                                .samples()
                                .add(runSample(
                                        seeds.get(i),
                                        batch.maxSteps(),
                                        batch.keepsTransitions(),
                                        taskResult.observed()));
                    }
                    return taskResult;
                },
                taskResult -> {
                    samples.addAll(taskResult.samples());
                    observed.or(taskResult.observed());
                    return hasNoFailure(samples);
                });
        return samples;
    }

    private Sample runSample(long seed, int maxSteps, boolean keepsTransitions, BitSet observed) {
        Simulator.Result result = new Simulator(requireNonNull(replayer).getRelation())
                .simulateTrace(seed, maxSteps, keepsTransitions, observed);
        if (!keepsTransitions) {
            return result.failure() == null
                    ? new Sample(seed, result.stateCount(), null, null)
                    : runSample(seed, maxSteps, true, observed);
        }
        List<Transition> transitions = requireNonNull(replayer).replayPath(result.path());
        for (int i = 0; i < transitions.size(); i++) {
            Optional<EvaluationException> serializationError =
                    States.findSerializationError(model, transitions.get(i).state());
            if (serializationError.isPresent()) {
                return new Sample(
                        seed,
                        i,
                        transitions.subList(0, i),
                        CheckFailure.EvaluationError.of(serializationError.get(), model));
            }
        }
        return new Sample(seed, result.stateCount(), transitions, result.failure());
    }

    private static boolean hasNoFailure(List<Sample> samples) {
        return samples.isEmpty() || samples.getLast().failure() == null;
    }
}
