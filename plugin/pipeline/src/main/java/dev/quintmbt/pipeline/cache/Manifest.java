package dev.quintmbt.pipeline.cache;

import dev.quintmbt.core.io.AtomicFiles;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.plan.CompilationUnit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The result of the last {@code generate}, used for incremental builds and by later goals.
 *
 * @param executions the units of each execution, by their ids
 */
public record Manifest(int version, Map<String, Map<String, BuiltUnit>> executions) {
    private static final int VERSION = 3;

    /** Returns an empty manifest, which forces a rebuild, if the file is missing, corrupt or of another version. */
    public static Manifest read(ProjectLayout project) {
        return Json.read(getFile(project), Manifest.class)
                .filter(manifest -> manifest.version == VERSION)
                .orElseGet(() -> new Manifest(VERSION, new TreeMap<>()));
    }

    public static boolean exists(ProjectLayout project) {
        return Files.exists(getFile(project));
    }

    public void write(ProjectLayout project) {
        AtomicFiles.write(getFile(project), Json.toCompactBytes(this));
    }

    private static Path getFile(ProjectLayout project) {
        return project.getQuintDirectory().resolve("manifest.json");
    }

    Stream<BuiltUnit> streamUnits() {
        return executions.values().stream().flatMap(units -> units.values().stream());
    }

    public List<BuiltSpec> listSpecs() {
        return streamUnits()
                .flatMap(unit -> unit.specs().stream())
                .sorted(Comparator.comparing(BuiltSpec::name))
                .toList();
    }

    public List<String> listFailures() {
        return streamUnits()
                .flatMap(unit -> unit.listFailures().stream())
                .distinct()
                .toList();
    }

    /** Returns the failures of whole compilation units, which belong to no single spec. */
    public List<String> listUnitFailures() {
        return streamUnits()
                .map(BuiltUnit::failure)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** Returns the configured units, excluding the implicit units that evaluate pending checks. */
    public List<BuiltUnit> listConfiguredUnits() {
        return executions.values().stream()
                .flatMap(units -> units.entrySet().stream())
                .filter(entry -> !entry.getKey().startsWith(CompilationUnit.CHECKS_PREFIX))
                .map(Map.Entry::getValue)
                .toList();
    }

    public Set<String> listOutputs() {
        return streamUnits().flatMap(unit -> unit.outputs().keySet().stream()).collect(Collectors.toSet());
    }
}
