package com.example.save;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** The file operations that a save needs, so that a test can make each of them fail. */
public interface Disk {
    Disk REAL = new Disk() {};

    default void write(Path file, String content) throws IOException {
        Files.writeString(file, content);
    }

    /** Replaces the target in one go, or leaves it alone. */
    default void rename(Path source, Path target) throws IOException {
        Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
    }

    /** A failure can leave the target torn. */
    default void copy(Path source, Path target) throws IOException {
        Files.copy(source, target, StandardCopyOption.REPLACE_EXISTING);
    }
}
