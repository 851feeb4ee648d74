package dev.quintmbt.pipeline.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quintmbt.core.io.AtomicFiles;
import dev.quintmbt.core.io.CacheDirectories;
import dev.quintmbt.core.io.Digest;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.plan.CompilationUnit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Caches the outputs of passing units outside the build directory, for clean builds and other checkouts. An entry that
 * cannot be read is a cache miss, and write errors are ignored.
 */
public final class SharedCache {
    private static final long MAX_BYTES = 256L << 20;
    private static final long MAX_ENTRY_BYTES = MAX_BYTES / 4;
    private static final String METADATA_FILE = "unit.json";

    private final Path directory;
    private final ProjectLayout project;

    public SharedCache(Path directory, ProjectLayout project) {
        this.directory = directory;
        this.project = project;
    }

    /** Returns whether an entry might exist for {@code unit}, from the hash of its main file only. */
    public boolean mightContain(CompilationUnit unit) {
        String prefix = computeEntryPrefix(unit);
        return unit.cache()
                && Stream.ofNullable(directory.toFile().list())
                        .flatMap(Stream::of)
                        .anyMatch(name -> name.startsWith(prefix));
    }

    /** Writes the cached files of {@code unit} to the build directory if {@code key} and all input hashes match. */
    public Optional<BuiltUnit> restore(CompilationUnit unit, CacheKey key) {
        if (!unit.cache()) {
            return Optional.empty();
        }
        File entry = getEntryFile(unit, key).toFile();
        try (ZipFile zip = new ZipFile(entry)) {
            BuiltUnit built = Json.read(readMetadata(zip), BuiltUnit.class).orElseThrow(IOException::new);
            if (built.findInputChange(key, project).isPresent()) {
                return Optional.empty();
            }
            Map<String, OutputFile> files = new TreeMap<>();
            for (Map.Entry<String, String> output : built.outputs().entrySet()) {
                OutputFile file = readMember(zip, output.getKey());
                if (!project.isOutput(output.getKey()) || !file.getChecksum().equals(output.getValue())) {
                    return Optional.empty();
                }
                files.put(output.getKey(), file);
            }
            entry.setLastModified(System.currentTimeMillis());
            new UnitOutput(built, files).writeTo(project);
            return Optional.of(built);
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    public void store(CompilationUnit unit, UnitOutput output) {
        CacheKey key = output.unit().key();
        if (!unit.cache() || key == null) {
            return;
        }
        try {
            AtomicFiles.copy(new ByteArrayInputStream(createArchive(output)), getEntryFile(unit, key));
            CacheDirectories.evictOldestFiles(directory, MAX_BYTES);
        } catch (IOException | UncheckedIOException _) {
            // A failed cache write does not affect the build.
        }
    }

    /** The file name omits the hashes of imports, which are stored in the entry and verified by {@link #restore}. */
    private Path getEntryFile(CompilationUnit unit, CacheKey key) {
        String keyText = String.join("\n", key.plugin(), key.settings(), key.pins());
        return directory.resolve(computeEntryPrefix(unit) + Digest.of(keyText.getBytes(UTF_8)) + ".zip");
    }

    private String computeEntryPrefix(CompilationUnit unit) {
        return Digest.of(project.root().resolve(unit.file())) + "-";
    }

    private static byte[] createArchive(UnitOutput output) throws IOException {
        Map<String, OutputFile> members = new TreeMap<>(output.files());
        members.put(METADATA_FILE, OutputFile.of(Json.toCompactBytes(output.unit())));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(Deflater.BEST_SPEED);
            for (Map.Entry<String, OutputFile> member : members.entrySet()) {
                zip.putNextEntry(new ZipEntry(member.getKey()));
                try (InputStream content = member.getValue().open()) {
                    content.transferTo(zip);
                }
                if (bytes.size() > MAX_ENTRY_BYTES) {
                    throw new IOException("The entry exceeds " + MAX_ENTRY_BYTES + " bytes");
                }
            }
        }
        return bytes.toByteArray();
    }

    private static ZipEntry getMember(ZipFile zip, String name) throws IOException {
        return Optional.ofNullable(zip.getEntry(name)).orElseThrow(IOException::new);
    }

    private static OutputFile readMember(ZipFile zip, String name) throws IOException {
        try {
            return OutputFile.read(() -> zip.getInputStream(getMember(zip, name)));
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Verifies the CRC, since the metadata is the one member without a checksum. */
    private static byte[] readMetadata(ZipFile zip) throws IOException {
        ZipEntry member = getMember(zip, METADATA_FILE);
        try (CheckedInputStream bytes = new CheckedInputStream(zip.getInputStream(member), new CRC32())) {
            byte[] content = bytes.readAllBytes();
            if (bytes.getChecksum().getValue() != member.getCrc()) {
                throw new IOException(METADATA_FILE + " has a CRC mismatch");
            }
            return content;
        }
    }
}
