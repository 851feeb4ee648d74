package dev.quintmbt.core.testgen;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A lazy greedy priority queue of corpus nodes, ordered by the coverage gain per step of their paths. */
final class GoalQueue {
    /** Discounts the gain of a node's ancestors, whose goals overlap. */
    private static final double PREFIX_GAIN_FACTOR = 0.5;

    /** The cost of starting a trace, in steps. */
    private static final int TRACE_OVERHEAD_STEPS = 2;

    private final CoverageMap coverage;
    private final Queue<Target> queue = new PriorityQueue<>();
    private int round;

    /** @param round when {@code gainPerStep} was computed. Gains only decrease, so a stale value is an upper bound */
    record Target(PathNode node, double gainPerStep, int round, int insertionOrder) implements Comparable<Target> {
        @Override
        public int compareTo(Target other) {
            return gainPerStep != other.gainPerStep
                    ? Double.compare(other.gainPerStep, gainPerStep)
                    : Integer.compare(insertionOrder, other.insertionOrder);
        }
    }

    GoalQueue(List<PathNode> corpus, CoverageMap coverage) {
        this.coverage = coverage;
        corpus.forEach(node -> queue.add(new Target(node, Double.MAX_VALUE, round, queue.size())));
    }

    /** Returns up to {@code count} targets by descending gain per step, and leaves them in the queue. */
    List<Target> peekBestTargets(int count) {
        round++;
        Map<PathNode, Double> pathGainCache = new HashMap<>();
        List<Target> best = new ArrayList<>();
        while (best.size() < count && !queue.isEmpty()) {
            Target target = queue.remove();
            if (target.round() == round) {
                best.add(target);
                continue;
            }
            PathNode node = target.node();
            double gain = coverage.computeGain(node);
            if (gain > 0) {
                double gainPerStep = (gain + PREFIX_GAIN_FACTOR * computePathGain(node.parent, pathGainCache))
                        / (node.depth + TRACE_OVERHEAD_STEPS);
                queue.add(new Target(node, gainPerStep, round, target.insertionOrder()));
            }
        }
        queue.addAll(best);
        return best;
    }

    private double computePathGain(@Nullable PathNode node, Map<PathNode, Double> cache) {
        if (node == null) {
            return 0;
        }
        Double sum = cache.get(node);
        if (sum == null) {
            sum = coverage.computeGain(node) + computePathGain(node.parent, cache);
            cache.put(node, sum);
        }
        return sum;
    }
}
