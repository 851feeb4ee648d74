package dev.quintmbt.core.testgen;

import java.util.List;

/** The contexts with which a step's features are paired to form goals. The weights were tuned on the bug benchmark. */
enum ContextKind {
    /** The step's own features. */
    OWN(10),
    /** The state and argument features of the step's source state. */
    FACTS(20),
    /** The features of the last few steps. Corrupt internal state is observable only in a later call. */
    RECENT(2),
    /** The features of all steps in the history window. */
    EARLIER(1),
    /** The features of the effectful steps between two equal calls with different results. Targets stale caches. */
    CHANGED_ANSWER(20),
    /**
     * Like {@link #CHANGED_ANSWER}, but only steps that share no argument with the query. Targets missing indirect
     * cache invalidation.
     */
    CHANGED_FROM_AFAR(100),
    /**
     * The index of the only argument in which a query differs from a recent one with a different output. Targets
     * incomplete cache keys.
     */
    OTHER_QUESTION(300);

    static final List<ContextKind> ALL = List.of(values());

    final int weight;

    ContextKind(int weight) {
        this.weight = weight;
    }

    /** Returns whether the bit indices of this context are step feature ids. */
    boolean usesStepFeatureIds() {
        return this != FACTS && this != OTHER_QUESTION;
    }
}
