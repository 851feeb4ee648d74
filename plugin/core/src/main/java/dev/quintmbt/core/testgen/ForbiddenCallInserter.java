package dev.quintmbt.core.testgen;

import dev.quintmbt.core.conformance.ForbiddenCallGenerator;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueStructure;
import dev.quintmbt.core.value.VariantValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Inserts forbidden calls into traces until each refusal reason is covered {@code INSERTIONS_PER_KIND} times. */
public final class ForbiddenCallInserter {
    private static final int INSERTIONS_PER_KIND = 3;
    private static final int MAX_CONSECUTIVE_INSERTIONS = 3;
    private static final long BUDGET = 60_000_000;

    private final ForbiddenCallGenerator forbiddenCalls;
    private final ProbeEvaluator probeEvaluator;
    private final Map<Long, Integer> insertionCounts = new HashMap<>();
    private final Set<Long> visited = new HashSet<>();
    private final SplitMix64Random random = new SplitMix64Random(0);

    public ForbiddenCallInserter(TransitionReplayer replayer) {
        this.forbiddenCalls = new ForbiddenCallGenerator(replayer);
        this.probeEvaluator = new ProbeEvaluator(replayer);
    }

    public List<Transition> insertForbiddenCalls(List<Transition> transitions) {
        List<Transition> result = new ArrayList<>();
        for (Transition transition : transitions) {
            result.add(transition);
            // The key includes the action, since one spec state may correspond to several implementation states.
            if (probeEvaluator.getCost() < BUDGET
                    && visited.add(probeEvaluator.computeRelevantStateFingerprint(transition.state())
                            + transition.calls().get(0).action().hashCode())) {
                addRefusals(transition, result);
            }
        }
        return result;
    }

    private void addRefusals(Transition previous, List<Transition> result) {
        List<Transition> candidates = new ArrayList<>(forbiddenCalls.generateCandidates(previous.state()));
        random.shuffle(candidates);
        int limit = result.size() + MAX_CONSECUTIVE_INSERTIONS;
        Set<Value> stateValues = States.collectSubvalues(previous.state());
        for (Transition candidate : candidates) {
            OptionalLong refusalHash = probeEvaluator.hashRefusalReason(previous.state(), candidate);
            if (refusalHash.isEmpty()) {
                continue;
            }
            long kind = refusalHash.getAsLong()
                    + 2L * findEntryVariantLabels(stateValues, candidate).hashCode();
            if (insertionCounts.getOrDefault(kind, 0) < (result.size() < limit ? INSERTIONS_PER_KIND : 1)
                    && forbiddenCalls.isForbidden(
                            previous.state(), candidate.calls().get(0))) {
                insertionCounts.merge(kind, 1, Integer::sum);
                result.add(candidate);
            }
        }
    }

    /**
     * Returns the variant labels in the map entries whose keys are arguments of {@code refused}. A single guard in the
     * spec may correspond to a separate check per label in the implementation.
     */
    private static Set<String> findEntryVariantLabels(Set<Value> stateValues, Transition refused) {
        Set<Value> entryValues = new HashSet<>();
        for (Value value : stateValues) {
            if (value instanceof MapValue map) {
                IntStream.range(0, map.getSize())
                        .filter(i -> refused.calls()
                                .get(0)
                                .arguments()
                                .containsValue(map.getKeys().getElements()[i]))
                        .forEach(i -> ValueStructure.collectSubvalues(map.getValue(i), entryValues));
            }
        }
        return entryValues.stream()
                .filter(VariantValue.class::isInstance)
                .map(value -> ((VariantValue) value).getLabel())
                .collect(Collectors.toSet());
    }
}
