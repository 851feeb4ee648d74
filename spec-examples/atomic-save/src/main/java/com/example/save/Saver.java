package com.example.save;

import java.io.IOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Replaces several files, all or nothing. */
public class Saver {
    private final Disk disk;

    public Saver(Disk disk) {
        this.disk = disk;
    }

    /** Saves in the map's order. */
    public void save(Map<Path, String> contents) throws SaveException {
        List<Path> replaced = new ArrayList<>();
        Set<Path> overwriting = new LinkedHashSet<>();
        try {
            for (Map.Entry<Path, String> file : contents.entrySet()) {
                disk.copy(file.getKey(), backupOf(file.getKey()));
                disk.write(temporaryOf(file.getKey()), file.getValue());
            }
            for (Path file : contents.keySet()) {
                try {
                    disk.rename(temporaryOf(file), file);
                } catch (AtomicMoveNotSupportedException _) {
                    overwriting.add(file);
                    disk.copy(temporaryOf(file), file);
                    overwriting.remove(file);
                }
                replaced.add(file);
            }
        } catch (IOException e) {
            throw new SaveException(recover(replaced, overwriting), e);
        }
    }

    /** Returns the files that could not be restored. */
    protected Set<Path> recover(List<Path> replaced, Set<Path> torn) {
        Set<Path> damaged = new LinkedHashSet<>();
        for (Path file : Stream.concat(replaced.stream(), torn.stream()).toList()) {
            try {
                disk.copy(backupOf(file), file);
            } catch (IOException _) {
                damaged.add(file);
            }
        }
        return damaged;
    }

    private static Path temporaryOf(Path file) {
        return file.resolveSibling(file.getFileName() + ".tmp");
    }

    private static Path backupOf(Path file) {
        return file.resolveSibling(file.getFileName() + ".bak");
    }
}
