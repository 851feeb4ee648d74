package dev.quintmbt.core.search;

import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.value.Value;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the states that need no expansion, because they differ from an earlier one only in variables that the step
 * action never reads, such as the result of the last call.
 */
final class DuplicateFilter {
    private final int[] readVariables;
    private final FingerprintSet expanded = new FingerprintSet(4);
    private final FingerprintSet deadlocked = new FingerprintSet(4);
    private long[] fingerprints = {};
    private final BitSet duplicates = new BitSet();

    private DuplicateFilter(int[] readVariables) {
        this.readVariables = readVariables;
    }

    /** Returns null if the step action of {@code system} reads every variable. */
    static @Nullable DuplicateFilter create(Model.TransitionSystem system) {
        int[] readVariables = Terms.listSubterms(system.step().term(), Term.Read.class).stream()
                .mapToInt(read -> read.variable().index())
                .distinct()
                .toArray();
        return readVariables.length < system.stateVariables().size() ? new DuplicateFilter(readVariables) : null;
    }

    /** Finds the duplicates in {@code frontier}, to which the indexes of the other methods then refer. */
    void startFrontier(Frontier frontier) {
        fingerprints = new long[frontier.size()];
        duplicates.clear();
        Value[] projection = new Value[readVariables.length];
        for (int i = 0; i < fingerprints.length; i++) {
            Value[] state = frontier.get(i);
            for (int j = 0; j < projection.length; j++) {
                projection[j] = state[readVariables[j]];
            }
            fingerprints[i] = States.computeFingerprint(projection);
            if (!expanded.add(fingerprints[i])) {
                duplicates.set(i);
            }
        }
    }

    boolean isDuplicate(int index) {
        return duplicates.get(index);
    }

    void recordDeadlock(int index) {
        deadlocked.add(fingerprints[index]);
    }

    long countDuplicateDeadlocks() {
        return duplicates.stream()
                .filter(index -> deadlocked.contains(fingerprints[index]))
                .count();
    }
}
