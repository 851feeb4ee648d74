package dev.quintmbt.core.shrink;

import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.value.Fingerprints;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * Tests shrink candidates, and stores the best failing trace. The limits on attempts and rebuilt steps are the same on
 * every machine. The time limit is a backstop for a slow system under test.
 */
public final class ShrinkState {
    /** Bounds the work on candidates that are discarded without an attempt. */
    private static final long REBUILT_STEPS_PER_ATTEMPT = 400;

    private final Oracle oracle;
    private final Predicate<List<Transition>> isAdmissible;
    private final int maxAttempts;
    private final BooleanSupplier hasTime;
    private final Set<Long> testedHashes = new HashSet<>();
    private List<Transition> best;
    private int attemptCount;
    private long rebuiltStepCount;

    /** Runs a candidate against the system under test. */
    @FunctionalInterface
    public interface Oracle {
        /** Returns the index at which {@code transitions} reproduce the original failure, or empty if they do not. */
        OptionalInt findFailingStep(List<Transition> transitions);
    }

    /** @param isAdmissible whether {@code oracle} can run a candidate */
    public ShrinkState(
            List<Transition> failing,
            Oracle oracle,
            Predicate<List<Transition>> isAdmissible,
            int maxAttempts,
            BooleanSupplier hasTime) {
        this.best = failing;
        this.oracle = oracle;
        this.isAdmissible = isAdmissible;
        this.maxAttempts = maxAttempts;
        this.hasTime = hasTime;
    }

    public List<Transition> getBest() {
        return best;
    }

    public int getAttemptCount() {
        return attemptCount;
    }

    void addRebuiltSteps(int count) {
        rebuiltStepCount += count;
    }

    public boolean hasReachedAttemptLimit() {
        return attemptCount >= maxAttempts || rebuiltStepCount >= REBUILT_STEPS_PER_ATTEMPT * maxAttempts;
    }

    public boolean isExhausted() {
        return hasReachedAttemptLimit() || !hasTime.getAsBoolean();
    }

    /** Returns whether {@code candidate} fails. If so, its prefix up to the failing step becomes the best trace. */
    boolean tryCandidate(List<Transition> candidate) {
        long hash = 0;
        for (Transition transition : candidate) {
            hash = Fingerprints.combine(
                    hash,
                    States.computeFingerprint(transition.state())
                            + transition.calls().hashCode());
        }
        if (isExhausted() || !testedHashes.add(hash) || !isAdmissible.test(candidate)) {
            return false;
        }
        attemptCount++;
        OptionalInt failingStep = oracle.findFailingStep(candidate);
        failingStep.ifPresent(index -> best = List.copyOf(candidate.subList(0, index + 1)));
        return failingStep.isPresent();
    }
}
