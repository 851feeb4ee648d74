package dev.quintmbt.core.trace;

import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueDiff;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * A list of calls and the resulting state.
 *
 * @param calls empty only in a trace from another tool
 * @param choices the value of each {@code nondet} that the step evaluated
 */
public record Step(List<Call> calls, List<Choice> choices, Map<String, Value> state) {

    public record Choice(String name, Value value) {}

    public String formatLabel() {
        StringJoiner label = new StringJoiner("; ");
        calls.forEach(call -> label.add(call.formatWithResult()));
        return label.toString();
    }

    /** Returns the differences between {@code previousState} and this step's state. */
    public List<ValueDiff> computeChangesSince(Map<String, Value> previousState) {
        List<ValueDiff> changes = new ArrayList<>();
        state.forEach((name, value) -> changes.addAll(ValueDiff.between(name, previousState.get(name), value)));
        return changes;
    }
}
