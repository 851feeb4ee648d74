package dev.quintmbt.pipeline.oracle;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * The context of the reference interpretation. Values are Java integers, strings, sets and maps.
 *
 * @param qualifier the prefix of the current instance's variables in {@code state}, such as {@code left::}
 * @param bindings the constants, parameters and local names
 * @param executed accumulates the constructs that are evaluated
 */
record Environment(Map<String, Object> state, String qualifier, Map<String, Object> bindings, Set<Construct> executed) {
    Environment(Map<String, Object> state, Set<Construct> executed) {
        this(state, "", Map.of(), executed);
    }

    Object getValue(String name) {
        return bindings.containsKey(name) ? bindings.get(name) : requireNonNull(state.get(qualifier + name), name);
    }

    Environment bind(String name, Object value) {
        Map<String, Object> extended = new HashMap<>(bindings);
        extended.put(name, value);
        return new Environment(state, qualifier, extended, executed);
    }

    Environment enterInstance(String instanceQualifier) {
        return new Environment(state, instanceQualifier, Map.of(), executed);
    }

    void recordIf(boolean condition, Construct construct) {
        if (condition) {
            executed.add(construct);
        }
    }
}
