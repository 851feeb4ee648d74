package dev.quintmbt.pipeline.gate;

import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.core.store.ReplayResult;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.cache.BuiltSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The results of one spec's generated tests in this build.
 *
 * @param results by trace id, for the tests that ran
 * @param generativeResults those of the fuzz test and the concurrent test, by id, if they ran
 * @param expectedTraceIds the ids of the traces whose tests were expected to run
 * @param hasStaleResults whether a result was ignored because its inputs digest or trace checksum differs
 */
public record ReplayResults(
        BuiltSpec spec,
        Map<String, ReplayResult> results,
        Map<String, ReplayResult> generativeResults,
        Set<String> expectedTraceIds,
        boolean hasStaleResults) {
    /**
     * @param inputsDigest the digest of the build's {@link dev.quintmbt.core.store.BuildInputs}
     * @param merged the result files of other jobs, by path suffix; empty to read only this build's results
     */
    public static ReplayResults read(
            ProjectLayout project, BuiltSpec spec, String inputsDigest, Optional<Map<String, List<Path>>> merged) {
        Path directory = project.getSpecOutputDirectory(spec.name());
        Map<String, ReplayResult> results = new TreeMap<>();
        Map<String, ReplayResult> generativeResults = new TreeMap<>();
        boolean hasStaleResults = false;
        for (String id : Stream.concat(spec.tests().keySet().stream(), spec.generativeTests().keySet().stream())
                .toList()) {
            List<Path> files = new ArrayList<>(List.of(directory.resolve(OutputLayout.getResultPath(id))));
            merged.ifPresent(otherJobFiles -> files.addAll(
                    otherJobFiles.getOrDefault(spec.name() + "/" + OutputLayout.getResultPath(id), List.of())));
            for (Path file : files) {
                ReplayResult result = Json.read(file, ReplayResult.class).orElse(null);
                if (result != null
                        && inputsDigest.equals(result.inputs())
                        && result.trace().equals(spec.checksums().getOrDefault(id, ""))) {
                    // If two jobs disagree, the failure takes precedence.
                    (spec.tests().containsKey(id) ? results : generativeResults)
                            .merge(id, result, BinaryOperator.maxBy(Comparator.comparing(ReplayResult::status)));
                } else if (result != null) {
                    hasStaleResults = true;
                }
            }
        }
        Set<String> expected = new TreeSet<>(spec.tests().keySet());
        expected.removeAll(merged.isPresent() ? List.of() : spec.inOtherShards());
        return new ReplayResults(spec, results, generativeResults, expected, hasStaleResults);
    }

    /** Returns the results of the replays, the fuzz test and the concurrent test, by id. */
    public Map<String, ReplayResult> listAllResults() {
        Map<String, ReplayResult> all = new TreeMap<>(results);
        all.putAll(generativeResults);
        return all;
    }

    /** Counts the failed tests of every kind. */
    public long countFailures() {
        return listAllResults().values().stream()
                .filter(result -> result.status() == ReplayResult.Status.FAILED)
                .count();
    }

    public long countByStatus(ReplayResult.Status status) {
        return results.values().stream()
                .filter(result -> result.status() == status)
                .count();
    }

    /** Returns the ids of the traces whose tests were expected to run, but have no result or were aborted. */
    public List<String> listUnfinishedTraces() {
        return expectedTraceIds.stream()
                .filter(id -> !results.containsKey(id) || results.get(id).status() == ReplayResult.Status.ABORTED)
                .toList();
    }

    /** Returns the simple class names of the tests for {@link #listUnfinishedTraces}. */
    public List<String> listUnfinishedTests() {
        return listUnfinishedTraces().stream().map(this::getTestName).toList();
    }

    /** Returns the simple names of the tests that failed, and passed when they were run again. */
    public List<String> listFlakyTests() {
        return listAllResults().entrySet().stream()
                .filter(entry -> entry.getValue().status() == ReplayResult.Status.FLAKY)
                .map(entry -> getTestName(entry.getKey()))
                .toList();
    }

    public String getTestName(String id) {
        String test = spec.tests().getOrDefault(id, spec.generativeTests().getOrDefault(id, ""));
        return test.substring(test.lastIndexOf('.') + 1);
    }

    Optional<ReplayResult> findPassedResult(String id) {
        return Optional.ofNullable(results.get(id)).filter(result -> result.status() == ReplayResult.Status.PASSED);
    }

    /** Merges one kind of comparison over the replays that passed: fingerprints of expected values, by name. */
    public Map<String, Set<String>> mergeComparisons(
            Function<ReplayResult.Comparisons, Map<String, List<String>>> kind) {
        Map<String, Set<String>> merged = new TreeMap<>();
        results.keySet().stream()
                .flatMap(id -> findPassedResult(id).stream())
                .forEach(result -> kind.apply(result.compared())
                        .forEach((name, values) -> merged.computeIfAbsent(name, _ -> new HashSet<>())
                                .addAll(values)));
        return merged;
    }
}
