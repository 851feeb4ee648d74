package dev.quintmbt.core.shrink;

import dev.quintmbt.core.eval.DomainSampler;
import dev.quintmbt.core.testgen.ProbeEvaluator;
import dev.quintmbt.core.testgen.ProbeResult;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.transition.Successor;
import dev.quintmbt.core.transition.SuccessorGenerator;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Memoises the successors of each state, grouped by action. */
final class SuccessorCache {
    private static final int MAX_EXHAUSTIVE_DOMAIN_SIZE = 24;
    private static final int MAX_SUCCESSORS = 3000;
    private static final long BUDGET_PER_STATE = 1_000_000;

    private final SuccessorGenerator successorGenerator;
    private final ProbeEvaluator probeEvaluator;
    private final List<Value> hints;
    private final Map<Long, Map<String, List<Successor>>> successorsByFingerprint = new HashMap<>();
    private final Map<List<Object>, List<ProbeResult>> probeResultCache = new HashMap<>();

    private long cost;

    SuccessorCache(SuccessorGenerator successorGenerator, ProbeEvaluator probeEvaluator, List<Transition> original) {
        this.successorGenerator = successorGenerator;
        this.probeEvaluator = probeEvaluator;
        Set<Value> values = new LinkedHashSet<>();
        original.forEach(transition -> transition.choices().stream()
                .filter(successorGenerator.getReplayer().getConverter()::isNondet)
                .forEach(choice -> values.add(choice.value())));
        // Two steps may be replaceable by one with the sum of their amounts.
        List<IntValue> numbers = values.stream()
                .filter(IntValue.class::isInstance)
                .map(IntValue.class::cast)
                .limit(5)
                .toList();
        numbers.forEach(first -> numbers.forEach(second -> values.add(first.plus(second))));
        this.hints = List.copyOf(values);
    }

    long getCost() {
        return cost + successorGenerator.getTotalCost() + probeEvaluator.getCost();
    }

    static String getActionName(Transition transition) {
        return transition.calls().get(0).action();
    }

    /** Returns the names of the actions that are enabled in {@code state}. */
    Set<String> getEnabledActions(Value[] state) {
        return successorsByFingerprint
                .computeIfAbsent(
                        probeEvaluator.computeRelevantStateFingerprint(state), key -> enumerateSuccessors(state))
                .keySet();
    }

    List<ProbeResult> getSuccessors(Value @Nullable [] state, String action) {
        List<Object> key = List.of(state == null ? List.of() : States.toKey(state), action);
        long fingerprint = state == null ? 0 : probeEvaluator.computeRelevantStateFingerprint(state);
        List<ProbeResult> probeResults = probeResultCache.get(key);
        if (probeResults == null) {
            probeResults = new ArrayList<>();
            for (Successor successor : successorsByFingerprint
                    .computeIfAbsent(fingerprint, _ -> enumerateSuccessors(state))
                    .getOrDefault(action, List.of())) {
                ProbeResult probeResult = probeEvaluator.probeTransition(state, successor.choices());
                if (probeResult != null) {
                    probeResults.add(probeResult);
                }
            }
            probeResultCache.put(key, probeResults);
        }
        cost += 20L * probeResults.size();
        return probeResults;
    }

    /** Returns one transition per successor fingerprint that differs from the fingerprint of {@code state}. */
    List<Transition> findTransitionsToDistinctStates(Value[] state) {
        Set<Long> seen = new HashSet<>(Set.of(probeEvaluator.computeRelevantStateFingerprint(state)));
        return getEnabledActions(state).stream()
                .flatMap(action -> getSuccessors(state, action).stream())
                .map(ProbeResult::getTransition)
                .filter(transition -> seen.add(probeEvaluator.computeRelevantStateFingerprint(transition.state())))
                .toList();
    }

    /** Returns the successors of {@code state}, by action. */
    private Map<String, List<Successor>> enumerateSuccessors(Value @Nullable [] state) {
        Map<String, List<Successor>> byAction = new TreeMap<>();
        int[] count = {0};
        successorGenerator.forEachSuccessor(
                state,
                new DomainSampler(MAX_EXHAUSTIVE_DOMAIN_SIZE).withHints(() -> hints),
                BUDGET_PER_STATE,
                successor -> {
                    String action = getActionName(successorGenerator.labelSuccessor(successor));
                    byAction.computeIfAbsent(action, key -> new ArrayList<>()).add(successor);
                    return ++count[0] == MAX_SUCCESSORS;
                });
        cost += 30L * count[0];
        return byAction;
    }
}
