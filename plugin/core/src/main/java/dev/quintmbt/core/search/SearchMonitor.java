package dev.quintmbt.core.search;

import dev.quintmbt.core.value.Value;

/** Observes the states and transitions of a search on its worker threads. Its cost is not charged to the search. */
public interface SearchMonitor {
    /** Callable from any thread. */
    Task createTask();

    /** Whether the merged tasks found an error that fails the check, so that a long search may stop. */
    boolean hasFailure();

    /** Observes a range of one frontier. A state is visited and merged before any transition from it is visited. */
    interface Task {
        /** @param stateIndex states are numbered from 0 in the order in which they are found */
        void visitState(int stateIndex, Value[] state, boolean isInitial);

        /** Not called for a transition that leaves the state unchanged. The caller reuses {@code target}. */
        void visitTransition(int sourceIndex, Value[] source, Value[] target, long targetFingerprint);

        /** Publishes the results. The search calls this on one thread, in the order of the ranges. */
        void merge();
    }
}
