package dev.quintmbt.core.testgen;

import dev.quintmbt.core.eval.Choice;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of replaying {@code choices} with probes.
 *
 * @param probeResult null if the choices yield no transition
 * @param extraGoals descriptions of the boundary, observation and expected-violation goals that it covers, by key
 */
record CandidateTransition(List<Choice> choices, @Nullable ProbeResult probeResult, Map<Long, String> extraGoals) {
    /** Returns a hash that is equal for candidates in the same input partition of the spec. */
    long computePartitionHash() {
        return probeResult == null
                ? 0
                : probeResult.computePartitionHash() + extraGoals.keySet().hashCode();
    }
}
