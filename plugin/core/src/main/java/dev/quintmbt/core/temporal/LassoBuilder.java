package dev.quintmbt.core.temporal;

import dev.quintmbt.core.temporal.FairComponentFinder.Component;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Builds a lasso from a shortest path to a fair component, and a greedy tour of the responses that it needs. */
final class LassoBuilder {
    private final ProductGraph product;
    private final Component component;
    private final List<Integer> nodes = new ArrayList<>();
    private final BitSet requests;
    private final BitSet responses = new BitSet();

    private LassoBuilder(ProductGraph product, Component component) {
        this.product = product;
        this.component = component;
        this.requests = (BitSet) component.commonRequests().clone();
    }

    static Lasso build(ProductGraph product, Component component) {
        return new LassoBuilder(product, component).buildLasso();
    }

    private Lasso buildLasso() {
        int entry = component.nodes()[0];
        for (int node = entry; node != ProductGraph.NO_NODE; node = product.getParent(node)) {
            nodes.add(node);
        }
        Collections.reverse(nodes);
        int loopIndex = nodes.size() - 1;
        while (true) {
            requests.andNot(responses);
            if (!requests.isEmpty()) {
                appendShortestPath(
                        edge -> product.getTransition(edge).responses().intersects(requests));
            } else if (nodes.size() - 1 == loopIndex || nodes.getLast() != entry) {
                appendShortestPath(edge -> product.getTarget(edge) == entry);
            } else {
                return new Lasso(nodes.stream().map(product::getGraphState).toList(), loopIndex);
            }
        }
    }

    /** Extends the lasso within the component, up to and including the nearest edge that {@code isGoal} accepts. */
    private void appendShortestPath(IntPredicate isGoal) {
        record Path(int node, int edge, @Nullable Path previous) {}
        BitSet visited = new BitSet();
        Deque<Path> queue = new ArrayDeque<>(List.of(new Path(nodes.getLast(), -1, null)));
        Path found = null;
        while (found == null) {
            Path path = queue.remove();
            int end = product.getFirstEdge(path.node() + 1);
            for (int edge = product.getFirstEdge(path.node()); edge < end && found == null; edge++) {
                int target = product.getTarget(edge);
                int index = Arrays.binarySearch(component.nodes(), target);
                if (index < 0 || product.getTransition(edge).requests().intersects(component.forbiddenRequests())) {
                    continue;
                }
                if (isGoal.test(edge)) {
                    found = new Path(target, edge, path);
                } else if (!visited.get(index)) {
                    visited.set(index);
                    queue.add(new Path(target, edge, path));
                }
            }
        }
        int start = nodes.size();
        for (Path path = found; path.previous() != null; path = path.previous()) {
            nodes.add(path.node());
            requests.or(product.getTransition(path.edge()).requests());
            responses.or(product.getTransition(path.edge()).responses());
        }
        Collections.reverse(nodes.subList(start, nodes.size()));
    }
}
