package dev.quintmbt.core.trace;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A line of a log: a call, the state observed after it, or both.
 *
 * @param otherFields the remaining fields, such as a timestamp, that are representable as Quint values
 */
public record LogEntry(
        @Nullable String action,
        Map<String, Value> arguments,
        Map<String, Value> state,
        Map<String, Value> otherFields) {
    /** One of {@code otherFields}, since it has a meaning only for an action that has a result. */
    public static final String RESULT = "result";

    private static final List<String> FIELDS = List.of("action", "args", "state");

    /** @throws dev.quintmbt.core.SpecException if the entry is malformed, or has a misspelled field name */
    public static LogEntry read(ItfValueParser parser) {
        List<String> action = new ArrayList<>();
        Map<String, Value> arguments = new LinkedHashMap<>();
        Map<String, Value> state = new LinkedHashMap<>();
        Map<String, Value> otherFields = new LinkedHashMap<>();
        List<String> fieldNames = new ArrayList<>();
        parser.readObject(name -> {
            fieldNames.add(name);
            switch (name) {
                case "action" -> action.add(parser.readText());
                case "args" -> arguments.putAll(parser.readFields());
                case "state" -> state.putAll(parser.readFields());
                default -> parser.readOptionalValue().ifPresent(value -> otherFields.put(name, value));
            }
        });
        boolean isComplete = !action.isEmpty() || (!state.isEmpty() && arguments.isEmpty());
        List<String> missingFields =
                FIELDS.stream().filter(field -> !fieldNames.contains(field)).toList();
        otherFields.forEach((name, value) -> {
            // A name such as "actor" or "stage" is also similar to one in FIELDS, but its value is not an object.
            if ((!isComplete || value instanceof RecordValue)
                    && Strings.findNearest(name, missingFields).isPresent()) {
                throw parser.createError(
                        "An entry has no field \"" + name + "\". " + Strings.formatSuggestion(name, missingFields));
            }
        });
        if (!isComplete) {
            throw parser.createError("An entry needs an \"action\", or a \"state\" alone");
        }
        return new LogEntry(action.isEmpty() ? null : action.get(0), arguments, state, otherFields);
    }
}
