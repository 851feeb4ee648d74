package dev.quintmbt.pipeline.oracle;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Converts the engine's states to Java collections, so that no comparison relies on the engine's equality. */
final class StateConverter {
    private StateConverter() {}

    static Map<String, Object> convertState(Model model, Value[] state) {
        Map<String, Object> converted = new HashMap<>();
        model.toValuesByName(state).forEach((name, value) -> converted.put(name, convertValue(value)));
        return converted;
    }

    private static Object convertValue(Value value) {
        return switch (value) {
            case IntValue integer -> integer.toBigInteger().intValueExact();
            case StrValue string -> string.getText();
            case SetValue set ->
                Arrays.stream(set.getElements())
                        .map(StateConverter::convertValue)
                        .collect(toSet());
            case MapValue map ->
                IntStream.range(0, map.getValues().length)
                        .boxed()
                        .collect(toMap(
                                index -> convertValue(map.getKeys().getElement(index)),
                                index -> convertValue(map.getValues()[index])));
            default -> throw new IllegalArgumentException("No generated variable has the type of value " + value);
        };
    }
}
