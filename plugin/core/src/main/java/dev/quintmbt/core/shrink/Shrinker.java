package dev.quintmbt.core.shrink;

import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.testgen.ProbeEvaluator;
import dev.quintmbt.core.testgen.ProbeResult;
import dev.quintmbt.core.transition.SuccessorGenerator;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.Fingerprints;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shrinks a failing trace. Removes steps by delta debugging, resamples the remaining steps by beam search, searches
 * breadth-first from the initial states, and then minimises the arguments.
 */
public final class Shrinker {
    private static final long BUDGET = 20_000_000;
    private static final int CANDIDATES_PER_DEPTH = 150;
    private static final int MAX_SIMPLER_CANDIDATES = 6;

    private final TransitionReplayer replayer;
    private final ProbeEvaluator probeEvaluator;
    private final TraceRebuilder rebuilder;
    private final StepRemovalPass removalPass;
    private final ShrinkState shrinkState;
    private final SuccessorCache successorCache;
    private final SplitMix64Random random = new SplitMix64Random(0);
    private final long costLimit;

    public Shrinker(TransitionReplayer replayer, ShrinkState shrinkState) {
        this.replayer = replayer;
        this.probeEvaluator = new ProbeEvaluator(replayer);
        this.rebuilder = new TraceRebuilder(replayer, probeEvaluator, shrinkState);
        this.removalPass = new StepRemovalPass(replayer, rebuilder, shrinkState);
        this.shrinkState = shrinkState;
        this.successorCache =
                new SuccessorCache(new SuccessorGenerator(replayer), probeEvaluator, shrinkState.getBest());
        this.costLimit = successorCache.getCost() + BUDGET;
    }

    public void run() {
        try {
            int previousLength;
            do {
                do {
                    removalPass.run();
                } while (shortenOnce());
                minimizeArguments();
                // With smaller arguments, a step may no longer be needed.
                previousLength = shrinkState.getBest().size();
                removalPass.run();
            } while (shrinkState.getBest().size() < previousLength);
        } catch (EvaluationException _) {
            // The spec fails to evaluate in a state that its checks did not reach. Keep the best trace so far.
        }
    }

    /** Tries cheap passes first, since costly ones exhaust the budget on a long trace. Tuned on the bug benchmark. */
    private boolean shortenOnce() {
        return removeStepsAndResample(1, 4)
                || searchFromInitialStates()
                || removeStepsAndResample(1, 24)
                || removalPass.removeStepAndReorder()
                || removalPass.replaceRangeWithStep(successorCache, this::shouldStop)
                || removeStepsAndResample(2, 24)
                || removeStepsAndResample(1, 200);
    }

    private boolean shouldStop() {
        return shrinkState.isExhausted() || successorCache.getCost() > costLimit;
    }

