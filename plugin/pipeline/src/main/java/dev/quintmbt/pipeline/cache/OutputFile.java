package dev.quintmbt.pipeline.cache;

import dev.quintmbt.core.io.AtomicFiles;
import dev.quintmbt.core.io.Digest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** A generated file. A large one is not held in memory, but read again from its source whenever it is needed. */
public final class OutputFile {
    private static final int MAX_BUFFERED_BYTES = 256 << 10;

    private final String checksum;
    private final Source source;

    /** Opens a stream of the same bytes on each call. */
    @FunctionalInterface
    public interface Source {
        InputStream open() throws IOException;
    }

    private OutputFile(String checksum, Source source) {
        this.checksum = checksum;
        this.source = source;
    }

    public static OutputFile of(byte[] bytes) {
        return new OutputFile(Digest.of(bytes), () -> new ByteArrayInputStream(bytes));
    }

    /** @throws UncheckedIOException if {@code source} cannot be read */
    public static OutputFile read(Source source) {
        try (InputStream bytes = source.open()) {
            byte[] head = bytes.readNBytes(MAX_BUFFERED_BYTES);
            return head.length < MAX_BUFFERED_BYTES
                    ? of(head)
                    : new OutputFile(Digest.of(new SequenceInputStream(new ByteArrayInputStream(head), bytes)), source);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String getChecksum() {
        return checksum;
    }

    InputStream open() throws IOException {
        return source.open();
    }

    /** Skips the write if {@code file} has this content already, which preserves its modification time. */
    public void writeTo(Path file) {
        // The first test avoids the cost of an exception for a missing file.
        if (file.toFile().isFile() && Digest.of(file).equals(checksum)) {
            return;
        }
        try (InputStream bytes = open()) {
            AtomicFiles.copy(bytes, file);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the content of " + file + " (" + e + ")", e);
        }
    }
}
