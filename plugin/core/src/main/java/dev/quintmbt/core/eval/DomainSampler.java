package dev.quintmbt.core.eval;

import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.RangeSet;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueStructure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Selects the elements that an enumeration tries for a {@code nondet}, and records the sites that were sampled. */
public final class DomainSampler {
    public static final long DEFAULT_LIMIT = 100_000;

    private static final int RANDOM_SAMPLE_COUNT = 4;

    private final long exhaustiveLimit;
    private final Set<Integer> sampledSites = new TreeSet<>();
    private final Map<Integer, List<Value>> restrictions = new HashMap<>();
    private Set<Integer> uncheckedSites = Set.of();
    private Supplier<List<Value>> hints = List::of;
    private long seed;

    /** @param exhaustiveLimit the maximum size of a domain that is enumerated exhaustively */
    public DomainSampler(long exhaustiveLimit) {
        this.exhaustiveLimit = exhaustiveLimit;
    }

    /** Sets the seed, such as a state's fingerprint. Random samples depend only on {@code value} and the site. */
    public void setSeed(long value) {
        seed = value;
    }

    /** Sets extra candidates for domains above {@code exhaustiveLimit}. The {@code values} may be of any type. */
    public DomainSampler withHints(Supplier<List<Value>> values) {
        hints = values;
        return this;
    }

    /** Restricts the {@code nondet} at {@code site} to {@code value} and the other values added for that site. */
    public void addAllowedValue(int site, Value value) {
        restrictions.computeIfAbsent(site, key -> new ArrayList<>()).add(value);
    }

    /** Disables the {@code nondet} at {@code site}, unless a value is added for it. */
    public void restrictSite(int site) {
        restrictions.putIfAbsent(site, new ArrayList<>());
    }

    /** Accepts the allowed values of {@code sites} even if they are not in the domains there. */
    public DomainSampler withUncheckedSites(Set<Integer> sites) {
        uncheckedSites = sites;
        return this;
    }

    @Nullable
    SetValue findRestrictedDomain(int site, SetValue set) {
        List<Value> values = restrictions.isEmpty() ? null : restrictions.get(site);
        if (values == null) {
            return null;
        }
        values = new ArrayList<>(values);
        if (!uncheckedSites.contains(site)) {
            values.removeIf(value -> !NondetNode.isMember(value, set));
        }
        return EnumeratedSet.of(values.toArray(Value[]::new));
    }

    /** Returns the mutable set of the sites whose choices were not enumerated exhaustively. */
    public Set<Integer> getSampledSites() {
        return sampledSites;
    }

    boolean canEnumerate(SetValue set) {
        return set.getCount() <= exhaustiveLimit;
    }

    /** Returns the hints that are in {@code set}, its boundary elements and a few random elements. */
    SetValue sampleDomain(int site, SetValue set) {
        List<Value> values = new ArrayList<>(List.of(set.getElement(0), set.getElement(1)));
        if (set instanceof RangeSet range) {
            values.add(range.getLast());
        }
        SplitMix64Random random = new SplitMix64Random(SplitMix64Random.deriveSeed(seed, site));
        for (int i = 0; i < RANDOM_SAMPLE_COUNT; i++) {
            values.add(set.sampleElement(random));
        }
        for (Value hint : hints.get()) {
            if (ValueStructure.areTypeCompatible(hint, values.get(1)) && NondetNode.isMember(hint, set)) {
                values.add(hint);
            }
        }
        return EnumeratedSet.of(values.toArray(Value[]::new));
    }
}
