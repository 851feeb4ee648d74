package dev.quintmbt.quint.bridge;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.caoccao.javet.interop.V8Host;
import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.io.AtomicFiles;
import dev.quintmbt.core.io.ClassLocations;
import dev.quintmbt.core.io.Digest;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Builds the command line that runs the bridge.
 *
 * @param cacheDirectory the directory, shared between builds, for the unpacked scripts and native library
 * @param nativeJar resolves Javet's native jar for this host; called only for the embedded Node
 */
public record Launcher(Path cacheDirectory, String pluginFingerprint, Supplier<Path> nativeJar) {

    /** @param node an installed Node, or null for the embedded one */
    List<String> buildCommand(@Nullable String node) {
        if (node != null) {
            return List.of(
                    node,
                    unpackScript("node-host").toString(),
                    unpackScript("bridge").toString());
        }
        // A snapshot is valid only for the library and options that created it, and hosts can share a local repository.
        Path snapshotFile =
                cacheDirectory.resolve("snapshots", unpackLibrary().getFileName() + "." + pluginFingerprint);
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                // The Java code in the child only forwards lines, so optimize for startup time.
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                // The JVM logs warnings to standard output, which carries the responses.
                "-Xlog:disable",
                "-Xlog:all=warning:stderr",
                "-XX:+DisplayVMOutputToStderr",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                Stream.of(JavetHost.class, AtomicFiles.class, V8Host.class)
                        .map(type -> ClassLocations.find(type).toString())
                        .collect(joining(File.pathSeparator)),
                JavetHost.class.getName(),
                cacheDirectory.toString(),
                snapshotFile.toString());
    }

    private Path unpackScript(String name) {
        byte[] bytes = readScript(name);
        Path file = cacheDirectory.resolve(name + "-" + Digest.of(bytes) + ".cjs");
        AtomicFiles.write(file, bytes);
        return file;
    }

    static byte[] readScript(String name) {
        try (InputStream resource = requireNonNull(Launcher.class.getResourceAsStream(name + ".cjs"))) {
            return resource.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Javet would unpack its library on every start, which takes as long as the rest of a small build. */
    private Path unpackLibrary() {
        Path jar = nativeJar.get();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            ZipEntry entry = zip.stream()
                    .filter(candidate -> candidate.getName().matches("libjavet-[\\w.-]+"))
                    .findFirst()
                    .orElseThrow(IOException::new);
            Path library = cacheDirectory.resolve(entry.getName());
            if (!isUnpacked(entry, library)) {
                try {
                    AtomicFiles.copy(zip.getInputStream(entry), library);
                } catch (UncheckedIOException e) {
                    // A concurrent build may have unpacked and loaded it, and Windows cannot replace a loaded library.
                    if (!isUnpacked(entry, library)) {
                        throw e;
                    }
                }
            }
            return library;
        } catch (IOException e) {
            throw new SpecException(jar + " is corrupt. Delete it, and Maven will download it again.", e);
        }
    }

    private static boolean isUnpacked(ZipEntry entry, Path library) throws IOException {
        return Files.isRegularFile(library) && computeChecksum(library) == entry.getCrc();
    }

    private static long computeChecksum(Path file) throws IOException {
        CRC32 checksum = new CRC32();
        // A direct buffer avoids an extra copy of the 80 MB library.
        ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 18);
        try (FileChannel channel = FileChannel.open(file)) {
            while (channel.read(buffer.clear()) >= 0) {
                checksum.update(buffer.flip());
            }
        }
        return checksum.getValue();
    }
}
