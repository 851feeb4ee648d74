package dev.quintmbt.core.testgen;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/**
 * Greedy set cover: repeatedly selects the corpus path with the highest gain per step and extends it by beam search.
 */
final class GreedySuiteSelector {
    /** Selection stops when the gain per step falls below this value. */
    private static final double MIN_GAIN_PER_STEP = 20;

    /** A trace ends after this many consecutive plans that gain no more than starting a new trace would. */
    private static final int MAX_LOW_GAIN_ITERATIONS = 2;

    private static final double RESTART_GAIN_FACTOR = 0.8;
    private static final int SUFFIX_TARGET_COUNT = 12;

    private final List<PathNode> corpus;
    private final List<PathNode> firstNodesPerOutcome;
    private final FeatureExtractor featureExtractor;
    private final Consumer<PathNode> propertyChecker;
    private final Limits limits;
    private final CoverageMap coverage;

    private final BeamSearch beamSearch;
    private final List<SelectedTrace> selectedTraces = new ArrayList<>();
    private final long costLimit;
    private GoalQueue targets;
    private int usedSteps;

    /** The highest gain per step among the last trace's plans, which can cover goals that the corpus does not. */
    private double bestPlanGainPerStep;

    /**
     * The size and cost limits of a suite.
     *
     * @param maxSteps the total step count, including initial steps; exceeded only to cover remaining outcomes
     * @param maxExtensionLength the maximum number of steps appended to a corpus path
     * @param runToTermination whether each trace continues until it reaches a final state
     */
    record Limits(int maxSteps, int maxExtensionLength, boolean runToTermination, long budget) {}

    /** @param goals descriptions of the outcomes that this trace covers first, starting with the primary goal */
    record SelectedTrace(PathNode start, PathNode end, List<String> goals) {}

    GreedySuiteSelector(
            List<PathNode> corpus,
            SuccessorSampler sampler,
            FeatureExtractor featureExtractor,
            Consumer<PathNode> propertyChecker,
            Limits limits) {
        this.corpus = corpus;
        this.featureExtractor = featureExtractor;
        this.propertyChecker = propertyChecker;
        this.limits = limits;
        this.firstNodesPerOutcome = findFirstNodesPerOutcome();
        this.coverage = new CoverageMap(CoverageMap.findRedundantFeatures(corpus, featureExtractor.getFeatureCount()));
        this.targets = new GoalQueue(corpus, coverage);
        this.beamSearch = new BeamSearch(sampler, coverage);
        this.costLimit = beamSearch.getCost() + limits.budget();
    }

    List<SelectedTrace> selectTraces() {
        addTracesGreedily();
        if (usedSteps < limits.maxSteps() - limits.maxExtensionLength()) {
            coverage.refineStepPairs();
            targets = new GoalQueue(corpus, coverage);
            addTracesGreedily();
        }
        for (PathNode node : findNodesForUncoveredOutcomes()) {
            if (usedSteps < 2 * limits.maxSteps()) {
                // Append one step, since state corruption may be observable only in the next call.
                addTrace(node, 1);
            }
        }
        return selectedTraces;
    }

    private void addTracesGreedily() {
        for (double gainPerStep = MIN_GAIN_PER_STEP;
                gainPerStep >= MIN_GAIN_PER_STEP && beamSearch.getCost() < costLimit; ) {
            int remainingSteps = limits.maxSteps() - usedSteps - countReservedSteps();
            List<GoalQueue.Target> best = targets.peekBestTargets(1);
            if (best.isEmpty() || best.get(0).node().depth >= remainingSteps) {
                return;
            }
            PathNode start = best.get(0).node();
            addTrace(start, Math.min(limits.maxExtensionLength(), remainingSteps - start.depth - 1));
            gainPerStep = Math.max(best.get(0).gainPerStep(), bestPlanGainPerStep);
        }
    }

    private void addTrace(PathNode start, int length) {
        List<String> goals = new ArrayList<>();
        List<PathNode> path = start.getPathAfter(null);
        Collections.reverse(path);
        path.forEach(node -> markCovered(node, goals));
        PathNode end = extendTrace(
                start, start.depth + (limits.runToTermination() ? limits.maxExtensionLength() : length), goals);
        selectedTraces.add(new SelectedTrace(start, end, goals));
        usedSteps += end.depth + 1;
    }

