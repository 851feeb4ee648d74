package dev.quintmbt.pipeline.cache;

import dev.quintmbt.pipeline.ProjectLayout;
import java.util.Map;

/**
 * A built unit with its files.
 *
 * @param files by path, relative to the build directory
 */
public record UnitOutput(BuiltUnit unit, Map<String, OutputFile> files) {

    /** Writes the files in parallel, since file creation dominates the cost for thousands of small files. */
    public void writeTo(ProjectLayout project) {
        files.entrySet().parallelStream()
                .forEach(file -> file.getValue().writeTo(project.target().resolve(file.getKey())));
    }
}
