package dev.quintmbt.pipeline.plan;

import dev.quintmbt.core.io.Json;
import dev.quintmbt.pipeline.settings.Settings;
import dev.quintmbt.quint.link.ModelOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A spec file and the selection of its specs: the granularity of caching and rebuilding.
 *
 * @param id unique within the execution
 * @param file relative to the project
 * @param discover whether to select every runnable module, rather than the one that an entry names
 * @param only the names of the specs to check; empty for all
 * @param skip whether to skip all checks
 * @param cache whether to use the shared cache
 */
public record CompilationUnit(
        String id,
        String file,
        Path specDirectory,
        boolean discover,
        Settings settings,
        List<String> only,
        boolean skip,
        boolean cache,
        Duration timeout,
        @Nullable String node) {

    /** The id prefix of the implicit units that evaluate pending checks. */
    public static final String CHECKS_PREFIX = "#checks/";

    /** Returns whether the spec {@code name} is checked and replayed. For other specs only Java types are generated. */
    public boolean isSelected(String name) {
        return !skip && (only.isEmpty() || only.stream().anyMatch(name::equalsIgnoreCase));
    }

    /** Returns a unit with these settings that evaluates only the checks in {@code options}. */
    public CompilationUnit forChecks(String specFile, String name, ModelOptions options) {
        return new CompilationUnit(
                CHECKS_PREFIX + name,
                specFile,
                specDirectory,
                false,
                settings.forChecks(name, options),
                only,
                skip,
                cache,
                timeout,
                node);
    }

    /** Returns the file and main module for log messages, since several entries may share a file. */
    public String getLabel() {
        String main = settings.selection().main();
        return file + (main.isEmpty() ? "" : " (" + main + ")");
    }

    /** Serializes the components that affect the outputs, for the cache key. */
    public String serializeSettings() {
        // Linking the generated toString of a record would add about 30 ms to each build.
        return Json.toJsonString(List.of(file, discover, settings, only, skip));
    }
}
