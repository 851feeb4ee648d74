package dev.quintmbt.pipeline.goal;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.io.Digest;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.core.store.TraceArchive;
import dev.quintmbt.core.trace.BinaryTraceReader;
import dev.quintmbt.core.trace.ItfWriter;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.cache.BuiltSpec;
import dev.quintmbt.pipeline.cache.OutputFile;
import dev.quintmbt.pipeline.check.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The traces of one spec that the last build left, and that are not in the sources already. */
final class PinnableTraces {
    private final Path directory;
    private final Summary summary;
    private final @Nullable BuiltSpec builtSpec;
    private @Nullable Map<String, byte[]> archive;

    /** @param builtSpec null if only the goal {@code check} has run */
    PinnableTraces(ProjectLayout project, Summary summary, @Nullable BuiltSpec builtSpec) {
        this.directory = project.getSpecOutputDirectory(summary.name());
        this.summary = summary;
        this.builtSpec = builtSpec;
    }

    /** Returns the path of each trace's ITF file. A very large trace of the suite has a path, but no file. */
    Stream<Path> listFiles() {
        Stream<Path> suite = Stream.ofNullable(builtSpec)
                .flatMap(spec -> spec.kinds().entrySet().stream())
                .filter(trace -> trace.getValue().isPinnable())
                .map(trace -> directory.resolve(OutputLayout.getTracePath(trace.getKey())));
        Stream<Path> failures = ProjectLayout.listFiles(directory).stream()
                .filter(file -> file.toString().endsWith(OutputLayout.TRACE_SUFFIX) && !isInSuite(file));
        return Stream.concat(suite, failures).sorted();
    }

    boolean isInSuite(Path file) {
        return file.startsWith(directory.resolve(OutputLayout.TRACES));
    }

    static String getId(Path file) {
        return file.getFileName().toString().replace(OutputLayout.TRACE_SUFFIX, "");
    }

    /** Returns the content of {@code file}, or if that does not exist, the ITF of the binary trace. */
    OutputFile readItf(Path file) {
        if (Files.exists(file)) {
            return OutputFile.read(() -> Files.newInputStream(file));
        }
        Trace trace = BinaryTraceReader.decode(readBinaryTrace(getId(file))).withMeta(Trace.SOURCE, summary.file());
        return OutputFile.read(() -> ItfWriter.openStream(trace));
    }

    private byte[] readBinaryTrace(String id) {
        String message = "The trace " + id + " of spec " + summary.name()
                + " is missing or corrupt in the build directory. Run: mvn test-compile";
        try {
            if (archive == null) {
                archive = TraceArchive.read(Files.readAllBytes(directory.resolve(TraceArchive.FILE)));
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new SpecException(message, e);
        }
        return Optional.ofNullable(archive.get(id))
                .filter(bytes -> Digest.of(bytes)
                        .equals(requireNonNull(builtSpec).checksums().get(id)))
                .orElseThrow(() -> new SpecException(message));
    }
}
