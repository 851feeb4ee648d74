package dev.quintmbt.core.io;

import java.io.File;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Size limits for cache directories, which contain only files that the plugin can regenerate. */
public final class CacheDirectories {
    private CacheDirectories() {}

    /** Deletes the least recently modified files until {@code directory} contains at most {@code maxBytes}. */
    public static void evictOldestFiles(Path directory, long maxBytes) {
        // Concurrent builds can change modification times during the sort, so each is read once.
        record Entry(File file, long modified) {}
        List<Entry> entries = Stream.ofNullable(directory.toFile().listFiles())
                .flatMap(Stream::of)
                .map(file -> new Entry(file, file.lastModified()))
                .sorted(Comparator.comparingLong(Entry::modified).reversed())
                .toList();
        long totalBytes = 0;
        for (Entry entry : entries) {
            totalBytes += entry.file().length();
            if (totalBytes > maxBytes) {
                entry.file().delete();
            }
        }
    }
}
