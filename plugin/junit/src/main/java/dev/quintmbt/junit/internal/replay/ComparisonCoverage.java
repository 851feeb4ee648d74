package dev.quintmbt.junit.internal.replay;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.store.ReplayResult;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.junit.internal.convert.RecordIntrospector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Records which steps, variables and projections the adapters of one replay compared, and at which values. */
public final class ComparisonCoverage {
    private static final int MAX_DEPENDENCY_PROBES = 8;
    /** Bounds the result size, since labels may contain ids. */
    private static final int MAX_STORED_LABELS = 100;

    private final BitSet coveredSteps = new BitSet();
    private final Map<String, List<String>> variables = new TreeMap<>();
    private final Map<String, List<String>> partialVariables = new TreeMap<>();
    private final Map<String, List<String>> projections = new TreeMap<>();
    private final Map<String, Integer> probeCounts = new HashMap<>();
    private final Map<String, Set<String>> dependencies = new HashMap<>();
    private final boolean recordsValues;
    private @Nullable SpecState<?> initialState;
    private boolean comparedChange;

    /** @param recordsValues false to record only the steps, for a run that meets no obligation */
    public ComparisonCoverage(boolean recordsValues) {
        this.recordsValues = recordsValues;
    }

    void setInitialState(SpecState<?> state) {
        initialState = state;
    }

    /** Marks {@code firstStep} to {@code step}, inclusive: a comparison covers all earlier steps of its adapter. */
    void markCovered(int firstStep, int step) {
        coveredSteps.set(firstStep, step + 1);
    }

    BitSet getCoveredSteps() {
        return coveredSteps;
    }

    public void recordVariable(String name, Value expected) {
        if (recordsValues) {
            recordValue(variables, name, expected);
            comparedChange = comparedChange
                    || !expected.equals(requireNonNull(initialState).getValues().get(name));
        }
    }

    public <S> void recordProjection(String label, Function<S, ?> projection, Value expected, SpecState<S> state) {
        if (!recordsValues) {
            return;
        }
        Object current = projection.apply(state.getObject());
        if (projections.size() < MAX_STORED_LABELS || projections.containsKey(label)) {
            recordValue(projections, label, expected);
        }
        comparedChange = comparedChange
                || isResultChanged(
                        current, projection, requireNonNull(initialState).getObject());
        Set<String> names = dependencies.computeIfAbsent(label, _ -> new HashSet<>());
        if (probeCounts.merge(label, 1, Integer::sum) <= MAX_DEPENDENCY_PROBES) {
            findDependencies(projection, state.getObject(), current, names);
        }
        names.forEach(name -> recordValue(
                partialVariables, name, requireNonNull(state.getValues().get(name))));
    }

    public ReplayResult.Comparisons toComparisons(ReplayResult.@Nullable Adaptation adaptation) {
        return new ReplayResult.Comparisons(
                coveredSteps.stream().boxed().toList(),
                variables,
                partialVariables,
                projections,
                comparedChange,
                adaptation);
    }

    private static void recordValue(Map<String, List<String>> values, String name, Value value) {
        List<String> fingerprints = values.computeIfAbsent(name, _ -> new ArrayList<>());
        if (fingerprints.size() < 2) {
            String fingerprint = Long.toHexString(value.getFingerprint());
            if (!fingerprints.contains(fingerprint)) {
                fingerprints.add(fingerprint);
            }
        }
    }

    /** Adds to {@code names} the variables that {@code projection} depends on, by perturbing each in turn. */
    private static <S> void findDependencies(
            Function<S, ?> projection, S state, @Nullable Object original, Set<String> names) {
        RecordIntrospector.RecordDescriptor descriptor = RecordIntrospector.describeRecord(state.getClass());
        Object[] components = descriptor.readComponents(state);
        for (int i = 0; i < components.length; i++) {
            for (Object perturbed : listPerturbedValues(components[i])) {
                Object[] changed = components.clone();
                changed[i] = perturbed;
                if (!names.contains(descriptor.names().get(i))
                        && isResultChanged(original, projection, descriptor.newInstance(changed))) {
                    names.add(descriptor.names().get(i));
                }
            }
        }
    }

    private static List<@Nullable Object> listPerturbedValues(Object value) {
        if (value instanceof Long number) {
            return List.of(number + 1, Long.MIN_VALUE, Long.MAX_VALUE);
        }
        return value instanceof Boolean flag ? List.of(!flag) : Collections.singletonList(null);
    }

    @SuppressWarnings("unchecked")
    private static <S> boolean isResultChanged(@Nullable Object original, Function<S, ?> projection, Object state) {
        try {
            return !Objects.deepEquals(original, projection.apply((S) state));
        } catch (RuntimeException _) {
            return true;
        }
    }
}
