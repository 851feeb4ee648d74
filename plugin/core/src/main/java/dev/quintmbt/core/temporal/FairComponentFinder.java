package dev.quintmbt.core.temporal;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Decides the emptiness of a Streett automaton. A strongly connected component is fair if each request on its edges has
 * a response there. Otherwise the edges with the unanswered requests are removed, and the rest is decomposed again.
 */
final class FairComponentFinder {
    /** The order of a node that is outside the subgraph being decomposed, or whose component is complete. */
    private static final int CLOSED = Integer.MAX_VALUE;

    private final ProductGraph product;
    private final int[] order;
    private final int[] lowLinks;
    private final int[] nextEdges;
    private final int[] callStack;
    private final int[] componentStack;
    private final Deque<Component> pending = new ArrayDeque<>();
    private final BitSet requests = new BitSet();
    private final BitSet responses = new BitSet();
    private final BitSet commonRequests = new BitSet();
    private @Nullable Component nearest;

    /**
     * @param nodes in ascending order, so the first is nearest to an initial state
     * @param forbiddenRequests an edge with one of these is not part of the component
     * @param commonRequests the requests that all of its edges have
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Component(int[] nodes, BitSet forbiddenRequests, BitSet commonRequests) {}

    private FairComponentFinder(ProductGraph product) {
        this.product = product;
        int nodeCount = product.getNodeCount();
        this.order = new int[nodeCount];
        this.lowLinks = new int[nodeCount];
        this.nextEdges = new int[nodeCount];
        this.callStack = new int[nodeCount];
        this.componentStack = new int[nodeCount];
    }

    /** Returns the fair component that is nearest to an initial state; null if there is none. */
    static @Nullable Component findNearest(ProductGraph product) {
        FairComponentFinder finder = new FairComponentFinder(product);
        int[] allNodes = new int[product.getNodeCount()];
        Arrays.setAll(allNodes, node -> node);
        finder.pending.add(new Component(allNodes, new BitSet(), new BitSet()));
        while (!finder.pending.isEmpty()) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            Component subgraph = finder.pending.remove();
            for (int node : subgraph.nodes()) {
                finder.order[node] = 0;
            }
            for (int node : subgraph.nodes()) {
                if (finder.order[node] == 0) {
                    finder.decompose(node, subgraph.forbiddenRequests());
                }
            }
        }
        return finder.nearest;
    }

    /** Tarjan's algorithm from {@code root}, without recursion. */
    private void decompose(int root, BitSet forbiddenRequests) {
        boolean hasForbidden = !forbiddenRequests.isEmpty();
        int visitCount = 0;
        int callDepth = 0;
        int stackSize = 0;
        callStack[callDepth++] = root;
        while (callDepth > 0) {
            int node = callStack[callDepth - 1];
            if (order[node] == 0) {
                order[node] = ++visitCount;
                lowLinks[node] = visitCount;
                nextEdges[node] = product.getFirstEdge(node);
                componentStack[stackSize++] = node;
            }
            int end = product.getFirstEdge(node + 1);
            int unvisited = ProductGraph.NO_NODE;
            while (nextEdges[node] < end && unvisited == ProductGraph.NO_NODE) {
                int edge = nextEdges[node]++;
                int target = product.getTarget(edge);
                if (hasForbidden && product.getTransition(edge).requests().intersects(forbiddenRequests)) {
                    continue;
                }
                if (order[target] == 0) {
                    unvisited = target;
                } else {
                    lowLinks[node] = Math.min(lowLinks[node], order[target]);
                }
            }
            if (unvisited != ProductGraph.NO_NODE) {
                callStack[callDepth++] = unvisited;
            } else if (lowLinks[node] < order[node]) {
                int caller = callStack[--callDepth - 1];
                lowLinks[caller] = Math.min(lowLinks[caller], lowLinks[node]);
            } else {
                callDepth--;
                int start = stackSize - 1;
                while (componentStack[start] != node) {
                    start--;
                }
                classifyComponent(start, stackSize, forbiddenRequests);
                while (stackSize > start) {
                    order[componentStack[--stackSize]] = CLOSED;
                }
            }
        }
    }

    /** Classifies the component in a range of the stack. An edge from it leads into it, or to a closed node. */
    private void classifyComponent(int start, int end, BitSet forbiddenRequests) {
        boolean hasEdge = false;
        int firstNode = Integer.MAX_VALUE;
        requests.clear();
        responses.clear();
        commonRequests.clear();
        for (int i = start; i < end; i++) {
            int node = componentStack[i];
            firstNode = Math.min(firstNode, node);
            for (int edge = product.getFirstEdge(node); edge < nextEdges[node]; edge++) {
                Tableau.Transition transition =
                        order[product.getTarget(edge)] == CLOSED ? null : product.getTransition(edge);
                if (transition != null && !transition.requests().intersects(forbiddenRequests)) {
                    requests.or(transition.requests());
                    responses.or(transition.responses());
                    if (hasEdge) {
                        commonRequests.and(transition.requests());
                    } else {
                        commonRequests.or(transition.requests());
                    }
                    hasEdge = true;
                }
            }
        }
        requests.andNot(responses);
        if (!hasEdge || requests.intersects(commonRequests) || (nearest != null && nearest.nodes()[0] < firstNode)) {
            return;
        }
        int[] nodes = Arrays.copyOfRange(componentStack, start, end);
        Arrays.sort(nodes);
        BitSet forbidden = (BitSet) requests.clone();
        forbidden.or(forbiddenRequests);
        Component component = new Component(nodes, forbidden, (BitSet) commonRequests.clone());
        if (requests.isEmpty()) {
            nearest = component;
        } else {
            pending.add(component);
        }
    }
}
