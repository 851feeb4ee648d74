package dev.quintmbt.pipeline.report;

import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.core.store.ReplayResult;
import dev.quintmbt.pipeline.gate.ReplayResults;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The result of a fuzz test or a concurrent test, as serialised in the report.
 *
 * @param kind "fuzz" or "concurrent"
 * @param status "passed", "failed", "flaky" or "not run"
 * @param summary what it covered, as a sentence
 * @param shrunk the id of the trace that explains its failure; empty if there is none
 */
public record GenerativeTestView(
        String kind,
        String test,
        String status,
        String summary,
        String message,
        String shrunk,
        ReplayResult.@Nullable Exploration exploration) {

    static List<GenerativeTestView> listTests(ReplayResults replays) {
        return replays.spec().generativeTests().keySet().stream()
                .sorted(Comparator.reverseOrder())
                .map(id -> createView(
                        id, replays.getTestName(id), replays.generativeResults().get(id)))
                .toList();
    }

    private static GenerativeTestView createView(String id, String test, @Nullable ReplayResult result) {
        boolean isFuzzTest = id.equals(OutputLayout.FUZZ);
        String label = isFuzzTest ? "Fuzzing " : "The concurrent test ";
        if (result == null || result.exploration() == null || result.status() == ReplayResult.Status.ABORTED) {
            return new GenerativeTestView(id, test, "not run", label + "did not run.", "", "", null);
        }
        return new GenerativeTestView(
                id,
                test,
                result.status().name().toLowerCase(Locale.ROOT),
                label + (result.status().isFailure() ? "failed after " : "passed: ")
                        + (isFuzzTest
                                ? result.exploration().formatFuzzing()
                                : result.exploration().formatConcurrency()) + ".",
                result.message(),
                result.shrunk().isEmpty() ? "" : TraceViewLoader.SHRUNK_PREFIX + result.shrunk(),
                result.exploration());
    }
}
