package dev.quintmbt.core.transition;

import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.value.Value;
import java.util.Arrays;
import java.util.List;

/**
 * A transition: its choices, its adapter calls and its target state.
 *
 * @param state values by variable index, null for an unassigned variable; callers must not modify it
 */
@SuppressWarnings("ArrayRecordComponent")
public record Transition(List<Choice> choices, List<Call> calls, Value[] state) {

    public boolean isRefusal() {
        return calls.get(0).kind() == Call.Kind.REFUSED;
    }

    /** Whether this transition makes no adapter call and leaves {@code source} unchanged. */
    public boolean isStuttering(Value[] source) {
        return calls.get(0).kind() == Call.Kind.STUTTER && Arrays.equals(source, state);
    }
}
