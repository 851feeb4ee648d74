package dev.quintmbt.core.eval;

import dev.quintmbt.core.source.Sites;
import dev.quintmbt.core.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Recorded choices to replay. Each site consumes its own in order, so the interleaving of sites is irrelevant. */
final class ChoiceSequence implements ChoiceSource {
    final @Nullable FoldOrders foldOrders;
    private final List<Choice> choices;
    private final boolean[] consumed;
    private int firstUnconsumedIndex;

    ChoiceSequence(List<Choice> choices, @Nullable FoldOrders foldOrders) {
        this.foldOrders = foldOrders;
        this.choices = choices;
        this.consumed = new boolean[choices.size()];
    }

    @Nullable
    Value consumeChoice(int site) {
        while (firstUnconsumedIndex < consumed.length && consumed[firstUnconsumedIndex]) {
            firstUnconsumedIndex++;
        }
        // Quint's evaluator reports source ids, which match the site in every module instance.
        int sourceId = Sites.toSourceId(site);
        for (int i = firstUnconsumedIndex; i < consumed.length; i++) {
            if (!consumed[i] && (choices.get(i).site() == site || choices.get(i).site() == sourceId)) {
                consumed[i] = true;
                return choices.get(i).value();
            }
        }
        return null;
    }
}
