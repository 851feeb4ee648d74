package dev.quintmbt.pipeline.gate;

import dev.quintmbt.core.io.Digest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text that an acknowledgement's hash covered when {@code waivers.txt} version 1 was introduced: the raw lines from
 * a requirement's id to the next id of a few fixed forms. Hashes of that text stay valid.
 */
final class RequirementTextV1 {
    private static final Pattern START = Pattern.compile(
            "\\s*(?<marker>#{1,6}\\s|[-*+>]\\s(?:\\[[ xX]]\\s)?|\\||\\d{1,9}[.)]\\s(?=\\s*[*_`\\[]*[A-Z]+[-_]?\\d))?\\s*(?<open>[*_`\\[]{0,3})"
                    + "(?<id>(?<letters>[A-Z]{1,12}(?:-[A-Z]{1,12})?[-_]?)?\\d{1,9}(?:\\.\\d{1,9}){0,6}[a-z]?)(?<end>[*_`\\].:)]{0,5})(?<text>(?:[\\s|].*)?)");

    private RequirementTextV1() {}

    /** Returns the hash of each requirement, by id. */
    static Map<String, String> computeHashes(List<String> lines) {
        Map<String, StringBuilder> prefixedTexts = collectTexts(lines, true);
        Map<String, String> hashes = new HashMap<>();
        (prefixedTexts.isEmpty() ? collectTexts(lines, false) : prefixedTexts)
                .forEach((id, text) -> hashes.put(
                        id,
                        Digest.computeShortDigest(text.toString()
                                .replaceAll("[\\s|]+", " ")
                                .replaceFirst("^[ :\u2013\u2014-]+", "")
                                .strip())));
        return hashes;
    }

    private static Map<String, StringBuilder> collectTexts(List<String> lines, boolean hasPrefix) {
        Map<String, StringBuilder> texts = new HashMap<>();
        StringBuilder current = null;
        boolean isSection = false;
        boolean inCode = false;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            inCode ^= line.strip().startsWith("```");
            Matcher start = START.matcher(line);
            boolean isHeading = !inCode && line.strip().startsWith("#");
            boolean followsBlank = i == 0 || lines.get(i - 1).isBlank();
            if (!inCode
                    && start.matches()
                    && (start.group("letters") != null) == hasPrefix
                    && (start.group("marker") != null
                            || !start.group("end").isEmpty()
                            || (followsBlank && hasPrefix))) {
                current = new StringBuilder(start.group("text"));
                texts.put(start.group("id"), current);
                isSection = isHeading;
            } else if (isHeading
                    || !(isSection
                            || inCode
                            || line.isBlank()
                            || !followsBlank
                            || Character.isWhitespace(line.charAt(0)))) {
                current = null;
            } else if (current != null) {
                current.append(' ').append(line);
            }
        }
        return texts;
    }
}
