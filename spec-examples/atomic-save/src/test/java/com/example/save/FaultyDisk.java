package com.example.save;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** The real disk, with planned faults. Each set holds names of the files that are being saved. */
final class FaultyDisk implements Disk {
    final Set<String> failedWrites = new HashSet<>();
    final Set<String> refusedMoves = new HashSet<>();
    final Set<String> tornCopies = new HashSet<>();
    final Set<String> failedRestores = new HashSet<>();

    @Override
    public void write(Path file, String content) throws IOException {
        if (failedWrites.contains(nameOf(file))) {
            throw new IOException("No space left on device");
        }
        REAL.write(file, content);
    }

    @Override
    public void rename(Path source, Path target) throws IOException {
        if (refusedMoves.contains(nameOf(target))) {
            throw new AccessDeniedException(target.toString());
        }
        if (tornCopies.contains(nameOf(target))) {
            throw new AtomicMoveNotSupportedException(source.toString(), target.toString(), "Another device");
        }
        REAL.rename(source, target);
    }

    @Override
    public void copy(Path source, Path target) throws IOException {
        if (source.toString().endsWith(".tmp") && tornCopies.contains(nameOf(target))) {
            String content = Files.readString(source);
            REAL.write(target, content.substring(0, content.length() / 2));
            throw new IOException("Input/output error");
        }
        if (source.toString().endsWith(".bak") && failedRestores.contains(nameOf(target))) {
            throw new IOException("Input/output error");
        }
        REAL.copy(source, target);
    }

    private static String nameOf(Path file) {
        return file.getFileName().toString().replace(".tmp", "");
    }
}
