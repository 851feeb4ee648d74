package dev.quintmbt.junit.internal.replay;

import dev.quintmbt.core.store.ReplayDescriptor;

/** Describes the tool that runs the tests. */
final class TestJvm {
    private TestJvm() {}

    /**
     * Returns whether the main class is one of PIT's. A failure then belongs to a mutant, and only has to be quick: PIT
     * counts a test that overruns its timeout as a kill.
     */
    static boolean isStartedByPit() {
        return System.getProperty("sun.java.command", "").startsWith("org.pitest.");
    }

    /** Returns whether the build prints each stored failure in full after the tests. */
    static boolean hasBriefFailures() {
        return Boolean.getBoolean(ReplayDescriptor.BRIEF_FAILURES_PROPERTY);
    }
}
