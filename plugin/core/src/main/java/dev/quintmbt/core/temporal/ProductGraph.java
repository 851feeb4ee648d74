package dev.quintmbt.core.temporal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;

/** The reachable product of a state graph and a tableau. Nodes are numbered in breadth-first order. */
final class ProductGraph {
    static final int NO_NODE = -1;

    private final StateGraph graph;
    private final Tableau tableau;
    /** By automaton state and graph state: the node plus one. */
    private final List<int[]> nodeTables = new ArrayList<>();

    private final IntList graphStates = new IntList();
    private final IntList automatonStates = new IntList();
    private final IntList parents = new IntList();
    private final IntList edgeOffsets = new IntList();
    private final IntList targets = new IntList();
    private final IntList transitions = new IntList();
    private boolean isComplete = true;

    /** @param maxSize bounds the number of edges and table entries, beyond which nodes get no edges */
    ProductGraph(StateGraph graph, Formula formula, long maxSize) {
        this.graph = graph;
        this.tableau = new Tableau(formula, graph.valuations());
        for (int state = 0; state < graph.initialCount(); state++) {
            addNode(state, Tableau.INITIAL_STATE, NO_NODE);
        }
        for (int node = 0; node < getNodeCount(); node++) {
            edgeOffsets.add(targets.size());
            isComplete &= targets.size() + (long) nodeTables.size() * graph.getStateCount() <= maxSize;
            if (node % 4096 == 0 && Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            try {
                if (isComplete) {
                    addEdges(node);
                }
            } catch (Tableau.SizeLimitException _) {
                isComplete = false;
            }
        }
        edgeOffsets.add(targets.size());
        nodeTables.clear();
    }

    private void addEdges(int node) {
        int state = graphStates.get(node);
        int automatonState = automatonStates.get(node);
        for (int edge = graph.edgeOffsets()[state]; edge < graph.edgeOffsets()[state + 1]; edge++) {
            for (Tableau.Transition transition :
                    tableau.getTransitions(automatonState, graph.labels().get(edge))) {
                targets.add(addNode(graph.targets().get(edge), transition.target(), node));
                transitions.add(transition.index());
            }
        }
    }

    private int addNode(int state, int automatonState, int parent) {
        while (nodeTables.size() <= automatonState) {
            nodeTables.add(new int[graph.getStateCount()]);
        }
        int[] table = nodeTables.get(automatonState);
        if (table[state] == 0) {
            graphStates.add(state);
            automatonStates.add(automatonState);
            parents.add(parent);
            table[state] = getNodeCount();
        }
        return table[state] - 1;
    }

    boolean isComplete() {
        return isComplete;
    }

    int getNodeCount() {
        return graphStates.size();
    }

    int getGraphState(int node) {
        return graphStates.get(node);
    }

    int getParent(int node) {
        return parents.get(node);
    }

    /** The edges of {@code node} end where those of {@code node + 1} start. */
    int getFirstEdge(int node) {
        return edgeOffsets.get(node);
    }

    int getTarget(int edge) {
        return targets.get(edge);
    }

    Tableau.Transition getTransition(int edge) {
        return tableau.getTransition(transitions.get(edge));
    }
}
