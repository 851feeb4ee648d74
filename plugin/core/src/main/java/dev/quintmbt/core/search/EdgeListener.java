package dev.quintmbt.core.search;

import dev.quintmbt.core.transition.Successor;
import dev.quintmbt.core.value.Value;
import org.jspecify.annotations.Nullable;

/** Receives each transition of a search once, in breadth-first order. */
@FunctionalInterface
public interface EdgeListener {
    /**
     * @param sourceIndex states are numbered in the order in which they are found; negative for an initial transition
     * @param source null for an initial transition
     * @return true to stop the search
     */
    boolean onTransition(int sourceIndex, Value @Nullable [] source, Successor successor);
}
