package dev.quintmbt.core.testgen;

import dev.quintmbt.core.eval.DomainSampler;
import dev.quintmbt.core.transition.Successor;
import dev.quintmbt.core.transition.SuccessorGenerator;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Enumerates all maximal paths of a small acyclic model by depth-first search, omitting stuttering steps. */
final class PathEnumerator {
    private static final int MAX_PATHS = 64;
    private static final int MAX_LENGTH = 64;
    private static final int MAX_SUCCESSORS = 1000;
    private static final long BUDGET = 2_000_000;

    private final SuccessorGenerator successorGenerator;
    private final List<List<Transition>> completePaths = new ArrayList<>();
    private final List<Transition> path = new ArrayList<>();
    private final long costLimit;

    private PathEnumerator(SuccessorGenerator successorGenerator) {
        this.successorGenerator = successorGenerator;
        this.costLimit = successorGenerator.getTotalCost() + BUDGET;
    }

    static Optional<List<List<Transition>>> enumeratePaths(SuccessorGenerator successorGenerator) {
        PathEnumerator enumerator = new PathEnumerator(successorGenerator);
        return enumerator.visit(null) ? Optional.of(enumerator.completePaths) : Optional.empty();
    }

    /** Returns false if the paths from {@code state} contain a cycle or exceed a limit. */
    private boolean visit(Value @Nullable [] state) {
        DomainSampler domainSampler = new DomainSampler(MAX_SUCCESSORS);
        Optional<List<Successor>> successors = successorGenerator.listSuccessors(
                state, domainSampler, costLimit - successorGenerator.getTotalCost(), MAX_SUCCESSORS);
        if (successors.isEmpty()
                || !domainSampler.getSampledSites().isEmpty()
                || path.size() > MAX_LENGTH
                || successorGenerator.getTotalCost() > costLimit) {
            return false;
        }
        Set<List<Object>> seen = new HashSet<>();
        for (Successor successor : successors.get()) {
            Transition transition = successorGenerator.labelSuccessor(successor);
            if ((state == null || !transition.isStuttering(state))
                    && seen.add(List.of(transition.calls(), Arrays.asList(transition.state())))) {
                boolean hasCycle =
                        path.stream().anyMatch(earlier -> Arrays.equals(earlier.state(), transition.state()));
                path.add(transition);
                if (hasCycle || !visit(transition.state())) {
                    return false;
                }
                path.removeLast();
            }
        }
        if (seen.isEmpty() && state != null) {
            completePaths.add(List.copyOf(path));
        }
        return completePaths.size() <= MAX_PATHS;
    }
}
