package dev.quintmbt.pipeline.goal;

import dev.quintmbt.core.Shell;
import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.io.AtomicFiles;
import dev.quintmbt.core.io.Digest;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.pipeline.Log;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.cache.BuiltSpec;
import dev.quintmbt.pipeline.cache.Manifest;
import dev.quintmbt.pipeline.cache.OutputFile;
import dev.quintmbt.pipeline.check.Summary;
import dev.quintmbt.pipeline.plan.BuildPlan;
import dev.quintmbt.pipeline.plan.CompilationUnit;
import dev.quintmbt.pipeline.plan.PinnedTraceFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The goal {@code pin}: copies traces of the last build into the sources. */
public final class PinGoal {
    private static final String ALL_TRACES = "all";

    private PinGoal() {}

    /**
     * A trace file written by the last build.
     *
     * @param pinDirectory the destination directory
     * @param isFailure whether it is a replay failure or an unexpected counterexample
     */
    private record Candidate(String id, Path file, PinnableTraces origin, Path pinDirectory, boolean isFailure) {
        boolean matches(@Nullable String requested, ProjectLayout project) {
            if (requested == null) {
                return isFailure;
            }
            return requested.equalsIgnoreCase(ALL_TRACES)
                    ? origin.isInSuite(file)
                    : List.of(id, file.getFileName().toString(), project.relativize(file))
                            .contains(requested);
        }
    }

    /** @param requested a trace id, "all" for the whole suite, or null for every failure and counterexample */
    public static void run(ProjectLayout project, List<BuildPlan> plans, @Nullable String requested, Log log) {
        List<BuiltSpec> builtSpecs = Manifest.read(project).listSpecs();
        List<Candidate> available = ProjectLayout.listFiles(project.getQuintDirectory()).stream()
                .filter(file -> file.endsWith(OutputLayout.SUMMARY))
                .flatMap(file -> Json.read(file, Summary.class).stream())
                .flatMap(summary -> plans.stream()
                        .flatMap(plan -> plan.units().stream())
                        .filter(unit -> unit.file().equals(summary.file()) && unit.isSelected(summary.name()))
                        .limit(1)
                        .flatMap(unit -> listCandidates(project, unit, summary, builtSpecs)))
                .toList();
        List<Candidate> selected = available.stream()
                .filter(trace -> trace.matches(requested, project))
                .toList();
        if (available.isEmpty()) {
            throw new SpecException("There is nothing to pin. Run \"mvn verify\" first.");
        } else if (selected.isEmpty()) {
            throw new SpecException(
                    requested == null
                            ? "The last build left no failure or counterexample to pin. Name a trace with "
                                    + Shell.formatProperty("quint.trace", "ID") + ", or the whole suite with "
                                    + Shell.formatProperty("quint.trace", "all") + "."
                            : "The last build left no trace " + requested + ". "
                                    + Strings.formatSuggestion(
                                            requested,
                                            available.stream()
                                                    .map(Candidate::id)
                                                    .toList()));
        }
        selected.stream().map(Candidate::pinDirectory).distinct().forEach(AtomicFiles::deleteTemporaryFiles);
        selected.forEach(trace -> log.info("Pinned " + project.relativize(copyTrace(trace))));
    }

    private static Stream<Candidate> listCandidates(
            ProjectLayout project, CompilationUnit unit, Summary summary, List<BuiltSpec> builtSpecs) {
        PinnableTraces traces = new PinnableTraces(
                project,
                summary,
                builtSpecs.stream()
                        .filter(spec -> spec.name().equals(summary.name()))
                        .findFirst()
                        .orElse(null));
        return traces.listFiles().map(file -> {
            String id = PinnableTraces.getId(file);
            boolean isExpected = id.equals("counterexample") && !summary.hasUnexpectedCounterexample();
            return new Candidate(
                    id,
                    file,
                    traces,
                    PinnedTraceFiles.getDirectory(unit, summary.name()),
                    !traces.isInSuite(file) && !isExpected);
        });
    }

    /** Copies {@code trace}, appending a numeric suffix if a file of that name exists with different content. */
    private static Path copyTrace(Candidate trace) {
        OutputFile itf = trace.origin().readItf(trace.file());
        Path target = trace.pinDirectory().resolve(trace.id() + OutputLayout.TRACE_SUFFIX);
        for (int suffix = 2; Files.exists(target) && !Digest.of(target).equals(itf.getChecksum()); suffix++) {
            target = trace.pinDirectory().resolve(trace.id() + "-" + suffix + OutputLayout.TRACE_SUFFIX);
        }
        itf.writeTo(target);
        return target;
    }
}
