package dev.quintmbt.pipeline.plan;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.io.Digest;
import dev.quintmbt.pipeline.ProjectLayout;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The traces that are committed with the sources. */
public final class PinnedTraceFiles {
    private static final String DIRECTORY_NAME = "pinned";

    /** Matches documentation, editor and operating system files. Any other file is read as a trace. */
    private static final Pattern IGNORED_FILE =
            Pattern.compile("(?i)\\..*|.*(\\.md|~|\\.quint-tmp)|readme(\\.txt)?|thumbs\\.db|desktop\\.ini");

    private PinnedTraceFiles() {}

    public static Path getDirectory(CompilationUnit unit, String specName) {
        return unit.specDirectory().resolve(DIRECTORY_NAME).resolve(specName);
    }

    /** Returns the pinned traces of {@code specName}, by path relative to the project. */
    public static Map<String, Path> listForSpec(ProjectLayout project, Path specDirectory, String specName) {
        Map<String, Path> files = new TreeMap<>();
        listTraceFiles(specDirectory.resolve(DIRECTORY_NAME).resolve(specName))
                .forEach(file -> files.put(project.relativize(file), file));
        return files;
    }

    public static Stream<Path> listAll(Path specDirectory) {
        return listTraceFiles(specDirectory.resolve(DIRECTORY_NAME));
    }

    /** Returns a fingerprint of all pinned traces, since a file's spec names are unknown until it is loaded. */
    public static String computeFingerprint(ProjectLayout project, Path specDirectory) {
        return listAll(specDirectory)
                .map(file -> project.relativize(file) + Digest.of(file))
                .collect(joining());
    }

    /** Returns an error for pinned traces that belong to no spec in {@code modelNames}, and so are not replayed. */
    public static List<String> findOrphans(ProjectLayout project, BuildPlan plan, List<String> modelNames) {
        return plan.units().stream()
                .map(unit -> unit.specDirectory().resolve(DIRECTORY_NAME))
                .distinct()
                // A directory outside the project may contain the pinned traces of other modules.
                .filter(directory -> directory.startsWith(project.root()))
                .flatMap(directory -> listTraceFiles(directory)
                        .filter(file -> !modelNames.contains(
                                directory.relativize(file).getName(0).toString()))
                        .limit(1)
                        .map(file -> "The pinned trace " + project.relativize(file)
                                + " belongs to no spec, so nothing replays it. Move it to "
                                + project.relativize(directory)
                                + "/<name>. "
                                + Strings.formatSuggestion(
                                        directory.relativize(file).getName(0).toString(), modelNames)))
                .toList();
    }

    private static Stream<Path> listTraceFiles(Path directory) {
        return ProjectLayout.listFiles(directory).stream()
                .filter(file ->
                        !IGNORED_FILE.matcher(file.getFileName().toString()).matches());
    }
}
