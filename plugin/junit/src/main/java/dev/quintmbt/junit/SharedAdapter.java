package dev.quintmbt.junit;

/**
 * The lifecycle methods of a generated {@code Adapter} that the instances of a module share.
 *
 * @param <S> the generated state type
 * @param <C> the generated check type
 * @param <K> the generated type of the constants
 */
public interface SharedAdapter<S, C, K> extends SpecAdapter<S, C> {
    /** Receives the constants of the instance that this adapter is run for. Called once, before any other method. */
    default void configure(K constants) {}
}
