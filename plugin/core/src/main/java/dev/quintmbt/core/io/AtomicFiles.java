package dev.quintmbt.core.io;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Writes through a temporary file and an atomic rename, so that a partially written file is never visible. */
public final class AtomicFiles {
    public static final String TEMPORARY_SUFFIX = ".quint-tmp";

    /** The delays between attempts to rename add up to 1,023 ms. */
    private static final int MAX_RENAME_DELAY_MILLIS = 512;

    private AtomicFiles() {}

    /** Skips the write if {@code file} already contains {@code bytes}, which preserves its modification time. */
    public static void write(Path file, byte[] bytes) {
        try {
            // File.length() avoids the cost of an exception for a missing file.
            if (file.toFile().length() != bytes.length
                    || !Files.isRegularFile(file)
                    || !Arrays.equals(Files.readAllBytes(file), bytes)) {
                copy(new ByteArrayInputStream(bytes), file);
            }
        } catch (IOException e) {
            throw createWriteException(file, e);
        }
    }

    public static void copy(InputStream bytes, Path file) {
        Path temporaryFile = createTemporaryName(file);
        try {
            Path directory = requireNonNull(file.getParent());
            if (!directory.toFile().isDirectory()) {
                Files.createDirectories(directory);
            }
            // A FileChannel would load about thirty more classes in the test JVM.
            try (OutputStream out = new FileOutputStream(temporaryFile.toFile())) {
                bytes.transferTo(out);
            }
            rename(temporaryFile, file);
        } catch (IOException e) {
            temporaryFile.toFile().delete();
            throw createWriteException(file, e);
        }
    }

    /** Replaces the content of the user's {@code file}, and keeps its permissions and any symbolic link to it. */
    public static void replaceContent(Path file, byte[] bytes) {
        try {
            Path realFile = file.toRealPath();
            Path temporaryFile = createTemporaryName(realFile);
            try {
                Files.copy(realFile, temporaryFile, StandardCopyOption.COPY_ATTRIBUTES);
                rename(Files.write(temporaryFile, bytes), realFile);
            } finally {
                temporaryFile.toFile().delete();
            }
        } catch (IOException e) {
            throw createWriteException(file, e);
        }
    }

    /** The name is random because process ids can collide between containers that share a directory. */
    private static Path createTemporaryName(Path file) {
        return file.resolveSibling(Long.toHexString(ThreadLocalRandom.current().nextLong()) + TEMPORARY_SUFFIX);
    }

    /** Retries, since Windows refuses while another process, such as a virus scanner or an IDE, has either file open. */
    private static void rename(Path source, Path target) throws IOException {
        for (int delayMillis = 1; ; delayMillis *= 2) {
            try {
                Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
                return;
            } catch (FileSystemException e) {
                if (delayMillis > MAX_RENAME_DELAY_MILLIS) {
                    throw e;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(delayMillis));
            }
        }
    }

    /** Deletes the temporary files that a killed process left in {@code directory}. */
    public static void deleteTemporaryFiles(Path directory) {
        File[] temporaryFiles = directory.toFile().listFiles((parent, name) -> name.endsWith(TEMPORARY_SUFFIX));
        Stream.ofNullable(temporaryFiles).flatMap(Stream::of).forEach(File::delete);
    }

    private static UncheckedIOException createWriteException(Path file, IOException cause) {
        return new UncheckedIOException(
                "Cannot write " + file + " (" + cause
                        + "). Check the free disk space and directory permissions, and that no other program has the file open.",
                cause);
    }
}
