package dev.quintmbt.pipeline.gate;

import dev.quintmbt.core.SpecException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads the waivers and requirements files as UTF-8, with a size limit. */
final class TextFiles {
    private static final long MAX_BYTES = 8L << 20;

    private TextFiles() {}

    static List<String> readLines(Path file, String displayName) {
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw new SpecException(displayName + " is larger than the limit of 8 MiB.");
            }
            return Files.readString(file)
                    .replace("\uFEFF", "")
                    .replace('\u00A0', ' ')
                    .lines()
                    .toList();
        } catch (CharacterCodingException e) {
            throw new SpecException(displayName + " is not UTF-8. Save it as UTF-8.", e);
        } catch (IOException e) {
            throw new SpecException(displayName + " cannot be read (" + e + ").", e);
        }
    }
}
