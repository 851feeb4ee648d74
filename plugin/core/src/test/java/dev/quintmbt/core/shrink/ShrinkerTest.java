package dev.quintmbt.core.shrink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.StoredModels;
import dev.quintmbt.core.simulation.Simulator;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShrinkerTest {
    private final TransitionReplayer replayer = StoredModels.createReplayer("account");

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void shrinksToShortestFailingTrace(long seed) {
        List<Transition> failing = replayer.replayPath(new Simulator(replayer.getRelation())
                .simulateTrace(seed, 200, true, new BitSet())
                .path());
        assertThat(findFailingIndex(failing)).isPresent();
        ShrinkState state = new ShrinkState(failing, this::findFailingIndex, _ -> true, 1000, () -> true);

        new Shrinker(replayer, state).run();

        // No deposit exceeds 3, so a balance of 7 takes three of them.
        assertThat(state.getBest()).hasSize(1 + 3);
        assertThat(findFailingIndex(state.getBest())).hasValue(3);
    }

    private OptionalInt findFailingIndex(List<Transition> path) {
        return IntStream.range(0, path.size())
                .filter(index ->
                        StoredModels.getInt(replayer.getModel(), path.get(index).state(), "balance") >= 7)
                .findFirst();
    }
}
