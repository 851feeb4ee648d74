package dev.quintmbt.pipeline.oracle;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The names that a generated expression may read. */
record VariableScope(Map<String, ValueType> types) {
    static final VariableScope EMPTY = new VariableScope(Map.of());

    VariableScope declare(String name, ValueType type) {
        Map<String, ValueType> extended = new HashMap<>(types);
        extended.put(name, type);
        return new VariableScope(extended);
    }

    VariableScope declareVariables(String qualifier, List<ValueType> variables) {
        VariableScope scope = this;
        for (ValueType variable : variables) {
            scope = scope.declare(qualifier + variable.variableName, variable);
        }
        return scope;
    }

    /** Sorted, so that the seed alone determines which name is drawn. */
    List<String> listNames(ValueType type) {
        return types.keySet().stream()
                .filter(name -> types.get(name) == type)
                .sorted()
                .toList();
    }
}
