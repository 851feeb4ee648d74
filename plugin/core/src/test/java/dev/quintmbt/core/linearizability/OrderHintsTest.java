package dev.quintmbt.core.linearizability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OrderHintsTest {
    private final List<Operation> history = new ArrayList<>();

    @Test
    void ranksOperationsInTheOrderThatResultsMentionThem() {
        addAppend(1);
        addAppend(2);
        addAppend(3);
        addAppend(4);
        addOperation(
                new Call(Call.Kind.ACTION, "read", Map.of()).withResult(new ListValue(IntValue.of(3), IntValue.of(2))));

        int[] ranks = OrderHints.computeRanks(history);

        // The read has no argument to mention, 1 must have been overwritten, and no result shows 4 yet.
        assertThat(IntStream.range(0, ranks.length).boxed().sorted(Comparator.comparingInt(index -> ranks[index])))
                .containsExactly(0, 4, 2, 1, 3);
    }

    private void addAppend(int item) {
        addOperation(new Call(Call.Kind.ACTION, "append", Map.of("key", IntValue.of(0), "item", IntValue.of(item))));
    }

    private void addOperation(Call call) {
        history.add(new Operation("p", call, Operation.Outcome.RETURNED, 2L * history.size(), 2L * history.size() + 1));
    }
}
