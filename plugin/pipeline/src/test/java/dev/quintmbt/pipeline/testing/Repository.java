package dev.quintmbt.pipeline.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Locates files of this repository from the working directory of any module. */
public final class Repository {
    private static final Path ROOT = Stream.iterate(Path.of("").toAbsolutePath(), Path::getParent)
            .filter(directory -> Files.isDirectory(directory.resolve("spec-examples")))
            .findFirst()
            .orElseThrow();

    private Repository() {}

    public static Path resolve(String first, String... more) {
        return ROOT.resolve(first, more);
    }
}