    /**
     * Removes {@code removalCount} steps (1 or 2) and resamples the arguments of the others, keeping their actions.
     * This repairs ids and amounts that depended on the removed steps.
     */
    private boolean removeStepsAndResample(int removalCount, int beamWidth) {
        List<ProbeResult> best = probeTransitions(shrinkState.getBest());
        int last = best.size() - 1;
        for (int first = 1; first < last; first++) {
            for (int second = first + removalCount - 1;
                    second < (removalCount == 1 ? first + 1 : last) && !shouldStop();
                    second++) {
                List<ProbeResult> template = new ArrayList<>(best);
                template.remove(second);
                template.remove(best.get(first));
                if (findSimilarTraces(template, beamWidth).stream()
                        .anyMatch(candidate -> shrinkState.tryCandidate(candidate.getTransitions()))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Beam search for traces with the actions of {@code template} and the most similar control-flow paths. */
    private List<BeamNode> findSimilarTraces(List<ProbeResult> template, int beamWidth) {
        List<@Nullable BeamNode> beam = Collections.singletonList(null);
        List<BeamNode> next = List.of();
        for (int i = 0; i < template.size() && !shouldStop(); i++) {
            ProbeResult reference = template.get(i);
            int weight = i == template.size() - 1 ? 4 : 1;
            next = new ArrayList<>();
            for (BeamNode node : beam) {
                for (ProbeResult probeResult : successorCache.getSuccessors(
                        node == null ? null : node.transition().state(),
                        SuccessorCache.getActionName(reference.getTransition()))) {
                    next.add(createChild(
                            node, probeResult, weight * scoreSimilarity(probeResult, reference), weight > 1));
                }
            }
            random.shuffle(next);
            Set<Long> seen = new HashSet<>();
            next = next.stream()
                    .sorted(Comparator.comparingInt(BeamNode::score).reversed())
                    .filter(node -> seen.add(node.deduplicationKey()))
                    .limit(beamWidth)
                    .toList();
            beam = new ArrayList<>(next);
        }
        return shouldStop() ? List.of() : next;
    }

    private BeamNode createChild(@Nullable BeamNode node, ProbeResult probeResult, int gain, boolean isLast) {
        Transition transition = probeResult.getTransition();
        long fingerprint = probeEvaluator.computeRelevantStateFingerprint(transition.state());
        // A step without an effect in the spec can still have one in the implementation.
        boolean hasEffect = node == null
                || probeEvaluator.computeRelevantStateFingerprint(
                                node.transition().state())
                        != fingerprint;
        long key = node == null || (hasEffect && !isLast)
                ? fingerprint
                : Fingerprints.combine(
                        node.deduplicationKey(), transition.calls().hashCode());
        return new BeamNode(node, transition, (node == null ? 0 : node.score()) + gain, key);
    }

    private static int scoreSimilarity(ProbeResult probeResult, ProbeResult reference) {
        return (probeResult.getPathHash() == reference.getPathHash() ? 8 : 0)
                + (probeResult.computePartitionHash() == reference.computePartitionHash() ? 3 : 0)
                + (probeResult
                                .getTransition()
                                .calls()
                                .equals(reference.getTransition().calls())
                        ? 1
                        : 0);
    }

    /** Breadth-first search over the spec's states, ending each candidate with the action that failed. */
    private boolean searchFromInitialStates() {
        List<ProbeResult> best = probeTransitions(shrinkState.getBest());
        if (best.size() < 2) {
            return false;
        }
        ProbeResult failing = best.getLast();
        long searchCostLimit = Math.min(costLimit, successorCache.getCost() + BUDGET / 4);
        Set<Long> seen = new HashSet<>();
        List<BeamNode> frontier =
                successorCache
                        .getSuccessors(
                                null, SuccessorCache.getActionName(best.get(0).getTransition()))
                        .stream()
                        .map(probeResult -> createChild(null, probeResult, 0, false))
                        .filter(node -> seen.add(node.deduplicationKey()))
                        .toList();
        for (int depth = 1; depth < best.size() - 1 && successorCache.getCost() < searchCostLimit; depth++) {
            List<BeamNode> candidates = new ArrayList<>();
            List<BeamNode> next = new ArrayList<>();
            for (int i = 0;
                    i < frontier.size() && successorCache.getCost() < searchCostLimit && !shrinkState.isExhausted();
                    i++) {
                BeamNode node = frontier.get(i);
                successorCache
                        .getSuccessors(node.transition().state(), SuccessorCache.getActionName(failing.getTransition()))
                        .forEach(probeResult -> candidates.add(
                                createChild(node, probeResult, scoreSimilarity(probeResult, failing), true)));
                for (String action : depth + 2 < best.size()
                        ? successorCache.getEnabledActions(node.transition().state())
                        : Set.<String>of()) {
                    successorCache.getSuccessors(node.transition().state(), action).stream()
                            .filter(probeResult -> seen.add(probeEvaluator.computeRelevantStateFingerprint(
                                    probeResult.getTransition().state())))
                            .forEach(probeResult -> next.add(createChild(node, probeResult, 0, false)));
                }
            }
            random.shuffle(candidates);
            if (candidates.stream()
                    .sorted(Comparator.comparingInt(BeamNode::score).reversed())
                    .limit(CANDIDATES_PER_DEPTH)
                    .anyMatch(candidate -> shrinkState.tryCandidate(candidate.getTransitions()))) {
                return true;
            }
            frontier = next;
        }
        return false;
    }

    private void minimizeArguments() {
        for (int i = 0; i < shrinkState.getBest().size() && !shrinkState.isExhausted(); i++) {
            List<Transition> best = shrinkState.getBest();
            Transition current = best.get(i);
            if (current.isRefusal()) {
                continue;
            }
            List<Transition> prefix = best.subList(0, i);
            List<Transition> suffix = best.subList(i + 1, best.size());
            List<Transition> simpler = successorCache
                    .getSuccessors(i == 0 ? null : best.get(i - 1).state(), SuccessorCache.getActionName(current))
                    .stream()
                    .map(ProbeResult::getTransition)
                    .filter(transition -> ArgumentSizeOrder.ORDER.compare(transition, current) < 0)
                    .sorted(ArgumentSizeOrder.ORDER)
                    .limit(MAX_SIMPLER_CANDIDATES)
                    .toList();
            for (Transition transition : simpler) {
                List<Transition> newPrefix =
                        Stream.concat(prefix.stream(), Stream.of(transition)).toList();
                if (shrinkState.tryCandidate(rebuilder.replaySuffix(newPrefix, suffix))
                        || shrinkState.tryCandidate(rebuilder.replaySuffix(
                                newPrefix, substituteNondetValues(suffix, current, transition)))) {
                    break;
                }
            }
        }
    }

    /** Returns {@code later} with each nondet value of {@code original} replaced by that of {@code replacement}. */
    private List<Transition> substituteNondetValues(
            List<Transition> later, Transition original, Transition replacement) {
        Map<Value, Value> substitutions = new HashMap<>();
        for (int i = 0;
                i < Math.min(original.choices().size(), replacement.choices().size());
                i++) {
            Choice choice = original.choices().get(i);
            if (replayer.getConverter().isNondet(choice)
                    && choice.site() == replacement.choices().get(i).site()) {
                substitutions.put(choice.value(), replacement.choices().get(i).value());
            }
        }
        return rebuilder.replaceNondetValues(
                later, choice -> substitutions.getOrDefault(choice.value(), choice.value()));
    }

    /** Returns an empty list if any transition is a refusal or exceeds the probe budget. */
    private List<ProbeResult> probeTransitions(List<Transition> transitions) {
        List<ProbeResult> probeResults = new ArrayList<>();
        for (int i = 0; i < transitions.size(); i++) {
            ProbeResult probeResult = transitions.get(i).isRefusal()
                    ? null
                    : probeEvaluator.probeTransition(
                            i == 0 ? null : transitions.get(i - 1).state(),
                            transitions.get(i).choices());
            if (probeResult == null) {
                return List.of();
            }
            probeResults.add(probeResult);
        }
        return List.copyOf(probeResults);
    }
}
