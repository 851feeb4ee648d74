package dev.quintmbt.core.conformance;

import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueDiff;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A partial, type-checked description of a transition.
 *
 * @param calls null if unknown; their arguments may be incomplete
 * @param choices nondeterministic choices to try first, by binder name
 * @param state the known variables and views of the target state
 */
public record TransitionPattern(@Nullable List<Call> calls, List<Step.Choice> choices, Map<String, Value> state) {

    public static final TransitionPattern WILDCARD = new TransitionPattern(null, List.of(), Map.of());

    public static TransitionPattern of(Call call) {
        return new TransitionPattern(List.of(call), List.of(), Map.of());
    }

    /** Returns whether {@code actualCalls} match {@code calls}. Stutter calls match regardless of their names. */
    boolean matchesCalls(List<Call> actualCalls) {
        return calls == null || (calls.size() == actualCalls.size() && matchesPrefix(actualCalls, true));
    }

    /** Returns whether {@code actualCalls} match a prefix of {@code calls}. */
    boolean matchesPrefix(List<Call> actualCalls, boolean requiresAllArguments) {
        if (calls == null || actualCalls.size() > calls.size()) {
            return calls == null;
        }
        for (int i = 0; i < actualCalls.size(); i++) {
            Call expected = calls.get(i);
            Call call = actualCalls.get(i);
            if (expected.kind() != call.kind()
                    || (expected.kind() == Call.Kind.ACTION
                            && !expected.action().equals(call.action()))) {
                return false;
            }
            if (expected.result() != null
                    && call.result() != null
                    && !expected.result().isEqualTo(call.result())) {
                return false;
            }
            for (Map.Entry<String, Value> argument : expected.arguments().entrySet()) {
                Value value = call.arguments().get(argument.getKey());
                if (value == null ? requiresAllArguments : !value.isEqualTo(argument.getValue())) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Returns the differences between {@code actual} and {@code state}, with the value of {@code actual} first. */
    List<ValueDiff> diffState(Map<String, Value> actual) {
        List<ValueDiff> differences = new ArrayList<>();
        state.forEach((name, value) -> differences.addAll(ValueDiff.between(name, actual.get(name), value)));
        return differences;
    }
}
