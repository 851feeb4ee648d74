package dev.quintmbt.junit.internal.replay;

import dev.quintmbt.core.Shell;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.shrink.ShrinkState;
import dev.quintmbt.core.transition.Transition;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The limits on shrinking one failure. Only the time that is spent replaying candidates counts. */
public final class ShrinkLimits {
    private static final String ATTEMPTS_PROPERTY = "quint.shrinkAttempts";
    private static final String SECONDS_PROPERTY = "quint.shrinkSeconds";

    private final int maxAttempts = TestJvm.isStartedByPit() ? 0 : Integer.getInteger(ATTEMPTS_PROPERTY, 5000);
    private final int timeoutSeconds = Integer.getInteger(SECONDS_PROPERTY, 30);
    private long elapsedNanos;

    public Optional<String> explainDisabled() {
        return maxAttempts > 0
                ? Optional.empty()
                : Optional.of("Not shrunk, since "
                        + (TestJvm.isStartedByPit() ? "PIT runs the test" : ATTEMPTS_PROPERTY + " is " + maxAttempts)
                        + ".");
    }

    public void addElapsedTime(long nanos) {
        elapsedNanos += nanos;
    }

    public boolean hasTime() {
        return elapsedNanos < TimeUnit.SECONDS.toNanos(timeoutSeconds);
    }

    ShrinkState createShrinkState(
            List<Transition> failing, ShrinkState.Oracle oracle, Predicate<List<Transition>> isAdmissible) {
        return new ShrinkState(failing, oracle, isAdmissible, maxAttempts, this::hasTime);
    }

    String formatNote(ShrinkState state, int originalLength, int shrunkLength) {
        return (shrunkLength < originalLength
                        ? "Shrunk from " + Strings.formatCount(originalLength, "step")
                        : "No shorter trace was found")
                + (state.getAttemptCount() == 0
                        ? ""
                        : ", in " + Strings.formatCount(state.getAttemptCount(), "attempt"))
                + "."
                + (state.hasReachedAttemptLimit()
                        ? " The search stopped at its limit, which "
                                + Shell.formatProperty(ATTEMPTS_PROPERTY, 10L * maxAttempts) + " lifts."
                        : formatTimeoutNote());
    }

    public String formatTimeoutNote() {
        return hasTime()
                ? ""
                : " The clock ended the search after " + timeoutSeconds
                        + " s of replays, so another machine may get further. "
                        + Shell.formatProperty(SECONDS_PROPERTY, Math.max(10, 10L * timeoutSeconds))
                        + " lifts that limit.";
    }
}
