package dev.quintmbt.core.testgen;

import static dev.quintmbt.core.value.Fingerprints.combine;
import static dev.quintmbt.core.value.Fingerprints.mix;
import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.source.SourceMap;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Extracts the coverage features of steps and assigns them ids. Outcome features also get a description. */
final class FeatureExtractor {
    private static final List<String> DISTANCE_DESCRIPTIONS = List.of(
            "its left side well below its right",
            "its left side one below its right",
            "both sides equal",
            "its left side one above its right",
            "its left side well above its right");

    /** Separates the keys of output features from those of condition and argument features. */
    private static final long OUTPUT_KEY_OFFSET = -1000;

    private final SourceMap sourceMap;
    private final ProbeEvaluator probeEvaluator;
    private final OutputClassifier outputClassifier;
    private final LongInterner featureIds = new LongInterner();
    private final Map<Integer, String> descriptions = new HashMap<>();
    private long[] describedFeatures = BitSets.EMPTY;
    private long cost;

    /** @param effectHash equal for steps whose state deltas and outputs have the same shape */
    @SuppressWarnings("ArrayRecordComponent")
    record StepFeatures(long[] features, long effectHash, OutputClassifier.Output output) {}

    FeatureExtractor(SourceMap sourceMap, ProbeEvaluator probeEvaluator) {
        this.sourceMap = sourceMap;
        this.probeEvaluator = probeEvaluator;
        this.outputClassifier = new OutputClassifier(probeEvaluator.getOutputVariables());
    }

    int getFeatureCount() {
        return featureIds.size();
    }

    long getCost() {
        return cost;
    }

    /** Returns the bit set of outcome features, which are those with a description. */
    long[] getDescribedFeatures() {
        return describedFeatures;
    }

    @Nullable
    String getDescription(int feature) {
        return descriptions.get(feature);
    }

    /** @param extraGoals descriptions of additional outcome features, by key */
    StepFeatures extractFeatures(
            Value @Nullable [] from, ProbeResult probeResult, boolean hasEffect, Map<Long, String> extraGoals) {
        StepFeaturesBuilder builder = new StepFeaturesBuilder(probeResult);
        if (builder.addAndCheckNew(hasEffect ? 0 : 1)) {
            builder.describeLastFeature(hasEffect ? "is called" : "is called, and has no effect");
        }
        extraGoals.forEach((key, description) -> {
            if (builder.addAndCheckNew(key)) {
                builder.describeLastFeature(description);
            }
        });
        probeResult.hits.forEach(builder::addConditionFeatures);
        OutputClassifier.Output output = from == null
                ? OutputClassifier.Output.NONE
                : outputClassifier.classifyOutput(from, probeResult, hasEffect);
        long effectHash = 0;
        if (from != null) {
            effectHash = builder.addDeltaFeatures(from, probeResult.transition.state(), 0) + output.shapeHash();
            builder.addFeature(mix(output.shapeHash() + OUTPUT_KEY_OFFSET));
        }
        if (from != null && !hasEffect && probeResult.lastCondition != null) {
            builder.addDecisiveConditionFeatures(from, probeResult.lastCondition);
        }
        for (int i = 0; i < probeResult.arguments.size(); i++) {
            Value argument = probeResult.arguments.get(i);
            if (argument instanceof VariantValue || argument instanceof BoolValue) {
                builder.addFeature(mix(-1L - i) + AccessPaths.classifyValue(argument));
            }
        }
        return new StepFeatures(builder.features, effectHash, output);
    }

    private final class StepFeaturesBuilder {
        private final ProbeResult probeResult;
        private long[] features = new long[(getFeatureCount() >> 6) + 1];

        StepFeaturesBuilder(ProbeResult probeResult) {
            this.probeResult = probeResult;
        }

