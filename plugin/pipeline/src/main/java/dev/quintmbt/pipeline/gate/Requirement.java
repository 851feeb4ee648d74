package dev.quintmbt.pipeline.gate;

import dev.quintmbt.core.io.Digest;
import java.text.Normalizer;
import java.util.Locale;

/**
 * A numbered requirement from a Markdown file.
 *
 * @param text without markup, and with single spaces
 * @param versionOneHash see {@link RequirementTextV1}; empty if that does not find the requirement
 */
public record Requirement(String id, String text, int line, String versionOneHash) {
    /** Returns the canonical form of {@code id}, for use as a lookup key. */
    static String toKey(String id) {
        return Normalizer.normalize(id, Normalizer.Form.NFKC)
                .strip()
                .toUpperCase(Locale.ROOT)
                .replace(' ', '-');
    }

    String computeHash() {
        return Digest.computeShortDigest(text);
    }

    boolean hasHash(String acknowledged) {
        return acknowledged.equalsIgnoreCase(computeHash()) || acknowledged.equalsIgnoreCase(versionOneHash);
    }
}
