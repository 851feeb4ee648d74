package dev.quintmbt.pipeline.report;

import java.util.Optional;

/** Tells whether the build asked the test runner to leave out a generated test. */
@FunctionalInterface
public interface TestSelector {
    /** Returns the option that skips or excludes the class {@code testClass}; empty if it was to run. */
    Optional<String> findExclusion(String testClass);
}
