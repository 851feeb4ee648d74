package dev.quintmbt.core.testgen;

import static dev.quintmbt.core.value.Fingerprints.combine;

import dev.quintmbt.core.value.Value;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Infers which output variables each action writes, and which actions are queries. */
final class OutputClassifier {
    private final int[] outputVariables;
    private final Map<Long, BitSet> writtenVariablesByAction = new HashMap<>();
    private final Set<Long> effectfulActions = new HashSet<>();

    /**
     * The values that a step wrote to output variables.
     *
     * @param shapeHash equal for outputs of the same shape
     * @param valueHash equal for equal outputs
     * @param isQuery whether no step of the action has had an effect so far
     */
    record Output(long shapeHash, long valueHash, boolean isQuery) {
        static final Output NONE = new Output(0, 0, false);
    }

    OutputClassifier(int[] outputVariables) {
        this.outputVariables = outputVariables;
    }

    /** Ignores output variables that the action has not changed so far, since they hold another action's output. */
    Output classifyOutput(Value[] from, ProbeResult probeResult, boolean hasEffect) {
        if (hasEffect) {
            effectfulActions.add(probeResult.actionHash);
        }
        BitSet writtenVariables =
                writtenVariablesByAction.computeIfAbsent(probeResult.actionHash, action -> new BitSet());
        long shapeHash = 0;
        long valueHash = 0;
        for (int variable : outputVariables) {
            Value output = probeResult.transition.state()[variable];
            if (from[variable] != null
                    && output != null
                    && (writtenVariables.get(variable) || !output.isEqualTo(from[variable]))) {
                writtenVariables.set(variable);
                shapeHash = combine(shapeHash, AccessPaths.hashShape(output));
                valueHash = combine(valueHash, output.getFingerprint());
            }
        }
        return new Output(shapeHash, valueHash, !effectfulActions.contains(probeResult.actionHash));
    }
}
