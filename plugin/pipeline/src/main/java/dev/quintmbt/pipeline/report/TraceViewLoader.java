package dev.quintmbt.pipeline.report;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.io.Digest;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.core.store.ReplayResult;
import dev.quintmbt.core.store.TraceArchive;
import dev.quintmbt.core.trace.BinaryTraceReader;
import dev.quintmbt.core.trace.ItfReader;
import dev.quintmbt.core.trace.StepView;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.cache.BuiltSpec;
import dev.quintmbt.pipeline.gate.ReplayResults;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads stored traces for the report. Passing traces share a step and character budget, which limits its size. */
final class TraceViewLoader {

    static final String SHRUNK_PREFIX = "failure-";

    private final ProjectLayout project;
    private final Map<String, Map<String, byte[]>> archives = new HashMap<>();
    private final Map<Path, Optional<Trace>> tracesByFile = new HashMap<>();
    private final Map<String, StoredModel> models = new HashMap<>();
    private final long maxSteps;
    private long remainingSteps;
    private long remainingCharacters;

    private record RenderedTrace(int stateCount, String description, Json.Raw steps) {
        static final RenderedTrace EMPTY = new RenderedTrace(0, "", Json.Raw.of(List.of()));

        static RenderedTrace of(Trace trace) {
            return new RenderedTrace(
                    trace.steps().size(), trace.getDescription(), Json.Raw.of(StepView.of(trace.steps())));
        }
    }

    TraceViewLoader(ProjectLayout project, long maxSteps, long maxCharacters) {
        this.project = project;
        this.maxSteps = maxSteps;
        this.remainingSteps = maxSteps;
        this.remainingCharacters = maxCharacters;
    }

    List<TraceView> loadTraces(ReplayResults replays) {
        String spec = replays.spec().name();
        List<TraceView> traces = new ArrayList<>();

        for (String id : replays.spec().tests().keySet()) {
            ReplayResult result = replays.results().get(id);
            boolean failed = result != null && result.status().isFailure();
            String kind = requireNonNull(replays.spec().kinds().get(id)).getLabel();
            RenderedTrace trace = failed || (remainingSteps > 0 && remainingCharacters > 0)
                    ? chargeBudget(readArchivedTrace(replays.spec(), id)
                            .filter(archived -> failed || archived.steps().size() <= maxSteps)
                            .map(RenderedTrace::of)
                            .orElse(RenderedTrace.EMPTY))
                    : RenderedTrace.EMPTY;
            if (result == null || !failed) {
                traces.add(new TraceView(
                        id,
                        kind,
                        trace.description(),
                        replays.getTestName(id),
                        result != null && result.status() == ReplayResult.Status.PASSED ? "passed" : "not run",
                        "",
                        -1,
                        List.of(),
                        "",
                        trace.steps()));
                continue;
            }
            boolean isShrunk = !result.shrunk().isEmpty()
                    && readItf(spec, OutputLayout.getFailurePath(result.shrunk()))
                            .isPresent();
            traces.add(new TraceView(
                    id,
                    kind,
                    trace.description(),
                    replays.getTestName(id),
                    result.status() == ReplayResult.Status.FLAKY ? "flaky" : "failed",
                    // The message of the test describes the shrunk trace, or refers to it.
                    !isShrunk
                            ? result.message()
                            : result.cause() == null ? "" : result.cause().exception(),
                    result.failedStep(),
                    result.mismatches(),
                    isShrunk ? SHRUNK_PREFIX + result.shrunk() : "",
                    trace.steps()));
        }
        Set<String> addedShrunkIds = new HashSet<>();
        for (ReplayResult result : replays.listAllResults().values()) {
            if (result.explains() && addedShrunkIds.add(result.shrunk())) {
                renderItf(spec, OutputLayout.getFailurePath(result.shrunk()))
                        .ifPresent(trace -> traces.addFirst(new TraceView(
                                SHRUNK_PREFIX + result.shrunk(),
                                "shrunk",
                                trace.description(),
                                "",
                                "failed",
                                result.message(),
                                trace.stateCount() - 1,
                                result.shrunkMismatches(),
                                "",
                                trace.steps())));
            }
        }
        if (!replays.spec().tests().containsKey("counterexample")) {
            renderItf(spec, OutputLayout.COUNTEREXAMPLE)
                    .ifPresent(trace -> traces.add(
                            0,
                            new TraceView(
                                    "counterexample",
                                    "counterexample",
                                    trace.description(),
                                    "",
                                    requireNonNull(replays.spec().summary()).hasUnexpectedCounterexample()
                                            ? "spec"
                                            : "expected",
                                    "",
                                    -1,
                                    List.of(),
                                    "",
                                    trace.steps())));
        }
        return traces;
    }

    /** Returns the index of the state that starts the loop of the spec's counterexample; -1 if it has none. */
    int findCounterexampleLoop(String spec) {
        return readItf(spec, OutputLayout.COUNTEREXAMPLE)
                .map(Trace::getLoopIndex)
                .orElse(-1);
    }

    private RenderedTrace chargeBudget(RenderedTrace trace) {
        remainingSteps -= trace.stateCount();
        remainingCharacters -= trace.steps().json().length();
        return trace;
    }

    /** Returns empty if the entry {@code id} is missing from the archive or fails its checksum. */
    Optional<Trace> readArchivedTrace(BuiltSpec spec, String id) {
        return Optional.ofNullable(
                        archives.computeIfAbsent(spec.name(), this::readArchive).get(id))
                .filter(encodedTrace ->
                        Digest.of(encodedTrace).equals(spec.checksums().get(id)))
                .map(BinaryTraceReader::decode);
    }

    private Map<String, byte[]> readArchive(String spec) {
        try {
            return TraceArchive.read(
                    Files.readAllBytes(project.getSpecOutputDirectory(spec).resolve(TraceArchive.FILE)));
        } catch (IOException | IllegalArgumentException _) {
            return Map.of();
        }
    }

    private Optional<RenderedTrace> renderItf(String spec, String path) {
        return readItf(spec, path).map(RenderedTrace::of).map(this::chargeBudget);
    }

    StoredModel getModel(String spec) {
        return models.computeIfAbsent(spec, _ -> new StoredModel(project.getSpecOutputDirectory(spec)));
    }

    /**
     * Caches by file, since many failed tests can reference the same shrunk trace.
     *
     * @param path relative to the output directory of {@code spec}
     */
    Optional<Trace> readItf(String spec, String path) {
        return tracesByFile.computeIfAbsent(
                project.getSpecOutputDirectory(spec).resolve(path), file -> parseItf(spec, file));
    }

    private Optional<Trace> parseItf(String spec, Path file) {
        try (InputStream itf = Files.newInputStream(file)) {
            return Optional.of(getModel(spec).applyTypes(ItfReader.read(project.relativize(file), itf)));
        } catch (IOException | SpecException _) {
            // An unreadable trace must not prevent the report from being written.
            return Optional.empty();
        }
    }
}
