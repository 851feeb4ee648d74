package dev.quintmbt.core.eval;

import dev.quintmbt.core.value.Value;

/** A compiled expression. Nodes hold no per-evaluation state, so threads may share them. */
@FunctionalInterface
public interface Node {
    Value eval(Frame frame);
}
