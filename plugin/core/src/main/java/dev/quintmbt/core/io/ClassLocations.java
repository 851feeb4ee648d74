package dev.quintmbt.core.io;

import java.net.URISyntaxException;
import java.nio.file.Path;

/** Finds where classes were loaded from. */
public final class ClassLocations {
    private ClassLocations() {}

    /** Returns the jar or directory that holds {@code type}. */
    public static Path find(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
