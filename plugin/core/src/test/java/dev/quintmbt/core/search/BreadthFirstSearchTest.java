package dev.quintmbt.core.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.StoredModels;
import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.TransitionReplayer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BreadthFirstSearchTest {
    @Test
    void findsShortestCounterexample() {
        TransitionReplayer replayer = StoredModels.createReplayer("jugs");
        SearchResult result = search(replayer.getModel(), Integer.MAX_VALUE, 2);

        assertThat(result.failure()).isEqualTo(new CheckFailure.InvariantViolation("neverFour"));
        assertThat(StoredModels.formatCalls(replayer.replayPath(result.failurePath())))
                .containsExactly(
                        "fillBig()",
                        "pourIntoSmall()",
                        "emptySmall()",
                        "pourIntoSmall()",
                        "fillBig()",
                        "pourIntoSmall()");
    }

    @Test
    void countsReachableStates() {
        SearchResult result = search(StoredModels.read("jugs").withoutProperties(), Integer.MAX_VALUE, 2);

        // One jug is always empty or full, which leaves the border of a 4 by 6 grid.
        assertThat(result.stateCount()).isEqualTo(4 * 6 - 2 * 4);
        assertThat(result.complete()).isTrue();
    }

    @Test
    void isIncompleteAtMaxDepth() {
        SearchResult result = search(StoredModels.read("jugs"), 5, 2);

        assertThat(result.failure()).isNull();
        assertThat(result.complete()).isFalse();
        assertThat(result.depth()).isEqualTo(5);
    }

    /** This module's tests run with the optimising compiler, and this model is large enough to reach it. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 8})
    void resultIsIndependentOfThreadCount(int threadCount) {
        SearchResult result = search(StoredModels.read("grid"), Integer.MAX_VALUE, threadCount);

        assertThat(result.complete()).isTrue();
        assertThat(result.stateCount()).isEqualTo(60 * 60 * 60);
        assertThat(result.transitionCount()).isEqualTo(1 + 3 * 59 * 60 * 60);
        assertThat(result.deadlockCount()).isOne();
        assertThat(result.deadlockPath()).hasSize(1 + 3 * 59);
    }

    private static SearchResult search(Model model, int maxDepth, int threadCount) {
        try (OrderedExecutor executor = new OrderedExecutor(threadCount)) {
            return new BreadthFirstSearch(model, SearchBudget.COMPLETE, maxDepth, executor).run();
        }
    }
}
