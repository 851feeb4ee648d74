package dev.quintmbt.core.fuzz;

import dev.quintmbt.core.conformance.ForbiddenCallGenerator;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.fuzz.GuidedSampler.SampledStep;
import dev.quintmbt.core.search.FingerprintSet;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Generates an endless, seeded sequence of traces by coverage-guided fuzzing of a model. A trace extends an initial
 * state or a prefix that reached a new feature, as a {@link StepSelector} chooses. Memory is bounded. Not thread-safe.
 */
public final class FuzzTraceGenerator {
    /** Beyond this many distinct states, further ones are not counted. */
    public static final int MAX_COUNTED_STATES = 1_000_000;

    public static final int MAX_LENGTH = 4096;
    private static final int MAX_PREFIX_COUNT = 1024;
    private static final int MAX_PREFIX_LENGTH = 32;
    private static final int PREFIX_PERCENTAGE = 65;
    private static final int TOURNAMENT_SIZE = 3;
    private static final int MIN_MEAN_LENGTH = 20;

    /** After this many steps without an effect, the configuration changes. After five such runs, the trace ends. */
    private static final int MAX_IDLE_STEPS = 8;

    private static final int MAX_STEPS_TO_FINAL_STATE = 200;

    private final TransitionReplayer replayer;
    private final StepSelector selector;

    private final StateBounds bounds;
    private final @Nullable ForbiddenCallGenerator forbiddenCalls;
    private final SplitMix64Random random;
    private final FeatureMap features = new FeatureMap();
    private final FingerprintSet checkedStates = new FingerprintSet(1024);
    private final List<List<SampledStep>> prefixes = new ArrayList<>();
    private long generatedStepCount;
    private @Nullable CheckFailure failure;

    /** @param failure a violation in the last state of {@code transitions}, or an error in a step from it */
    public record FuzzTrace(
            List<Transition> transitions, @Nullable CheckFailure failure) {}

    /** @param insertsRefusals whether traces get calls that the spec forbids */
    public FuzzTraceGenerator(
            TransitionReplayer replayer, long seed, boolean usesBigIntegers, boolean insertsRefusals) {
        this.replayer = replayer;

        this.bounds = new StateBounds(usesBigIntegers);
        this.forbiddenCalls = insertsRefusals ? new ForbiddenCallGenerator(replayer) : null;
        this.random = new SplitMix64Random(seed);
        this.selector = new StepSelector(new GuidedSampler(replayer), random);
    }

    public int getDistinctStateCount() {
        return checkedStates.size();
    }

    /**
     * Returns the next trace, which has no transitions if no initial state was sampled.
     *
     * @param seeksFinalState whether to go on past {@code maxLength} until no step is enabled, if that is near
     */
    public FuzzTrace generateTrace(int maxLength, boolean seeksFinalState) {
        List<SampledStep> steps = new ArrayList<>(
                prefixes.isEmpty() || random.nextBelow(100) >= PREFIX_PERCENTAGE ? List.of() : selectPrefix());
        features.startTrace();
        steps.forEach(features::addStep);
        failure = null;
        try {
            extendTrace(steps, Math.min(maxLength, steps.size() + sampleLength()), seeksFinalState);
        } catch (EvaluationException e) {
            failure = CheckFailure.EvaluationError.of(e, replayer.getModel());
        }
        generatedStepCount += steps.size();
        List<Transition> transitions = new ArrayList<>(steps.size());
        for (SampledStep step : steps) {
            transitions.add(step.transition());
            if (forbiddenCalls != null && failure == null && random.nextBelow(8) == 0) {
                forbiddenCalls
                        .sampleForbiddenCall(step.transition().state(), random)
                        .ifPresent(transitions::add);
            }
        }
        return new FuzzTrace(transitions, failure);
    }

    /** Prefers a prefix that ends in a rare path, by tournament selection. */
    private List<SampledStep> selectPrefix() {
        List<SampledStep> best = prefixes.get(random.nextBelow(prefixes.size()));
        for (int i = 1; i < TOURNAMENT_SIZE; i++) {
            List<SampledStep> other = prefixes.get(random.nextBelow(prefixes.size()));
            best = features.getPathCount(other.getLast()) < features.getPathCount(best.getLast()) ? other : best;
        }
        return best;
    }

    /** Each doubling of the length is about half as likely, so that short and long traces share the steps. */
    private int sampleLength() {
        int length = MIN_MEAN_LENGTH;
        while (length < MAX_LENGTH && length < generatedStepCount / 8 && random.nextBelow(100) < 45) {
            length *= 2;
        }
        return length / 2 + random.nextBelow(length);
    }

    private void extendTrace(List<SampledStep> steps, int length, boolean seeksFinalState) {
        selector.startTrace();
        if (steps.isEmpty()) {
            SampledStep initial = selector.selectStep(steps);
            if (initial == null || !appendStep(steps, initial, Integer.MAX_VALUE)) {
                return;
            }
        }
        long initialSize = bounds.measureState(steps.getFirst().transition().state());
        int phaseLength = 4 << random.nextBelow(8);
        int idleCount = 0;
        int prefixLength = 0;
        while (steps.size() <= length + (seeksFinalState ? MAX_STEPS_TO_FINAL_STATE : 0)) {
            if (random.nextBelow(phaseLength) == 0 || idleCount % MAX_IDLE_STEPS == MAX_IDLE_STEPS - 1) {
                selector.reconfigure();
            }
            SampledStep step = selector.selectStep(steps);
            idleCount = step == null || step.hasEffect() ? 0 : idleCount + 1;
            if (step == null || idleCount > 5 * MAX_IDLE_STEPS || !appendStep(steps, step, initialSize)) {
                break;
            }
            if (features.addStep(step) && steps.size() <= MAX_PREFIX_LENGTH) {
                prefixLength = steps.size();
            }
        }
        if (prefixLength > 0 && failure == null) {
            if (prefixes.size() == MAX_PREFIX_COUNT) {
                prefixes.remove(random.nextBelow(MAX_PREFIX_COUNT));
            }
            prefixes.add(List.copyOf(steps.subList(0, prefixLength)));
        }
    }

    /** Returns false if the trace must end: before {@code step} if that is out of bounds, or at a violation. */
    private boolean appendStep(List<SampledStep> steps, SampledStep step, long initialSize) {
        Value[] state = step.transition().state();
        long fingerprint = States.computeFingerprint(state);
        boolean isChecked = checkedStates.contains(fingerprint);
        if (!bounds.admitsArguments(step.transition()) || !(isChecked || bounds.admitsState(state, initialSize))) {
            return false;
        }
        steps.add(step);
        if (!isChecked) {
            failure = replayer.checkState(state, new BitSet());
            if (checkedStates.size() < MAX_COUNTED_STATES) {
                checkedStates.add(fingerprint);
            }
        }
        return failure == null;
    }
}
