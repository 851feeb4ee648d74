package dev.quintmbt.core.fuzz;

import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.eval.ChoiceGuide;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.RangeSet;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueStructure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Swarm testing: a random configuration that omits some branches, favors others, and takes arguments from small
 * pools. A trace then repeats a few actions on a few ids, which uniform sampling almost never does.
 */
final class SwarmGuide implements ChoiceGuide {
    private static final int[] OMISSION_PERCENTAGES = {0, 25, 40, 55, 70};

    /** An omitted branch has the weight 1, so it is still taken when no other is enabled. */
    private static final int[] BRANCH_WEIGHTS = {1000, 1000, 3000};

    /** A pick without a pool, of size 0, takes any value. */
    private static final int[] POOL_SIZES = {0, 0, 0, 1, 2, 2, 3};

    private static final int POOL_PERCENTAGE = 92;

    /** In a larger domain, uniform samples would miss the values that the spec compares them with. */
    private static final int MAX_UNIFORM_DOMAIN_SIZE = 32;

    private static final int MAX_RECENT_INTEGERS = 16;

    private final SplitMix64Random random;
    private int omissionPercentage;
    private final Map<Integer, int[]> weightsBySite = new HashMap<>();
    private final Map<String, Pool> poolsByName = new HashMap<>();
    private final List<IntValue> recentIntegers = new ArrayList<>();
    private Value @Nullable [] state;
    private List<Choice> template = List.of();
    private boolean repeatsValues;

    private record Pool(int capacity, List<Value> values) {}

    SwarmGuide(SplitMix64Random random) {
        this.random = random;
        this.omissionPercentage = OMISSION_PERCENTAGES[random.nextBelow(OMISSION_PERCENTAGES.length)];
    }

    /** Omits no branch from now on, and keeps the argument pools. */
    SwarmGuide withAllBranches() {
        omissionPercentage = 0;
        weightsBySite.clear();
        return this;
    }

    /**
     * Prefers the branches in {@code choices} until the next call. An empty list ends that.
     *
     * @param withValues whether to repeat their picks too; otherwise those are sampled afresh, without the pools
     */
    void setTemplate(List<Choice> choices, boolean withValues) {
        template = choices;
        repeatsValues = withValues;
    }

    private @Nullable Value findInTemplate(int site) {
        for (int i = 0; i < template.size(); i++) {
            if (template.get(i).site() == site) {
                return template.get(i).value();
            }
        }
        return null;
    }

    /** Sets the state whose integers are suggested for large domains. */
    void setState(Value[] source) {
        state = source;
    }

    @Override
    public SplitMix64Random getRandom() {
        return random;
    }

    @Override
    public int[] getBranchWeights(int site, int branchCount) {
        if (findInTemplate(site) instanceof IntValue branch) {
            int[] preference = new int[branchCount];
            Arrays.setAll(preference, index -> index == branch.toClampedLong() ? 1_000_000 : 1);
            return preference;
        }
        int[] weights = weightsBySite.get(site);
        if (weights == null) {
            weights = new int[branchCount];
            Arrays.setAll(
                    weights,
                    _ -> random.nextBelow(100) < omissionPercentage
                            ? 1
                            : BRANCH_WEIGHTS[random.nextBelow(BRANCH_WEIGHTS.length)]);
            weightsBySite.put(site, weights);
        }
        return weights;
    }

    @Override
    public @Nullable Value suggestElement(int site, String name, SetValue domain) {
        if (!template.isEmpty()) {
            return repeatsValues ? findInTemplate(site) : sampleElement(domain);
        }
        Pool pool = poolsByName.get(name);
        if (pool == null) {
            pool = new Pool(POOL_SIZES[random.nextBelow(POOL_SIZES.length)], new ArrayList<>());
            poolsByName.put(name, pool);
        }
        if (pool.values().size() < pool.capacity()) {
            pool.values().add(sampleElement(domain));
            return pool.values().getLast();
        }
        return pool.capacity() > 0 && random.nextBelow(100) < POOL_PERCENTAGE
                ? pool.values().get(random.nextBelow(pool.capacity()))
                : sampleElement(domain);
    }

    private Value sampleElement(SetValue domain) {
        Value uniform = domain.sampleElement(random);
        if (domain.getCount() <= MAX_UNIFORM_DOMAIN_SIZE || !(uniform instanceof IntValue)) {
            return uniform;
        }
        Value candidate = switch (random.nextBelow(8)) {
            case 0 -> domain.getElement(random.nextBelow(4));
            case 1 -> domain instanceof RangeSet range ? range.getLast() : uniform;
            case 2 -> domain.getElement(random.nextBelow(Math.min(domain.getCount(), 1L << random.nextBelow(32))));
            case 3, 4, 5 -> sampleKnownInteger().plus(IntValue.of(random.nextBelow(3) - 1));
            default -> uniform;
        };
        IntValue element = (IntValue) (domain.contains(candidate) ? candidate : uniform);
        if (recentIntegers.size() == MAX_RECENT_INTEGERS) {
            recentIntegers.removeFirst();
        }
        recentIntegers.add(element);
        return element;
    }

    /** Returns an integer from a random location in the state, or else a recent argument. */
    private IntValue sampleKnownInteger() {
        Value value = state == null || state.length == 0 ? null : state[random.nextBelow(state.length)];
        while (value != null && !(value instanceof IntValue)) {
            List<Value> children = ValueStructure.getChildren(value);
            value = children.isEmpty() ? null : children.get(random.nextBelow(children.size()));
        }
        if (value instanceof IntValue number) {
            return number;
        }
        return recentIntegers.isEmpty() ? IntValue.of(0) : recentIntegers.get(random.nextBelow(recentIntegers.size()));
    }
}
