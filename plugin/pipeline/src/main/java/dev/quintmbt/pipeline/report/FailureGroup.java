package dev.quintmbt.pipeline.report;

import dev.quintmbt.core.store.ReplayResult;
import dev.quintmbt.pipeline.gate.ReplayResults;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The failed and flaky tests of one distinct failure.
 *
 * @param tests the one whose result explains the failure best is first
 */
record FailureGroup(List<TestResult> tests) {
    record TestResult(String id, String testName, ReplayResult result) {}

    /** Groups the tests that share a shrunk trace or, failing that, the first test to fail alike. */
    static List<FailureGroup> listGroups(ReplayResults replays) {
        Map<String, TestResult> testsByName = new LinkedHashMap<>();
        replays.listAllResults().forEach((id, result) -> {
            if (result.status().isFailure()) {
                testsByName.put(replays.getTestName(id), new TestResult(id, replays.getTestName(id), result));
            }
        });
        Map<List<String>, List<TestResult>> groups = new LinkedHashMap<>();
        for (TestResult test : testsByName.values()) {
            ReplayResult.Cause cause = test.result().cause();
            TestResult first = cause == null ? test : testsByName.getOrDefault(cause.firstTest(), test);
            String savedId = first.result().shrunk();
            groups.computeIfAbsent(List.of(savedId, savedId.isEmpty() ? first.id() : ""), _ -> new ArrayList<>())
                    .add(test);
        }
        Comparator<TestResult> order = Comparator.comparing(
                        (TestResult test) -> !test.result().explains())
                .thenComparingInt(test -> test.result().failedStep());
        return groups.values().stream()
                .map(tests -> new FailureGroup(tests.stream().sorted(order).toList()))
                .toList();
    }
}
