package dev.quintmbt.core.testgen;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Beam search for the next steps of a trace, maximising coverage gain. */
final class BeamSearch {
    private static final int MAX_DEPTH = 5;
    private static final int MAX_BEAM_WIDTH = 11;

    private static final int FIRST_LEVEL_SAMPLE_SIZE = 16;
    private static final int LATER_LEVEL_SAMPLE_SIZE = 8;
    private static final int MAX_SUFFIX_LENGTH = 5;

    private final SuccessorSampler sampler;
    private final CoverageMap coverage;
    private long costPerExpansion = 1;

    /** A trace extension and the total weight of the goals that it newly covers. */
    record Plan(List<PathNode> nodes, double gain) {
        private static final Plan EMPTY = new Plan(List.of(), 0);

        double getGainPerStep() {
            return nodes.isEmpty() ? 0 : gain / nodes.size();
        }

        PathNode getLastNode() {
            return nodes.getLast();
        }
    }

    BeamSearch(SuccessorSampler sampler, CoverageMap coverage) {
        this.sampler = sampler;
        this.coverage = coverage;
    }

    long getCost() {
        return sampler.getCost() + coverage.getCost();
    }

    /**
     * Returns the best extension of {@code traceEnd} found, which is empty if every sampled step stutters or none is
     * enabled.
     *
     * @param budgetPerStep the approximate cost allowed per planned step, which determines the beam width
     */
    Plan findPlan(PathNode traceEnd, long budgetPerStep, int maxSteps) {
        long initialCost = getCost();
        List<Plan> beam = expandPlan(Plan.EMPTY, traceEnd, FIRST_LEVEL_SAMPLE_SIZE);
        costPerExpansion = Math.max(1, getCost() - initialCost);
        int width = (int) Math.max(1, Math.min(MAX_BEAM_WIDTH, budgetPerStep / costPerExpansion));
        for (int depth = 1; depth < Math.min(MAX_DEPTH, maxSteps); depth++) {
            List<Plan> next = new ArrayList<>();
            selectBestPlans(beam, width)
                    .forEach(plan -> next.addAll(expandPlan(plan, plan.getLastNode(), LATER_LEVEL_SAMPLE_SIZE)));
            if (next.isEmpty()) {
                break;
            }
            beam = next;
        }
        Plan best = selectBestPlans(beam, 1).stream().findFirst().orElse(Plan.EMPTY);
        // The last step was chosen without lookahead, so it is left to the next search.
        return best.nodes().size() < MAX_DEPTH
                ? best
                : new Plan(best.nodes().subList(0, MAX_DEPTH - 1), best.getGainPerStep() * (MAX_DEPTH - 1));
    }

    boolean hasBudgetForSuffixes(long budgetPerStep) {
        return budgetPerStep > MAX_BEAM_WIDTH * costPerExpansion / 2;
    }

    /**
     * Replays suffixes of the paths to {@code targets} from {@code traceEnd}, and returns the result with the highest
     * gain per step, or {@code plan} if none is better.
     */
    Plan improveWithTargetSuffixes(Plan plan, PathNode traceEnd, List<GoalQueue.Target> targets) {
        Plan best = plan;
        for (GoalQueue.Target target : targets) {
            List<PathNode> path = target.node().getPathAfter(null);
            for (int from = Math.max(1, path.size() - MAX_SUFFIX_LENGTH); from < path.size() - 1; from++) {
                Plan suffixPlan = replaySuffix(traceEnd, path.subList(from, path.size()));
                best = suffixPlan.getGainPerStep() > best.getGainPerStep() ? suffixPlan : best;
            }
        }
        return best;
    }

    private Plan replaySuffix(PathNode traceEnd, List<PathNode> steps) {
        Plan plan = Plan.EMPTY;
        for (PathNode step : steps) {
            PathNode from = plan.nodes().isEmpty() ? traceEnd : plan.getLastNode();
            PathNode next = sampler.replayChoices(from, step.transition.choices());
            if (next == null || next.transition.isStuttering(from.transition.state())) {
                return Plan.EMPTY;
            }
            plan = appendNode(plan, next);
        }
        return plan;
    }

    private List<Plan> expandPlan(Plan plan, PathNode from, int sampleSize) {
        List<Plan> plans = new ArrayList<>();
        for (PathNode node : sampler.sampleChildren(from, sampleSize)) {
            if (!node.transition.isStuttering(from.transition.state())) {
                plans.add(appendNode(plan, node));
            }
        }
        return plans;
    }

    private Plan appendNode(Plan plan, PathNode node) {
        List<PathNode> nodes = new ArrayList<>(plan.nodes());
        nodes.add(node);
        // Break ties in favour of a step with an effect, which may enable new successors.
        return new Plan(nodes, plan.gain() + coverage.computeGain(node, plan.nodes()) + (node.hasEffect ? 0.01 : 0));
    }

    /**
     * Returns up to {@code count} plans with the highest gain. Plans whose last nodes have the same parent and
     * {@code pathEffectHash} are duplicates.
     */
    private static List<Plan> selectBestPlans(List<Plan> plans, int count) {
        plans.sort((first, second) -> Double.compare(second.gain(), first.gain()));
        List<Plan> selected = new ArrayList<>();
        for (int i = 0; i < plans.size() && selected.size() < count; i++) {
            PathNode last = plans.get(i).getLastNode();
            if (selected.stream()
                    .noneMatch(other -> other.getLastNode().pathEffectHash == last.pathEffectHash
                            && Objects.equals(other.getLastNode().parent, last.parent))) {
                selected.add(plans.get(i));
            }
        }
        return selected;
    }
}
