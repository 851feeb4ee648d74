package dev.quintmbt.junit;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The base class of every generated {@code Check}, which adds one method for each variable.
 *
 * @param <S> the generated state type
 * @param <C> the generated subclass
 */
public abstract class SpecCheck<S, C extends SpecCheck<S, C>> {
    private final Observation<S> observation;

    protected SpecCheck(Observation<S> observation) {
        this.observation = observation;
    }

    /**
     * Compares a projection of the state.
     *
     * @param label the name of the projection in failure messages
     * @param part computes the expected value from the spec's state
     * @param actual the implementation's value
     */
    public final <T extends @Nullable Object> C that(String label, Function<S, T> part, T actual) {
        observation.comparePart(label, part, actual);
        return self();
    }

    /**
     * Returns the expected state. Calling this does not count as a comparison.
     *
     * @throws IllegalStateException if the code's choices leave several states possible
     */
    public final S expected() {
        return observation.getExpectedState();
    }

    /** Returns whether this is the last state that this adapter instance observes. */
    public final boolean isLast() {
        return observation.isLast();
    }

    /** For generated code: compares a whole variable. */
    protected final C compare(String variable, @Nullable Object actual) {
        observation.compareVariable(variable, actual);
        return self();
    }

    @SuppressWarnings("unchecked")
    private C self() {
        return (C) this;
    }
}
