package dev.quintmbt.junit;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueDiff;
import dev.quintmbt.junit.internal.convert.RecordIntrospector;
import dev.quintmbt.junit.internal.convert.ValueEncoder;
import dev.quintmbt.junit.internal.replay.ComparisonCoverage;
import dev.quintmbt.junit.internal.replay.SpecState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The comparisons that an adapter makes in one call of {@code observe}. Each keeps the candidate states that agree with
 * it. For use by generated code only.
 *
 * @param <S> the generated state type
 */
public final class Observation<S> {
    private final boolean last;
    private final ComparisonCoverage coverage;
    private final Set<String> ignoredVariables;
    private final List<Mismatch> mismatches = new ArrayList<>();
    private List<SpecState<S>> candidates;
    private boolean finished;
    private boolean hasComparison;
    private boolean lastQueried;

    /** A comparison in which the adapter's {@code actual} value is none of the {@code allowed} values. */
    public record Mismatch(String label, List<Value> allowed, Value actual) {
        /** Returns the allowed value that differs least from {@code actual}. */
        public Value expected() {
            return Collections.min(
                    allowed,
                    Comparator.comparingInt(
                            value -> ValueDiff.between(label, value, actual).size()));
        }

        public List<ValueDiff> computeDifferences() {
            return ValueDiff.between(label, expected(), actual);
        }
    }

    /**
     * @param candidates the distinct states that the spec could be in
     * @param ignoredVariables those whose value in {@code candidates} is arbitrary
     */
    public Observation(
            List<SpecState<S>> candidates, boolean last, ComparisonCoverage coverage, Set<String> ignoredVariables) {
        this.candidates = candidates;
        this.last = last;
        this.coverage = coverage;
        this.ignoredVariables = ignoredVariables;
    }

    synchronized S getExpectedState() {
        if (candidates.size() > 1) {
            List<String> names = candidates.getFirst().getValues().keySet().stream()
                    .filter(name -> candidates.stream()
                                    .map(state -> state.getValues().get(name))
                                    .distinct()
                                    .count()
                            > 1)
                    .toList();
            throw new IllegalStateException("expected() needs a single state, but the spec could be in "
                    + Strings.formatCount(candidates.size(), "state") + " here, which differ in "
                    + Strings.formatList(names)
                    + ". Compare those first, or use that(label, state -> part, actual).");
        }
        return candidates.getFirst().getObject();
    }

    public boolean wasLastQueried() {
        return lastQueried;
    }

    boolean isLast() {
        lastQueried = true;
        return last;
    }

    synchronized void compareVariable(String name, @Nullable Object actual) {
        if (ignoredVariables.contains(name)) {
            return;
        }
        Value firstExpected = requireNonNull(candidates.getFirst().getValues().get(name));
        Value actualValue = new ValueEncoder().encode(actual, firstExpected);
        List<Value> expectedValues = new ArrayList<>(candidates.size());
        for (SpecState<S> state : candidates) {
            expectedValues.add(requireNonNull(state.getValues().get(name)));
        }
        if (!expectedValues.contains(actualValue)) {
            // The two encodings differ for a record with a field named _1. Converting every candidate is slow.
            expectedValues = candidates.stream()
                    .map(state -> new ValueEncoder().encode(RecordIntrospector.readComponent(state.getObject(), name)))
                    .toList();
        }
        retainMatching(name, expectedValues, actualValue);
        coverage.recordVariable(
                name, requireNonNull(candidates.getFirst().getValues().get(name)));
    }

    synchronized void comparePart(String label, Function<S, ?> projection, @Nullable Object actual) {
        ValueEncoder encoder = new ValueEncoder();
        List<Value> expectedValues = candidates.stream()
                .map(state -> encoder.encode(projection.apply(state.getObject())))
                .toList();
        Value actualValue = encoder.encode(actual);
        retainMatching(label, expectedValues, actualValue);
        coverage.recordProjection(
                label,
                projection,
                expectedValues.contains(actualValue) ? actualValue : expectedValues.getFirst(),
                candidates.getFirst());
    }

    /** Compares encoded values, since {@code equals} and {@code get} may use a comparator or reorder a collection. */
    private void retainMatching(String label, List<Value> expectedValues, Value actual) {
        if (finished) {
            throw new IllegalStateException(
                    "A Check only works until observe returns. Compare " + label + " before that.");
        }
        hasComparison = true;
        if (!expectedValues.contains(actual)) {
            mismatches.add(
                    new Mismatch(label, expectedValues.stream().distinct().toList(), actual));
        } else if (candidates.size() > 1) {
            candidates = IntStream.range(0, candidates.size())
                    .filter(i -> expectedValues.get(i).isEqualTo(actual))
                    .mapToObj(candidates::get)
                    .toList();
        }
    }

    /** Returns the mismatches. Later comparisons throw {@link IllegalStateException}. */
    public synchronized List<Mismatch> finishObservation() {
        finished = true;
        return mismatches;
    }

    public synchronized List<SpecState<S>> getCandidates() {
        return candidates;
    }

    public boolean hasComparison() {
        return hasComparison;
    }
}
