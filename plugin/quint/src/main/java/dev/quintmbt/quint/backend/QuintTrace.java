package dev.quintmbt.quint.backend;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.eval.FoldOrders;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.CompositeValue;
import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.TupleValue;
import dev.quintmbt.core.value.UnboundedIntSet;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueDiff;
import dev.quintmbt.core.value.VariantValue;
import dev.quintmbt.quint.link.LinkedSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A trace returned by Quint's evaluator: its states, and the nondeterministic choices that produced each. */
final class QuintTrace {
    private final LinkedSpec linkedSpec;
    private final Model model;
    private final JsonNode traceJson;
    private final Map<String, StrValue> internedStrings = new HashMap<>();
    private final List<Map<String, Value>> states = new ArrayList<>();
    private final Set<String> allKeys = new HashSet<>();
    private final Map<Variable, List<String>> keysByVariable = new HashMap<>();
    private final Map<Integer, List<Choice>> choices = new TreeMap<>();

    /** Sentinel for a set that the bridge could not enumerate. */
    private static final Value NON_ENUMERABLE_SET = UnboundedIntSet.INT;

    QuintTrace(LinkedSpec linkedSpec, JsonNode traceJson) {
        this.linkedSpec = linkedSpec;
        this.model = linkedSpec.model();
        this.traceJson = traceJson;
        Map<String, Value> previousState = Map.of();
        for (JsonNode state : traceJson.path("states")) {
            Map<String, Value> values = new HashMap<>();
            for (String key : state.propertyNames()) {
                values.put(key, parseValue(state.path(key), previousState.get(key)));
            }
            states.add(values);
            allKeys.addAll(values.keySet());
            previousState = values;
        }
        for (JsonNode choice : traceJson.path("choices")) {
            choices.computeIfAbsent(choice.path(0).asInt(0), state -> new ArrayList<>())
                    .add(new Choice(choice.path(1).asInt(0), parseValue(choice.path(2), null)));
        }
    }

    int getLength() {
        return states.size();
    }

    List<Choice> getChoices(int stateIndex) {
        return choices.getOrDefault(stateIndex, List.of());
    }

    List<Choice> getAllChoices() {
        return choices.values().stream().flatMap(List::stream).toList();
    }

    /** Adds the fold orders logged for the states {@code fromState} to {@code toState}, both inclusive. */
    void addFolds(FoldOrders foldOrders, int fromState, int toState) {
        for (JsonNode fold : traceJson.path("folds")) {
            if (fold.path(0).asInt(0) >= fromState && fold.path(0).asInt(0) <= toState) {
                foldOrders.putOrder(fold.path(1).asInt(0), parseItems(fold.path(2), List.of()));
            }
        }
    }

    /** Returns the indices of the states that assign at least one variable. */
    List<Integer> listNonEmptyStateIndices() {
        return IntStream.range(0, states.size())
                .filter(index -> !states.get(index).isEmpty())
                .boxed()
                .toList();
    }

    /** Compares the state at {@code index} with {@code engineState}. Quint's value is first in each difference. */
    @SuppressWarnings("ReferenceEquality") // NON_ENUMERABLE_SET is a sentinel, compared by identity.
    List<ValueDiff> diffState(int index, Value[] engineState) {
        List<ValueDiff> differences = new ArrayList<>();
        for (Variable variable : model.variables().subList(0, engineState.length)) {
            Value quintValue = findValue(variable, states.get(index));
            Value engineValue = engineState[variable.index()];
            if (!(quintValue == NON_ENUMERABLE_SET && engineValue instanceof SetValue)) {
                differences.addAll(ValueDiff.between(variable.name(), quintValue, engineValue));
            }
        }
        return differences;
    }

    private @Nullable Value findValue(Variable variable, Map<String, Value> state) {
        for (String key : keysByVariable.computeIfAbsent(variable, this::findKeys)) {
            Value value = state.get(key);
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    /** Quint's key for a variable is its declaration id, followed by the namespaces of the innermost instance. */
    private List<String> findKeys(Variable variable) {
        int id = variable.symbol().site();
        boolean hasMultipleInstances = model.variables().stream()
                .anyMatch(other -> !other.equals(variable) && other.symbol().site() == id);
        List<String> namespaces = linkedSpec.getQuintNamespaces(variable.symbol());
        return allKeys.stream()
                .filter(text -> {
                    List<String> key = List.of(text.split("#", -1));
                    return key.get(0).equals(String.valueOf(id))
                            && (!hasMultipleInstances
                                    || (namespaces.isEmpty()
                                            ? key.size() == 1
                                            : Collections.indexOfSubList(key, namespaces) > 0));
                })
                .toList();
    }

    /** @param previous the counterpart of the value in the state before, to which the bridge's encoding refers */
    private Value parseValue(JsonNode node, @Nullable Value previous) {
        if (node.isNull()) {
            return requireNonNull(previous);
        } else if (node.isBoolean()) {
            return BoolValue.of(node.booleanValue());
        } else if (node.isNumber()) {
            return IntValue.of(node.longValue());
        } else if (node.isString()) {
            return internedStrings.computeIfAbsent(node.stringValue(), StrValue::of);
        }
        List<Value> previousItems =
                previous instanceof CompositeValue composite ? Arrays.asList(composite.getItems()) : List.of();
        return switch (node.path(0).asString("")) {
            case "Int" -> IntValue.parse(node.path(1).asString(""));
            case "Tup" -> new TupleValue(parseItems(node, previousItems));
            case "List" -> new ListValue(parseItems(node, previousItems));
            case "Set" -> EnumeratedSet.of(parseItems(node, List.of()));
            case "SetUpdate" ->
                ((SetValue) requireNonNull(previous))
                        .exclude((SetValue) parseValue(node.path(1), null))
                        .union((SetValue) parseValue(node.path(2), null));
            case "Variant" ->
                new VariantValue(
                        (StrValue) parseValue(node.path(1), null),
                        parseValue(
                                node.path(2), previous instanceof VariantValue variant ? variant.getPayload() : null));
            case "Map" -> parseMap(node);
            case "MapUpdate" -> applyMapUpdate(node, (MapValue) requireNonNull(previous));
            case "Rec" -> parseRecord(node, previous);
            default -> NON_ENUMERABLE_SET;
        };
    }

    private Value parseMap(JsonNode node) {
        Value[] items = parseItems(node, List.of());
        return MapValue.ofPairs(IntStream.range(0, items.length / 2)
                .mapToObj(i -> new TupleValue(items[2 * i], items[2 * i + 1]))
                .toArray(Value[]::new));
    }

    private Value applyMapUpdate(JsonNode node, MapValue previous) {
        MapValue map = previous;
        for (int i = 1; i < node.size(); i += 2) {
            Value key = parseValue(node.path(i), null);
            map = map.put(key, parseValue(node.path(i + 1), previous.find(key)));
        }
        return map;
    }

    private Value parseRecord(JsonNode node, @Nullable Value previous) {
        Map<String, Value> fields = new HashMap<>();
        for (int i = 1; i < node.size(); i += 2) {
            String name = node.path(i).asString("");
            fields.put(
                    name,
                    parseValue(node.path(i + 1), previous instanceof RecordValue record ? record.get(name) : null));
        }
        return RecordValue.of(fields);
    }

    private Value[] parseItems(JsonNode node, List<Value> previousItems) {
        Value[] items = new Value[node.size() - 1];
        Arrays.setAll(items, i -> parseValue(node.path(i + 1), i < previousItems.size() ? previousItems.get(i) : null));
        return items;
    }
}
