package dev.quintmbt.pipeline;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * The coordinates and directories of a Maven module.
 *
 * @param testSources the roots of hand-written test code
 * @param codeDirectories the roots of all hand-written sources and resources
 * @param poms the module's POM, and the parent POMs that are in the working tree
 */
public record ProjectLayout(
        String groupId,
        String name,
        Path root,
        Path target,
        Path testClasses,
        List<Path> testSources,
        List<Path> codeDirectories,
        List<Path> poms,
        Invocation invocation) {
    public static final String QUINT_DIRECTORY = "quint/";
    public static final String SOURCES_DIRECTORY = "generated-test-sources/quint/";

    public Path getQuintDirectory() {
        return target.resolve(QUINT_DIRECTORY);
    }

    public Path getSpecOutputDirectory(String specName) {
        return getQuintDirectory().resolve(specName);
    }

    public Path getReportFile() {
        return getQuintDirectory().resolve("report.html");
    }

    public Path getReportDataFile() {
        return getQuintDirectory().resolve("report.json");
    }

    public Path getMarkdownReportFile() {
        return getQuintDirectory().resolve("report.md");
    }

    public Path getGeneratedSourcesDirectory() {
        return target.resolve(SOURCES_DIRECTORY);
    }

    /** Returns whether {@code path}, relative to {@code target}, is in one of the plugin's two output directories. */
    public boolean isOutput(String path) {
        Path file = target.resolve(path).normalize();
        return file.startsWith(getQuintDirectory()) || file.startsWith(getGeneratedSourcesDirectory());
    }

    /** Returns {@code path} relative to the project root, with forward slashes. */
    public String relativize(Path path) {
        return relativize(root, path);
    }

    /**
     * Returns {@code to} relative to {@code from}, with forward slashes. It stays absolute if it has another root, such
     * as another drive on Windows, so {@code from.resolve} restores it in either case.
     */
    public static String relativize(Path from, Path to) {
        Path base = from.toAbsolutePath().normalize();
        Path path = to.toAbsolutePath().normalize();
        return (Objects.equals(base.getRoot(), path.getRoot()) ? base.relativize(path) : path)
                .toString()
                .replace(File.separatorChar, '/');
    }

    /**
     * Returns the regular files under {@code directory} in a platform-independent order; empty if it does not exist.
     */
    public static List<Path> listFiles(Path directory) {
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        Map<String, Path> files = new TreeMap<>();
        try {
            Files.walkFileTree(
                    directory, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                            if (attributes.isRegularFile()) {
                                files.put(file.toString().replace(File.separatorChar, '/'), file);
                            }
                            return FileVisitResult.CONTINUE;
                        }
                    });
            return List.copyOf(files.values());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot list " + directory + " (" + e + ")", e);
        }
    }
}
