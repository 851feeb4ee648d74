package dev.quintmbt.junit.internal.concurrent;

import dev.quintmbt.core.linearizability.Operation;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.junit.Observation;
import dev.quintmbt.junit.SpecAdapter;
import dev.quintmbt.junit.SpecBinding;
import dev.quintmbt.junit.internal.replay.AdapterSession;
import dev.quintmbt.junit.internal.replay.ComparisonCoverage;
import dev.quintmbt.junit.internal.replay.SpecState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Compares an adapter's state, after its threads have finished, with the end states of their linearizations. */
public final class FinalObserver<A extends SpecAdapter<S, C>, S, C> {
    private final SpecBinding<A, S, C> binding;
    private final A adapter;
    private boolean hasComparison;

    public FinalObserver(SpecBinding<A, S, C> binding, A adapter) {
        this.binding = binding;
        this.adapter = adapter;
    }

    /** Returns null if the adapter's state fits one of {@code candidates}. */
    @Nullable
    HistoryFailure compareState(List<Map<String, Value>> candidates, Supplier<List<Operation>> history) {
        try {
            return readObservation(
                    new AdapterSession<>(binding, adapter, Duration.ZERO).observe(() -> createObservation(candidates)),
                    history);
        } catch (Throwable e) {
            return new HistoryFailure.Threw(history.get(), "observe", e);
        }
    }

    Observation<S> createObservation(List<Map<String, Value>> candidates) {
        List<SpecState<S>> states = new ArrayList<>(candidates.size());
        candidates.forEach(values -> states.add(binding.createState(values)));
        return new Observation<>(
                states,
                true,
                new ComparisonCoverage(false),
                binding.getStoredSpec().getUnreadResults());
    }

    /** Returns null if the comparisons that the adapter made in {@code observation} left a candidate. */
    @Nullable
    HistoryFailure readObservation(Observation<S> observation, Supplier<List<Operation>> history) {
        hasComparison = observation.hasComparison();
        List<Observation.Mismatch> mismatches = observation.finishObservation();
        return mismatches.isEmpty() ? null : new HistoryFailure.WrongState(history.get(), mismatches);
    }

    boolean hasComparison() {
        return hasComparison;
    }
}
