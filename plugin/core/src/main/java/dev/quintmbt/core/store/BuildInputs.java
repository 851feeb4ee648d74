package dev.quintmbt.core.store;

import dev.quintmbt.core.io.Digest;
import dev.quintmbt.core.io.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The input files of a build's traces and code. A result is valid only while they are unchanged.
 *
 * @param digest of all the files, which each result records
 * @param root the project's directory, relative to this file's
 * @param codePaths the files and directories of the code, relative to the project like all other paths
 * @param files the digest of each file
 * @param filesBySpec the files that each spec's traces depend on
 */
public record BuildInputs(
        String digest,
        String root,
        List<String> codePaths,
        List<String> specDirectories,
        Map<String, String> files,
        Map<String, List<String>> filesBySpec) {
    public static final String FILE = "inputs.json";

    /** Empty if {@link #FILE} in {@code outputDirectory} is missing or corrupt. */
    public static Optional<BuildInputs> read(Path outputDirectory) {
        return Json.read(outputDirectory.resolve(FILE), BuildInputs.class);
    }

    /** Returns an input file of {@code spec} whose digest differs from the recorded one. */
    public Optional<String> findChangedFile(Path outputDirectory, String spec) {
        Path project = outputDirectory.resolve(root).normalize();
        return filesBySpec.getOrDefault(spec, List.of()).stream()
                .filter(file -> !Digest.of(project.resolve(file)).equals(files.get(file)))
                .findFirst();
    }
}
