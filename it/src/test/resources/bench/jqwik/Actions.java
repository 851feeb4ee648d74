package acme;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Tuple;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.Transformer;

/** Creates actions over a mutable state. Only guarded actions access the state, since that restricts shrinking. */
final class Actions {
    private Actions() {}

    static <S> Action.Independent<S> create(String name, Consumer<S> effect) {
        return () -> Arbitraries.just(Transformer.mutate(name, effect));
    }

    static <S, A> Action.Independent<S> create(String name, Arbitrary<A> arguments, BiConsumer<S, A> effect) {
        return () -> mapToTransformers(name, arguments, effect);
    }

    static <S> Action.Independent<S> createGuarded(String name, Predicate<S> guard, Consumer<S> effect) {
        return Action.when(guard).describeAs(name).justMutate(effect);
    }

    /** Creates an action that chooses among the {@code arguments} that satisfy {@code guard} in the current state. */
    static <S, A> Action.Dependent<S> createGuarded(
            String name, List<A> arguments, BiPredicate<S, A> guard, BiConsumer<S, A> effect) {
        return new Action.Dependent<>() {
            @Override
            public boolean precondition(S state) {
                return arguments.stream().anyMatch(argument -> guard.test(state, argument));
            }

            @Override
            public Arbitrary<Transformer<S>> transformer(S state) {
                List<A> enabled = arguments.stream()
                        .filter(argument -> guard.test(state, argument))
                        .toList();
                return mapToTransformers(name, Arbitraries.of(enabled), effect);
            }
        };
    }

    static <A, B> List<Tuple.Tuple2<A, B>> listPairs(List<A> firsts, List<B> seconds) {
        return firsts.stream()
                .flatMap(first -> seconds.stream().map(second -> Tuple.of(first, second)))
                .toList();
    }

    private static <S, A> Arbitrary<Transformer<S>> mapToTransformers(
            String name, Arbitrary<A> arguments, BiConsumer<S, A> effect) {
        return arguments.map(
                argument -> Transformer.mutate(name + " " + argument, state -> effect.accept(state, argument)));
    }
}
