package dev.quintmbt.pipeline.cache;

import dev.quintmbt.core.io.AtomicFiles;
import dev.quintmbt.core.io.Digest;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.store.BuildInputs;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.plan.BuildPlan;
import dev.quintmbt.pipeline.plan.PinnedTraceFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Records the hashes of the files that a build's results depend on, and detects later changes. */
public final class InputSnapshot {
    private InputSnapshot() {}

    /** @param isFirstExecution whether to discard the spec directories that are recorded */
    public static void write(ProjectLayout project, BuildPlan plan, Manifest manifest, boolean isFirstExecution) {
        Set<String> specDirectories = new TreeSet<>();
        if (!isFirstExecution) {
            BuildInputs.read(project.getQuintDirectory())
                    .ifPresent(previous -> specDirectories.addAll(previous.specDirectories()));
        }
        plan.units().forEach(unit -> specDirectories.add(project.relativize(unit.specDirectory())));
        List<String> codePaths = Stream.concat(project.poms().stream(), project.codeDirectories().stream())
                .map(project::relativize)
                .distinct()
                .toList();
        Map<String, String> files = hashFiles(project, codePaths, specDirectories);
        Map<String, List<String>> filesBySpec = new TreeMap<>();
        manifest.streamUnits().forEach(unit -> {
            files.putAll(unit.inputs());
            for (BuiltSpec spec : unit.specs()) {
                Set<String> dependencies = new TreeSet<>(unit.inputs().keySet());
                project.poms().stream()
                        .map(project::relativize)
                        .filter(files::containsKey)
                        .forEach(dependencies::add);
                specDirectories.forEach(directory -> dependencies.addAll(
                        PinnedTraceFiles.listForSpec(project, project.root().resolve(directory), spec.name())
                                .keySet()));
                filesBySpec.put(spec.name(), List.copyOf(dependencies));
            }
        });
        BuildInputs inputs = new BuildInputs(
                Digest.of(Json.toJsonString(files)),
                ProjectLayout.relativize(project.getQuintDirectory(), project.root()),
                codePaths,
                List.copyOf(specDirectories),
                files,
                filesBySpec);
        AtomicFiles.write(project.getQuintDirectory().resolve(BuildInputs.FILE), Json.toCompactBytes(inputs));
    }

    /** Returns a file that was changed, added or removed since {@code inputs} were recorded. */
    public static Optional<String> findChangedFile(ProjectLayout project, BuildInputs inputs) {
        Map<String, String> files = hashFiles(project, inputs.codePaths(), inputs.specDirectories());
        inputs.files()
                .keySet()
                .forEach(file -> files.computeIfAbsent(
                        file, _ -> Digest.of(project.root().resolve(file))));
        return files.keySet().stream()
                .filter(file -> !Objects.equals(files.get(file), inputs.files().get(file)))
                .findFirst();
    }

    /** Returns the specs, their imports and the pinned traces of the last build, relative to the project. */
    public static Set<String> listSpecFiles(ProjectLayout project) {
        Set<String> files = new TreeSet<>();
        BuildInputs.read(project.getQuintDirectory())
                .ifPresent(inputs -> inputs.filesBySpec().values().forEach(files::addAll));
        project.poms().forEach(pom -> files.remove(project.relativize(pom)));
        return files;
    }

    private static Map<String, String> hashFiles(
            ProjectLayout project, List<String> codePaths, Collection<String> specDirectories) {
        Stream<Path> code = codePaths.stream()
                .map(project.root()::resolve)
                .flatMap(path -> Files.isRegularFile(path) ? Stream.of(path) : ProjectLayout.listFiles(path).stream())
                .filter(InputSnapshot::affectsResults);
        Stream<Path> specs = specDirectories.stream()
                .map(directory -> project.root().resolve(directory).normalize())
                .flatMap(directory -> Stream.concat(
                        BuildPlan.specFiles(project, directory).stream().map(project.root()::resolve),
                        PinnedTraceFiles.listAll(directory)));
        Map<String, String> files = new TreeMap<>();
        Stream.concat(code, specs).forEach(file -> files.put(project.relativize(file), Digest.of(file)));
        return files;
    }

    /** Waivers and requirements may be edited between the tests and the gate. */
    private static boolean affectsResults(Path file) {
        String name = file.getFileName().toString();
        return !name.startsWith(".") && !name.equals("waivers.txt") && !name.endsWith(".md");
    }
}
