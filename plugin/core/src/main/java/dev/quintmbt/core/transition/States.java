package dev.quintmbt.core.transition;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.value.Fingerprints;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueException;
import dev.quintmbt.core.value.ValuePrinter;
import dev.quintmbt.core.value.ValueStructure;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Helpers for states, which are arrays with a null for each variable that is not assigned. */
public final class States {
    private States() {}

    /** Returns a non-zero 64-bit hash of {@code state}. */
    public static long computeFingerprint(@Nullable Value[] state) {
        long hash = 0;
        for (Value value : state) {
            hash = Fingerprints.combine(hash, value == null ? 1 : value.getFingerprint());
        }
        long mixed = Fingerprints.mix(hash);
        return mixed == 0 ? 1 : mixed;
    }

    public static boolean isEmpty(@Nullable Value[] state) {
        return Arrays.stream(state).allMatch(Objects::isNull);
    }

    /** Returns every distinct value in {@code state}, at any nesting depth. */
    public static Set<Value> collectSubvalues(Value[] state) {
        Set<Value> subvalues = new LinkedHashSet<>();
        Arrays.stream(state)
                .filter(Objects::nonNull)
                .forEach(value -> ValueStructure.collectSubvalues(value, subvalues));
        return subvalues;
    }

    /** Returns an error if {@code state} cannot be serialized to ITF, as when it contains an infinite set. */
    public static Optional<EvaluationException> findSerializationError(Model model, @Nullable Value[] state) {
        for (int i = 0; i < state.length; i++) {
            try {
                // Hashing materializes every set in the value.
                int _ = Objects.hashCode(state[i]);
            } catch (ValueException e) {
                Variable variable = model.variables().get(i);
                return Optional.of(new EvaluationException(
                        variable.symbol().site(),
                        "A trace (ITF) cannot hold the value of " + variable.name() + ", which is "
                                + ValuePrinter.printAbbreviated(requireNonNull(state[i])) + ". " + e.getMessage()
                                + ". Keep a finite value in the variable."));
            }
        }
        return Optional.empty();
    }

    /** Returns a key that is equal for equal states only, unlike a fingerprint. */
    public static List<Value> toKey(Value[] state) {
        return Arrays.asList(state);
    }
}
