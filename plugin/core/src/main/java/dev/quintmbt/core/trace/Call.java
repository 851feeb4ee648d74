package dev.quintmbt.core.trace;

import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValuePrinter;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One adapter operation in a step.
 *
 * @param arguments in parameter order, without the optional ones that are absent
 * @param result what the method returns; null if it returns nothing, or the result is not known
 */
public record Call(
        Kind kind,
        String action,
        Map<String, Value> arguments,
        @Nullable Value result) {

    public enum Kind {
        /** Create a new adapter. */
        INIT,
        /** Call a method. */
        ACTION,
        /** No call: the action has no adapter method. */
        STUTTER,
        /** Call a method that is disabled in this state. The code must refuse it and leave its state unchanged. */
        REFUSED,
        /** No call: the code takes this action by itself. */
        INTERNAL
    }

    public Call(Kind kind, String action, Map<String, Value> arguments) {
        this(kind, action, arguments, null);
    }

    public Call withResult(@Nullable Value newResult) {
        return new Call(kind, action, arguments, newResult);
    }

    /** For example {@code get(1) -> Hit(10)}. */
    public String formatWithResult() {
        return result == null ? toString() : this + " -> " + ValuePrinter.printAbbreviated(result);
    }

    public static Call internal(String action) {
        return new Call(Kind.INTERNAL, action, Map.of());
    }

    public boolean callsMethod() {
        return kind == Kind.ACTION || kind == Kind.REFUSED;
    }

    public Call withKind(Kind newKind) {
        return new Call(newKind, action, arguments);
    }

    public static Call init(String action) {
        return new Call(Kind.INIT, action, Map.of());
    }

    public static Call stutter(String action) {
        return new Call(Kind.STUTTER, action, Map.of());
    }

    /** For example {@code reserve("alice")}. */
    @Override
    public String toString() {
        if (!callsMethod()) {
            return kind == Kind.INTERNAL ? action + " [internal]" : action;
        }
        StringJoiner text = new StringJoiner(", ", action + "(", kind == Kind.REFUSED ? ") [forbidden]" : ")");
        arguments.values().forEach(value -> text.add(ValuePrinter.printAbbreviated(value)));
        return text.toString();
    }
}
