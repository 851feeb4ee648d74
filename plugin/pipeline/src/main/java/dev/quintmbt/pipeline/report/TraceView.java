package dev.quintmbt.pipeline.report;

import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.store.ReplayResult;
import java.util.List;

/**
 * A trace and its test result, as serialised in the report.
 *
 * @param status "passed", "failed", "flaky" or "not run"; for a counterexample that is not replayed, "expected" or "spec"
 * @param shrunk the id of the short trace that explains its failure; empty if there is none
 * @param steps a list of {@link dev.quintmbt.core.trace.StepView}
 */
public record TraceView(
        String id,
        String kind,
        String description,
        String test,
        String status,
        String message,
        int failedStep,
        List<ReplayResult.Mismatch> mismatches,
        String shrunk,
        Json.Raw steps) {}
