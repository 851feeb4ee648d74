package com.example.save;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;

/** A save failed. Every file is as it was, except those named here. */
public final class SaveException extends Exception {
    private static final long serialVersionUID = 1;

    private final transient Set<Path> damaged;

    public SaveException(Set<Path> damaged, IOException cause) {
        super(
                damaged.isEmpty()
                        ? "Nothing was saved"
                        : "The save failed, and these files are not as they were: " + damaged,
                cause);
        this.damaged = damaged;
    }

    public Set<Path> damaged() {
        return damaged;
    }
}
