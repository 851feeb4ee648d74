package dev.quintmbt.pipeline.report;

import dev.quintmbt.core.source.SourceRange;
import dev.quintmbt.core.store.ReplayResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One distinct failure of a spec's checks or of its generated tests, as serialised in the report. The first components
 * are those of {@link FailureSummary}.
 *
 * @param traceFile the ITF file of {@code trace}, relative to the project
 * @param exception what the adapter threw
 * @param tests the generated tests that fail in this way; the one that {@code rerun} runs is first
 * @param replayCount how many of {@code tests} replay a stored trace
 * @param obligations the ids of those that the failing step exercises, or that the failing definition has
 * @param definitions those at which it lies, if they cite a requirement
 * @param requirements the ids of those that {@code definitions} cite
 * @param rerunOptions the names of the build's {@code -D} options, which {@code rerun} must be given too
 */
public record FailureView(
        String kind,
        @Nullable String name,
        List<String> alsoViolated,
        @Nullable SourceRange at,
        @Nullable String trace,
        List<String> calls,
        String headline,
        String message,
        @Nullable String traceFile,
        List<ReplayResult.Mismatch> mismatches,
        @Nullable String exception,
        List<String> tests,
        int replayCount,
        List<String> obligations,
        List<String> definitions,
        List<String> requirements,
        @Nullable String rerun,
        @Nullable String rerunOptions,
        @Nullable String pin) {}
