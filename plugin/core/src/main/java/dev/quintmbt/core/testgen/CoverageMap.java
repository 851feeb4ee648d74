package dev.quintmbt.core.testgen;

import dev.quintmbt.core.value.Fingerprints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The set of covered goals. A goal is a step feature, a pair of a step feature and a context feature, or a pair of
 * actions combined with a state feature of the earlier one.
 */
final class CoverageMap {
    private static final int FEATURE_WEIGHT = 1000;
    private static final int STEP_PAIR_WEIGHT = 30;

    /** Discounts the pair gain of a step without an effect, since it enables no later steps. */
    private static final double NO_EFFECT_FACTOR = 0.6;

    private final long[] redundantFeatures;
    private final LongInterner stepPairIds = new LongInterner();
    private final BitMatrix coveredStepPairs = new BitMatrix(BitSets.EMPTY);
    private final BitMatrix[] coveredContexts;

    /** Scratch list of the planned nodes that have the feature being scored. */
    private final List<PathNode> plannedWithFeature = new ArrayList<>();

    private long[] coveredFeatures = BitSets.EMPTY;
    private boolean refined;
    private long cost;

    /** @param redundantFeatures features that always co-occur with another, and are excluded from the gain */
    CoverageMap(long[] redundantFeatures) {
        this.redundantFeatures = redundantFeatures;
        this.coveredContexts = ContextKind.ALL.stream()
                .map(kind -> new BitMatrix(kind.usesStepFeatureIds() ? redundantFeatures : BitSets.EMPTY))
                .toArray(BitMatrix[]::new);
    }

    long getCost() {
        return cost;
    }

    long[] getCoveredFeatures() {
        return coveredFeatures;
    }

    boolean hasUncoveredFeature(PathNode node) {
        return BitSets.countDifference(node.getContext(ContextKind.OWN), coveredFeatures) > 0;
    }

    /** Returns the total weight of the uncovered goals that {@code node} covers. */
    double computeGain(PathNode node) {
        return computeGain(node, List.of());
    }

    /** Like {@link #computeGain(PathNode)}, but treats the features and contexts of {@code planned} as covered. */
    double computeGain(PathNode node, List<PathNode> planned) {
        long featureGain = 0;
        long pairGain = 0;
        int featureCount = 0;
        for (int feature : node.featureIds) {
            if (!BitSets.contains(redundantFeatures, feature)) {
                collectPlannedWithFeature(feature, planned);
                featureGain += plannedWithFeature.isEmpty() && !BitSets.contains(coveredFeatures, feature)
                        ? FEATURE_WEIGHT
                        : 0;
                for (int i = 0; i < coveredContexts.length; i++) {
                    if (node.contexts[i].length > 0) {
                        pairGain += (long) ContextKind.ALL.get(i).weight
                                * countUncoveredContexts(node, i, coveredContexts[i].get(feature));
                    }
                }
                featureCount++;
            }
        }
        for (long[] words : node.contexts) {
            cost += featureCount * (1L + words.length / 2);
        }
        for (PathNode predecessor : node.getEffectfulPredecessors()) {
            pairGain += (long) STEP_PAIR_WEIGHT
                    * BitSets.countDifference(
                            predecessor.getContext(ContextKind.FACTS),
                            coveredStepPairs.get(getStepPairId(predecessor, node)));
        }
        return featureGain + pairGain * (node.hasEffect ? 1 : NO_EFFECT_FACTOR);
    }

    private void collectPlannedWithFeature(int feature, List<PathNode> planned) {
        plannedWithFeature.clear();
        for (int i = 0; i < planned.size(); i++) {
            if (BitSets.contains(planned.get(i).getContext(ContextKind.OWN), feature)) {
                plannedWithFeature.add(planned.get(i));
            }
        }
    }

    private int countUncoveredContexts(PathNode node, int contextIndex, long[] covered) {
        long[] words = node.contexts[contextIndex];
        int count = 0;
        for (int i = 0; i < words.length; i++) {
            long word = i < covered.length ? words[i] & ~covered[i] : words[i];
            for (int other = 0; word != 0 && other < plannedWithFeature.size(); other++) {
                long[] plannedWords = plannedWithFeature.get(other).contexts[contextIndex];
                word = i < plannedWords.length ? word & ~plannedWords[i] : word;
            }
            count += Long.bitCount(word);
        }

        return count;
    }

    void add(PathNode node) {
        coveredFeatures = BitSets.addAll(coveredFeatures, node.getContext(ContextKind.OWN));
        for (int feature : node.featureIds) {
            for (int i = 0; i < coveredContexts.length; i++) {
                coveredContexts[i].addAll(feature, node.contexts[i]);
            }
        }
        node.getEffectfulPredecessors()
                .forEach(predecessor -> coveredStepPairs.addAll(
                        getStepPairId(predecessor, node), predecessor.getContext(ContextKind.FACTS)));
    }

    /** Keys subsequent step pairs by {@code pathEffectHash} instead of {@code actionHash}, which yields more goals. */
    void refineStepPairs() {
        refined = true;
    }

    private int getStepPairId(PathNode predecessor, PathNode node) {
        return stepPairIds.intern(
                refined
                        ? Fingerprints.combine(Fingerprints.mix(predecessor.pathEffectHash), node.pathEffectHash)
                        : Fingerprints.combine(Fingerprints.mix(predecessor.actionHash), node.actionHash));
    }

    /** Returns the features that occur in exactly the same {@code nodes} as a feature with a lower id. */
    static long[] findRedundantFeatures(List<PathNode> nodes, int featureCount) {
        long[] occurrences = new long[featureCount];
        for (int i = 0; i < nodes.size(); i++) {
            for (int feature : nodes.get(i).featureIds) {
                occurrences[feature] += Fingerprints.mix(i + 1L);
            }
        }
        Set<Long> seen = new HashSet<>();
        long[] redundant = BitSets.EMPTY;
        for (int feature = 0; feature < featureCount; feature++) {
            redundant = occurrences[feature] == 0 || seen.add(occurrences[feature])
                    ? redundant
                    : BitSets.add(redundant, feature);
        }
        return redundant;
    }

    /** A growable array of bit sets. */
    private static final class BitMatrix {
        private final long[] defaultRow;
        private long[][] rows = new long[0][];

        BitMatrix(long[] defaultRow) {
            this.defaultRow = defaultRow;
        }

        long[] get(int row) {
            return row < rows.length && rows[row] != null ? rows[row] : defaultRow;
        }

        void addAll(int row, long[] bits) {
            rows = row < rows.length ? rows : Arrays.copyOf(rows, 2 * row + 1);
            rows[row] = BitSets.addAll(rows[row] == null ? defaultRow.clone() : rows[row], bits);
        }
    }
}
