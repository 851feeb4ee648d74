package dev.quintmbt.pipeline;

import dev.quintmbt.core.io.ClassLocations;
import dev.quintmbt.core.io.Digest;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.quint.bridge.Launcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A content hash of the plugin's classes, which also distinguishes snapshot builds. */
public final class PluginVersion {
    public static final String FINGERPRINT = computeFingerprint();

    private PluginVersion() {}

    private static String computeFingerprint() {
        StringBuilder digests = new StringBuilder();
        // All three classes are in one jar, except in this project's own tests.
        for (Path location : new TreeSet<>(Stream.of(PluginVersion.class, Launcher.class, Value.class)
                .map(ClassLocations::find)
                .toList())) {
            try (Stream<Path> paths = Files.walk(location)) {
                for (Path path : paths.sorted().toList()) {
                    if (Files.isRegularFile(path)) {
                        digests.append(Digest.of(path));
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return Digest.computeShortDigest(digests.toString());
    }
}
