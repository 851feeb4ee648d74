package dev.quintmbt.core.testgen;

import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.value.Fingerprints;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Boundary value analysis by bisection. Given two values of a large integer domain that fall into different partitions,
 * finds adjacent values at which the partition changes.
 */
final class BoundaryValueSearch {
    private static final BigInteger ALWAYS_BISECT_BELOW_GAP = BigInteger.ONE.shiftLeft(16);

    private final SplitMix64Random random;
    private final Set<Long> bisectedPartitionPairs = new HashSet<>();

    BoundaryValueSearch(SplitMix64Random random) {
        this.random = random;
    }

    /** Appends both sides of a boundary, if one is found, to {@code candidates}, which share one source state. */
    void addBoundaryCandidates(
            List<CandidateTransition> candidates,
            Predicate<Choice> hasLargeDomain,
            Function<List<Choice>, CandidateTransition> evaluator) {
        CandidateTransition near = candidates.get(random.nextBelow(candidates.size()));
        if (near.probeResult() == null || near.choices().isEmpty()) {
            return;
        }
        int choiceIndex = random.nextBelow(near.choices().size());
        Choice choice = near.choices().get(choiceIndex);
        if (!(choice.value() instanceof IntValue) || !hasLargeDomain.test(choice)) {
            return;
        }
        List<Value> sampledValues = candidates.stream()
                .flatMap(candidate -> candidate.choices().stream())
                .filter(other -> other.site() == choice.site())
                .map(Choice::value)
                .toList();
        CandidateTransition far = evaluator.apply(replaceChoice(
                near,
                choiceIndex,
                ((IntValue) sampledValues.get(random.nextBelow(sampledValues.size()))).toBigInteger()));
        BigInteger gap = getChoiceValue(far, choiceIndex).subtract(getChoiceValue(near, choiceIndex));
        if (near.computePartitionHash() == far.computePartitionHash()
                || !(bisectedPartitionPairs.add(near.computePartitionHash() ^ far.computePartitionHash())
                        || gap.abs().compareTo(ALWAYS_BISECT_BELOW_GAP) < 0)) {
            return;
        }
        while (gap.abs().compareTo(BigInteger.ONE) > 0) {
            CandidateTransition middle = evaluator.apply(replaceChoice(
                    near,
                    choiceIndex,
                    computeMidpoint(getChoiceValue(near, choiceIndex), getChoiceValue(far, choiceIndex))));
            near = middle.computePartitionHash() == near.computePartitionHash() ? middle : near;
            far = middle.computePartitionHash() == near.computePartitionHash() ? far : middle;
            gap = getChoiceValue(far, choiceIndex).subtract(getChoiceValue(near, choiceIndex));
        }
        candidates.add(markAsBoundary(near, far));
        candidates.add(markAsBoundary(far, near));
    }

    private static List<Choice> replaceChoice(CandidateTransition candidate, int choiceIndex, BigInteger value) {
        List<Choice> choices = new ArrayList<>(candidate.choices());
        choices.set(choiceIndex, new Choice(choices.get(choiceIndex).site(), IntValue.of(value)));
        return choices;
    }

    /** Bisects the bit length first, since most boundaries are far smaller than a random 256-bit value. */
    private static BigInteger computeMidpoint(BigInteger first, BigInteger second) {
        BigInteger low = first.min(second);
        BigInteger high = first.max(second);
        if (low.signum() * high.signum() < 0) {
            return BigInteger.ZERO;
        }
        boolean farApart = low.signum() >= 0 && high.bitLength() > low.bitLength() + 2;
        return farApart
                ? BigInteger.ONE.shiftLeft((low.bitLength() + high.bitLength()) / 2)
                : low.add(high).shiftRight(1);
    }

    private static CandidateTransition markAsBoundary(CandidateTransition candidate, CandidateTransition neighbour) {
        Map<Long, String> extraGoals = new LinkedHashMap<>(candidate.extraGoals());
        if (candidate.probeResult() != null) {
            extraGoals.put(
                    Fingerprints.combine(candidate.computePartitionHash(), neighbour.computePartitionHash() + 1),
                    "is given a number next to one with which the spec behaves differently: "
                            + candidate.probeResult().getTransition().calls().get(0));
        }
        return new CandidateTransition(candidate.choices(), candidate.probeResult(), extraGoals);
    }

    private static BigInteger getChoiceValue(CandidateTransition candidate, int choiceIndex) {
        return ((IntValue) candidate.choices().get(choiceIndex).value()).toBigInteger();
    }
}
