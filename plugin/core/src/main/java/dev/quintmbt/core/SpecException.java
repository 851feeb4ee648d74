package dev.quintmbt.core;

import java.util.List;

/** An error in the user's spec, settings or stored files. The message names the cause and, where known, the fix. */
public class SpecException extends RuntimeException {
    public SpecException(String message) {
        super(Strings.escapeControlCharacters(message));
    }

    public SpecException(String message, Throwable cause) {
        super(Strings.escapeControlCharacters(message), cause);
    }

    /** Throws one exception with all of {@code errors}, if there are any. */
    public static void throwIfAny(List<String> errors) {
        if (!errors.isEmpty()) {
            throw new SpecException(String.join("\n\n", errors));
        }
    }
}