        void addConditionFeatures(ProbeResult.Hit hit) {
            long key = mix(hit.probe.index() + 2L);
            for (int times = 1; times <= Math.min(2, hit.trueCount); times++) {
                addOutcomeFeature(key + times, hit, times == 1 ? "true" : "true several times");
            }
            for (int times = 1; times <= Math.min(2, hit.falseCount); times++) {
                addOutcomeFeature(key + 2 + times, hit, times == 1 ? "false" : "false several times");
            }
            if (hit.trueCount > 0 && hit.falseCount > 0) {
                addOutcomeFeature(key + 5, hit, "both true and false");
            }
            for (int remainingBits = hit.distanceMask; remainingBits != 0; remainingBits &= remainingBits - 1) {
                int distance = Integer.numberOfTrailingZeros(remainingBits);
                addOperandFeature(key + 10 + distance, hit, DISTANCE_DESCRIPTIONS.get(distance));
            }
            for (long remainingBits = hit.partialMatchMask; remainingBits != 0; remainingBits &= remainingBits - 1) {
                addOperandFeature(
                        key + 20 + Long.numberOfTrailingZeros(remainingBits), hit, "keys that match only in part");
            }
            for (String category : hit.categories) {
                addOperandFeature(key + category.hashCode(), hit, category);
            }
        }

        private void addOutcomeFeature(long key, ProbeResult.Hit hit, String outcome) {
            if (addAndCheckNew(key)) {
                describeLastFeature("finds " + quoteSource(hit) + " " + outcome);
            }
        }

        private void addOperandFeature(long key, ProbeResult.Hit hit, String operandDescription) {
            if (addAndCheckNew(key)) {
                describeLastFeature("evaluates " + quoteSource(hit) + " with " + operandDescription);
            }
        }

        /**
         * Adds features if negating {@code decisiveHit} alone gives the step an effect. A missing check in the
         * implementation is observable only in such a step, through the resulting state delta.
         */
        void addDecisiveConditionFeatures(Value[] from, ProbeResult.Hit decisiveHit) {
            Value[] negatedState = probeEvaluator.evaluateWithNegatedCondition(
                    from, probeResult.transition.choices(), decisiveHit.probe);
            if (negatedState != null) {
                long key = mix(~mix(decisiveHit.probe.index() + 2L));
                if (addAndCheckNew(key + decisiveHit.distanceMask)) {
                    describeLastFeature("has no effect only because of " + quoteSource(decisiveHit)
                            + (decisiveHit.distanceMask == 0
                                    ? ""
                                    : ", with "
                                            + DISTANCE_DESCRIPTIONS.get(
                                                    Integer.numberOfTrailingZeros(decisiveHit.distanceMask))));
                }
                addDeltaFeatures(from, negatedState, key);
            }
        }

        long addDeltaFeatures(Value[] from, Value[] to, long key) {
            StateDeltaFeatures deltaFeatures = new StateDeltaFeatures(from, to, probeEvaluator.getReadVariables());
            long sum = 0;
            for (long effectHash : deltaFeatures.getFeatures()) {
                addFeature(key + effectHash);
                sum += effectHash;
            }
            cost += deltaFeatures.getCost();
            return sum;
        }

        /** Adds the feature for {@code key}, and returns whether no earlier step had it. */
        boolean addAndCheckNew(long key) {
            int previousCount = getFeatureCount();
            return addFeature(key) == previousCount;
        }

        /** Marks the most recently interned feature as an outcome with {@code description}. */
        void describeLastFeature(String description) {
            String actions =
                    probeResult.transition.calls().stream().map(Call::action).collect(joining(" with "));
            descriptions.put(getFeatureCount() - 1, actions + " " + description);
            describedFeatures = BitSets.add(describedFeatures, getFeatureCount() - 1);
        }

        int addFeature(long key) {
            int feature = featureIds.intern(combine(probeResult.actionHash, key));
            features = BitSets.add(features, feature);
            cost += 4;
            return feature;
        }

        private String quoteSource(ProbeResult.Hit hit) {
            return "`" + Strings.abbreviate(sourceMap.getExcerpt(hit.probe.site()), 80) + "`";
        }
    }
}
