package dev.quintmbt.pipeline.cache;

import dev.quintmbt.core.io.Digest;
import dev.quintmbt.pipeline.Log;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.plan.CheckCoverage;
import dev.quintmbt.pipeline.plan.CompilationUnit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The build result of one compilation unit, with the hashes of its inputs and outputs.
 *
 * @param key null if the unit must be rebuilt regardless of its inputs
 * @param inputs hashes by path, relative to the project
 * @param outputs checksums by path, relative to the build directory
 * @param failure why the file could not be loaded or checked at all
 */
public record BuiltUnit(
        @Nullable CacheKey key,
        Map<String, String> inputs,
        Map<String, String> outputs,
        List<BuiltSpec> specs,
        CheckCoverage coverage,
        List<String> libraries,
        @Nullable String failure) {

    public static BuiltUnit ofFailure(String failure) {
        return new BuiltUnit(null, Map.of(), Map.of(), List.of(), CheckCoverage.NONE, List.of(), failure);
    }

    public List<String> listFailures() {
        List<String> failures = new ArrayList<>();
        if (failure != null) {
            failures.add(failure);
        }
        for (BuiltSpec spec : specs) {
            if (spec.summary() != null && spec.summary().failure() != null) {
                failures.add("Spec " + spec.name() + " (" + spec.summary().file() + ") failed.\n"
                        + spec.summary().failure());
            }
        }
        return failures;
    }

    /** @param suffix appended to the log message */
    public void logReuse(CompilationUnit unit, String suffix, Log log) {
        log.info(unit.getLabel() + " is up to date" + suffix);
        specs.stream().map(BuiltSpec::summary).filter(Objects::nonNull).forEach(summary -> summary.print(log));
    }

    /** Returns the reason why this unit must be rebuilt; empty if it is up to date. */
    public Optional<String> findStaleReason(CacheKey currentKey, ProjectLayout project) {
        return findInputChange(currentKey, project)
                .or(() -> findChangedFile(outputs, project.target(), Digest::of).map(path -> path + " changed"));
    }

    /** Like {@link #findStaleReason}, but does not check the output files. */
    Optional<String> findInputChange(CacheKey currentKey, ProjectLayout project) {
        return key == null
                ? Optional.of("it did not pass last time")
                : currentKey
                        .findChangeSince(key)
                        .or(() -> findChangedInputFile(project))
                        .map(change -> change + " changed");
    }

    Optional<String> findChangedInputFile(ProjectLayout project) {
        return findChangedFile(inputs, project.root(), Digest::of);
    }

    private static Optional<String> findChangedFile(
            Map<String, String> expectedDigests, Path base, Function<Path, String> digest) {
        return expectedDigests.entrySet().stream()
                .filter(file -> !digest.apply(base.resolve(file.getKey())).equals(file.getValue()))
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
