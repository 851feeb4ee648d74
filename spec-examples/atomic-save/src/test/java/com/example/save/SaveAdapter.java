package com.example.save;

import com.example.save.SaveSpec.Content;
import com.example.save.SaveSpec.Move;
import com.example.save.SaveSpec.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A save is one call, so the steps only plan its faults, and the last observation runs it. */
public class SaveAdapter implements SaveSpec.Adapter {
    private static final Map<String, Content> CONTENTS = Map.of("old content", Content.Old, "new content", Content.New);

    private final FaultyDisk disk = new FaultyDisk();
    private final Map<Path, String> contents = new TreeMap<>();
    private Path directory;

    @Override
    public void init(SaveSpec.State initial) throws IOException {
        directory = Files.createTempDirectory("atomic-save");
        for (long file : initial.files().keySet()) {
            contents.put(Files.writeString(directory.resolve(String.valueOf(file)), "old content"), "new content");
        }
    }

    @Override
    public void write(long file, boolean fails) {
        if (fails) {
            disk.failedWrites.add(String.valueOf(file));
        }
    }

    @Override
    public void move(long file, Move end, Set<Long> unrestored) {
        if (end != Move.Moved) {
            (end == Move.Refused ? disk.refusedMoves : disk.tornCopies).add(String.valueOf(file));
        }
        unrestored.forEach(other -> disk.failedRestores.add(String.valueOf(other)));
    }

    @Override
    public void observe(SaveSpec.Check check) throws IOException {
        if (!check.isLast()) {
            return;
        }
        try {
            Variants.saver(disk).save(contents);
            check.outcome(Outcome.Saved);
        } catch (SaveException e) {
            check.outcome(Outcome.Failed)
                    .named(e.damaged().stream().map(SaveAdapter::numberOf).collect(Collectors.toSet()));
        }
        Map<Long, Content> files = new HashMap<>();
        for (Path file : contents.keySet()) {
            files.put(numberOf(file), CONTENTS.getOrDefault(Files.readString(file), Content.Torn));
        }
        check.files(files);
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
        Files.delete(directory);
    }

    private static long numberOf(Path file) {
        return Long.parseLong(file.getFileName().toString());
    }
}
