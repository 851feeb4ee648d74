package dev.quintmbt.core.shrink;

import dev.quintmbt.core.transition.Transition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A prefix of a shrink candidate, as a linked list from its last transition.
 *
 * @param score the similarity to the failing trace
 * @param deduplicationKey equal for interchangeable prefixes
 */
record BeamNode(@Nullable BeamNode parent, Transition transition, int score, long deduplicationKey) {

    List<Transition> getTransitions() {
        List<Transition> transitions = new ArrayList<>();
        for (BeamNode node = this; node != null; node = node.parent) {
            transitions.add(node.transition);
        }
        Collections.reverse(transitions);
        return transitions;
    }
}