    private PathNode extendTrace(PathNode start, int maxDepth, List<String> goals) {
        List<GoalQueue.Target> best = targets.peekBestTargets(1);
        double restartThreshold = Math.max(
                MIN_GAIN_PER_STEP,
                best.isEmpty() ? 0 : RESTART_GAIN_FACTOR * best.get(0).gainPerStep());
        PathNode end = start;
        bestPlanGainPerStep = 0;
        for (int lowGainIterations = 0;
                end.depth < maxDepth
                        && (limits.runToTermination() || lowGainIterations < MAX_LOW_GAIN_ITERATIONS)
                        && beamSearch.getCost() < costLimit + limits.budget() / 4; ) {
            long budgetPerStep =
                    (costLimit - beamSearch.getCost()) / Math.max(1, limits.maxSteps() - usedSteps - end.depth);
            BeamSearch.Plan plan = beamSearch.findPlan(end, budgetPerStep, maxDepth - end.depth);
            if (plan.nodes().isEmpty()) {
                break;
            }
            if (plan.getGainPerStep() < 2 * restartThreshold && beamSearch.hasBudgetForSuffixes(budgetPerStep)) {
                plan = beamSearch.improveWithTargetSuffixes(plan, end, targets.peekBestTargets(SUFFIX_TARGET_COUNT));
            }
            bestPlanGainPerStep = Math.max(bestPlanGainPerStep, plan.getGainPerStep());
            lowGainIterations = plan.getGainPerStep() > restartThreshold ? 0 : lowGainIterations + 1;
            for (PathNode node : plan.nodes().subList(0, Math.min(plan.nodes().size(), maxDepth - end.depth))) {
                propertyChecker.accept(node);
                markCovered(node, goals);
                end = node;
            }
        }
        return end;
    }

    /** Returns the first corpus node with each outcome, deepest first, since longer paths cover other outcomes too. */
    private List<PathNode> findFirstNodesPerOutcome() {
        long[] covered = BitSets.EMPTY;
        List<PathNode> firstNodes = new ArrayList<>();
        for (PathNode node : corpus) {
            if (hasNewOutcome(node, covered)) {
                firstNodes.add(node);
                covered = BitSets.addAll(covered, node.getContext(ContextKind.OWN));
            }
        }
        firstNodes.sort((first, second) -> second.depth - first.depth);
        return firstNodes;
    }

    /** Returns nodes whose paths together cover all uncovered outcomes. */
    private List<PathNode> findNodesForUncoveredOutcomes() {
        long[] covered = coverage.getCoveredFeatures().clone();
        List<PathNode> nodes = new ArrayList<>();
        for (PathNode node : firstNodesPerOutcome) {
            if (hasNewOutcome(node, covered)) {
                nodes.add(node);
                for (PathNode step : node.getPathAfter(null)) {
                    covered = BitSets.addAll(covered, step.getContext(ContextKind.OWN));
                }
            }
        }
        return nodes;
    }

    private boolean hasNewOutcome(PathNode node, long[] covered) {
        for (int feature : node.featureIds) {
            if (!BitSets.contains(covered, feature)
                    && BitSets.contains(featureExtractor.getDescribedFeatures(), feature)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Returns the steps to reserve for uncovered outcomes: at most half of {@code maxSteps}, since long traces cover
     * most outcomes incidentally.
     */
    private int countReservedSteps() {
        return Math.min(
                limits.maxSteps() / 2,
                findNodesForUncoveredOutcomes().stream()
                        .mapToInt(node -> node.depth + 2)
                        .sum());
    }

    private void markCovered(PathNode node, List<String> goals) {
        // Common features have lower ids, so iterate in reverse to list the rare ones first.
        for (int i = node.featureIds.length - 1; i >= 0; i--) {
            int feature = node.featureIds[i];
            String description = BitSets.contains(coverage.getCoveredFeatures(), feature)
                    ? null
                    : featureExtractor.getDescription(feature);
            if (description != null) {
                goals.add("Step " + node.depth + ": " + description + ".");
            }
        }
        coverage.add(node);
    }
}
