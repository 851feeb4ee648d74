package dev.quintmbt.core.testgen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.StoredModels;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DirectedTraceGeneratorTest {
    private final TransitionReplayer replayer = StoredModels.createReplayer("account");

    @Test
    void coversEachActionAndBothBoundsOfBalance() {
        Set<String> callsWithBalance = new HashSet<>();
        for (List<Transition> path : generatePaths()) {
            for (Transition transition : path) {
                callsWithBalance.add(transition.calls().getFirst().action() + " "
                        + StoredModels.getInt(replayer.getModel(), transition.state(), "balance"));
            }
        }
        assertThat(callsWithBalance).contains("deposit 9", "withdraw 0").anyMatch(entry -> entry.startsWith("freeze"));
    }

    @Test
    void isDeterministic() {
        assertThat(generatePaths().stream().map(StoredModels::formatCalls).toList())
                .isNotEmpty()
                .isEqualTo(
                        generatePaths().stream().map(StoredModels::formatCalls).toList());
    }

    @Test
    void returnsViolationInsteadOfTraces() {
        DirectedTraceGenerator.Suite suite =
                new DirectedTraceGenerator(StoredModels.createReplayer("jugs")).generateSuite(SearchBudget.QUICK, 20);

        assertThat(suite.failure()).isEqualTo(new CheckFailure.InvariantViolation("neverFour"));
        assertThat(suite.traces()).isEmpty();
    }

    private List<List<Transition>> generatePaths() {
        return new DirectedTraceGenerator(replayer)
                .generateSuite(SearchBudget.QUICK, 20).traces().stream()
                        .map(DirectedTraceGenerator.DirectedTrace::transitions)
                        .toList();
    }
}
