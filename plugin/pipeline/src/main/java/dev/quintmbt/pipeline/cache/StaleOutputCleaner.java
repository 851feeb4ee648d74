package dev.quintmbt.pipeline.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quintmbt.core.io.AtomicFiles;
import dev.quintmbt.core.io.Digest;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.codegen.SourceEscaper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Deletes the stale outputs of earlier builds. Generated files are identified by a content signature. */
public final class StaleOutputCleaner {
    private static final int SIGNATURE_BYTES = 200;
    private static final Pattern TEST_OUTPUT_PATH = Pattern.compile("quint/[^/]+/(results|failures)/.*");
    private static final Pattern RESULT_PATH = Pattern.compile("quint/[^/]+/results/[^/]+\\.result\\.json");
    private static final Pattern TRACE_PATH =
            Pattern.compile("quint/[^/]+/((traces|failures)/[^/]+|counterexample)\\.itf\\.json");

    private final ProjectLayout project;

    public StaleOutputCleaner(ProjectLayout project) {
        this.project = project;
    }

    /**
     * @param previousOutputs the known outputs of the previous build, relative to the build directory
     * @param currentOutputs the outputs to keep, relative to the build directory
     */
    public void deleteStaleOutputs(Set<String> previousOutputs, Set<String> currentOutputs) {
        Set<String> stale = new TreeSet<>(previousOutputs);
        for (Path file : Stream.of(project.getGeneratedSourcesDirectory(), project.getQuintDirectory())
                .flatMap(directory -> ProjectLayout.listFiles(directory).stream())
                .toList()) {
            String path = ProjectLayout.relativize(project.target(), file);
            if (!currentOutputs.contains(path)
                    && !TEST_OUTPUT_PATH.matcher(path).matches()
                    && isGeneratedFile(path, file)) {
                stale.add(path);
            }
        }
        stale.removeAll(currentOutputs);
        removeAliases(stale, currentOutputs);
        Set<String> classes = new HashSet<>();
        for (String path : stale) {
            if (path.startsWith(ProjectLayout.SOURCES_DIRECTORY) && path.endsWith(".java")) {
                classes.add(path.substring(ProjectLayout.SOURCES_DIRECTORY.length(), path.length() - ".java".length()));
            }
        }
        // Delete class files first: only their sources identify them as generated.
        classes.stream()
                .map(name -> project.testClasses().resolve(name).getParent())
                .distinct()
                .flatMap(directory -> ProjectLayout.listFiles(directory).stream())
                .filter(file -> classes.contains(
                        ProjectLayout.relativize(project.testClasses(), file).replaceAll("(\\$[^/]*)?\\.class$", "")))
                .forEach(file -> delete(file, project.testClasses()));
        stale.stream()
                .filter(project::isOutput)
                .forEach(path -> delete(project.target().resolve(path).normalize(), project.target()));
        deleteStaleCopies(currentOutputs::contains);
    }

    /** On Windows and macOS, a name whose case has changed since the previous build still denotes a current output. */
    private void removeAliases(Set<String> stale, Set<String> currentOutputs) {
        Map<String, String> outputsIgnoringCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        currentOutputs.forEach(path -> outputsIgnoringCase.put(path, path));
        stale.removeIf(path -> {
            String output = outputsIgnoringCase.get(path);
            try {
                return output != null
                        && Files.isSameFile(
                                project.target().resolve(path), project.target().resolve(output));
            } catch (IOException _) {
                return false;
            }
        });
    }

    /** Deletes each resource copy on the test class path whose original is stale or has different content. */
    private void deleteStaleCopies(Predicate<String> isCurrentOutput) {
        Path copies = project.testClasses().resolve(OutputLayout.RESOURCE_ROOT);
        for (Path copy : ProjectLayout.listFiles(copies)) {
            String original = ProjectLayout.QUINT_DIRECTORY + ProjectLayout.relativize(copies, copy);
            if (!isCurrentOutput.test(original)
                    || !Digest.of(copy).equals(Digest.of(project.target().resolve(original)))) {
                delete(copy, project.testClasses());
            }
        }
    }

    /** Deletes the replay results, failure traces and report of the previous build. */
    public void deletePreviousResults() {
        for (Path file : ProjectLayout.listFiles(project.getQuintDirectory())) {
            String path = ProjectLayout.relativize(project.target(), file);
            if (TEST_OUTPUT_PATH.matcher(path).matches() && isGeneratedFile(path, file)) {
                delete(file, project.target());
            }
        }
        Stream.of(project.getReportFile(), project.getReportDataFile(), project.getMarkdownReportFile())
                .forEach(file -> delete(file, project.target()));
    }

    private static boolean isGeneratedFile(String path, Path file) {
        if (path.endsWith(AtomicFiles.TEMPORARY_SUFFIX)) {
            return true;
        }
        String signature = path.endsWith(".java")
                ? "// " + SourceEscaper.HEADER
                : TRACE_PATH.matcher(path).matches()
                        ? "{\"#meta\":{\"format\":\"ITF\",\"" + Trace.FORMAT_VERSION
                        : RESULT_PATH.matcher(path).matches()
                                ? "{\"compared\":"
                                : path.endsWith(OutputLayout.HISTORY_SUFFIX) ? "{\"history\":" : null;
        try (InputStream bytes = Files.newInputStream(file)) {
            return signature != null && new String(bytes.readNBytes(SIGNATURE_BYTES), UTF_8).startsWith(signature);
        } catch (IOException _) {
            return false;
        }
    }

    /** Deletes {@code file}, and its ancestor directories below {@code base} that become empty. */
    public static void delete(Path file, Path base) {
        try {
            Files.deleteIfExists(file);
            Path directory = file.getParent();
            while (directory != null
                    && directory.startsWith(base)
                    && !directory.equals(base)
                    && deleteIfEmpty(directory)) {
                directory = directory.getParent();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Cannot delete " + file + " (" + e + "). Check that the directory is writable.", e);
        }
    }

    /**
     * Skips symbolic links, which would be deleted even if their target is not empty. {@code File.delete} avoids the
     * cost of an exception for a non-empty directory.
     */
    private static boolean deleteIfEmpty(Path directory) {
        return !Files.isSymbolicLink(directory) && directory.toFile().delete();
    }
}
