package dev.quintmbt.core;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** String formatting utilities for messages. */
public final class Strings {
    /** Control characters, unpaired surrogates, line and paragraph separators, and bidirectional overrides. */
    private static final Pattern CONTROL_CHARACTER =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}&&[^\\n\\t]]");

    private Strings() {}

    /** For example "1 state" or "2,790 states". */
    public static String formatCount(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    public static String abbreviate(String text, int maxLength) {
        if (text.length() <= maxLength) {
            return text;
        }
        int end = Character.isHighSurrogate(text.charAt(maxLength - 1)) ? maxLength - 1 : maxLength;
        return text.substring(0, end) + "...";
    }

    /** Like {@link #escapeControlCharacters}, and also escapes line feeds. */
    public static String toSingleLine(String text) {
        return escapeCodePoints(text).replace("\n", "\\n");
    }

    /**
     * Writes each character that could control a terminal as a Java Unicode escape, to prevent log and terminal
     * injection. Keeps tabs and line ends.
     */
    public static String escapeControlCharacters(String text) {
        return escapeCodePoints(text.replace("\r\n", "\n"));
    }

    private static String escapeCodePoints(String text) {
        return CONTROL_CHARACTER
                .matcher(text)
                .replaceAll(match ->
                        "\\\\u" + HexFormat.of().toHexDigits(match.group().charAt(0)));
    }

    /** Joins the first 12 {@code items} with commas, and appends the count of the rest. */
    public static String formatList(Collection<String> items) {
        int maxItems = 12;
        String prefix = items.stream().limit(maxItems).collect(joining(", "));
        return items.size() <= maxItems ? prefix : prefix + " and " + (items.size() - maxItems) + " more";
    }

    /** Indents every line by two spaces. */
    public static String indent(String text) {
        return text.lines().map(line -> line.isEmpty() ? line : "  " + line).collect(joining("\n"));
    }

    /** Returns a sentence that suggests the candidate nearest to {@code input}, or else lists {@code candidates}. */
    public static String formatSuggestion(String input, Collection<String> candidates) {
        return findNearest(input, candidates)
                .map(name -> "Did you mean " + name + "?")
                .orElse(candidates.isEmpty() ? "There are none." : "Choose from: " + formatList(candidates) + ".");
    }

    /** Returns the candidate with the least case-insensitive Levenshtein distance to {@code input}, if it is small. */
    public static Optional<String> findNearest(String input, Collection<String> candidates) {
        return candidates.stream()
                .filter(name -> computeEditDistance(name, input) <= (name.length() < 6 ? 1 : 2))
                .min(Comparator.comparingInt(name -> computeEditDistance(name, input)));
    }

    private static int computeEditDistance(String first, String second) {
        String a = first.toLowerCase(Locale.ROOT);
        String b = second.toLowerCase(Locale.ROOT);
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int substitutionCost = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(substitutionCost, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
