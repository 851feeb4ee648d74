package dev.quintmbt.pipeline.gate;

import dev.quintmbt.core.SpecException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the requirements in a Markdown file. An id that starts no requirement is an error, so that none is dropped. */
final class RequirementParser {
    private static final String NUMBER = "\\d{1,9}(?:\\.\\d{1,9}){0,6}[a-z]?";
    private static final String PREFIX = "[A-Za-z]{1,12}(?:[-_.][A-Za-z]{1,12}){0,5}";
    private static final Pattern START = Pattern.compile(
            "\\s*[(\\[\u3010#]?(?<id>(?:(?<prefix>" + PREFIX + ")(?<separator>[-_ .]?))?" + NUMBER
                    + ")(?![A-Za-z0-9]|\\.\\d)(?<end>\\s?[\\]\u3011).:,;\u3002\u3001\u2013\u2014]{1,3}|\\s-\\s)?(?<text>.*)");
    private static final Pattern MENTION =
            Pattern.compile("(?<![\\w./-])(?<prefix>" + PREFIX + ")[-_]?" + NUMBER + "(?!\\w)");

    private final String fileName;
    private final List<MarkdownLine> lines;
    private final Map<String, String> versionOneHashes;
    /** The upper-case prefixes of the requirement ids that the first pass recognises. */
    private final Set<String> prefixes = new HashSet<>();

    private RequirementParser(String fileName, List<String> source) {
        this.fileName = fileName;
        this.lines = MarkdownLine.parse(source);
        this.versionOneHashes = RequirementTextV1.computeHashes(source);
    }

    /** @throws SpecException if there is no requirement, or an id starts two or none */
    static List<Requirement> parse(String fileName, List<String> source) {
        return new RequirementParser(fileName, source).parse();
    }

    private List<Requirement> parse() {
        lines.forEach(line -> matchStart(line, true)
                .ifPresent(start -> prefixes.add(start.group("prefix").toUpperCase(Locale.ROOT))));
        // If any id has a prefix, plain numbers belong to ordinary lists and sections.
        List<Requirement> requirements = collectRequirements(!prefixes.isEmpty());
        if (requirements.isEmpty()) {
            throw new SpecException(
                    fileName
                            + " has no numbered requirement. Start each with its id, as in: - A1. The stock is never negative.");
        }
        Map<String, Requirement> byId = new HashMap<>();
        for (Requirement requirement : requirements) {
            Requirement duplicate = byId.putIfAbsent(Requirement.toKey(requirement.id()), requirement);
            if (duplicate != null) {
                throw new SpecException(fileName + ":" + requirement.line() + ": The requirement " + requirement.id()
                        + " is already on line " + duplicate.line() + ".");
            }
        }
        lines.forEach(line -> requireKnownIds(line, byId.keySet()));
        return requirements;
    }

    private List<Requirement> collectRequirements(boolean hasPrefix) {
        List<Requirement> requirements = new ArrayList<>();
        for (int index = 0; index < lines.size(); index++) {
            MarkdownLine first = lines.get(index);
            Matcher start = matchStart(first, hasPrefix).orElse(null);
            if (start != null) {
                StringBuilder text = new StringBuilder(start.group("text"));
                lines.subList(index + 1, lines.size()).stream()
                        .takeWhile(line -> line.role() != MarkdownLine.Role.HEADING
                                && (line.role() != MarkdownLine.Role.PARAGRAPH
                                        || first.role() == MarkdownLine.Role.HEADING)
                                && matchStart(line, hasPrefix).isEmpty())
                        .forEach(line -> text.append(' ').append(line.text()));
                String id = start.group("id").replace(' ', '-');
                requirements.add(new Requirement(
                        id,
                        text.toString()
                                .replaceAll("[\\s|]+", " ")
                                .replaceFirst("^[ .:\u2013\u2014-]+", "")
                                .strip(),
                        first.number(),
                        versionOneHashes.getOrDefault(id, "")));
            }
        }
        return requirements;
    }

    private Optional<Matcher> matchStart(MarkdownLine line, boolean hasPrefix) {
        String text = hasPrefix || line.listNumber().isEmpty() ? line.text() : line.listNumber() + ". " + line.text();
        Matcher start = START.matcher(normalize(text));
        if (line.role() == MarkdownLine.Role.CODE || !start.matches() || (start.group("prefix") != null) != hasPrefix) {
            return Optional.empty();
        }
        String end = Objects.requireNonNullElse(start.group("end"), "");
        // Rewrapping can put an id that a sentence refers to at the start of a line.
        boolean isDelimited = switch (line.role()) {
            case CONTINUATION -> end.matches(".*[.:)\\]].*");
            case PARAGRAPH -> hasPrefix || end.matches(".*[.:)\\]].*");
            default -> true;
        };
        return isDelimited && (!hasPrefix || isPrefix(start.group("prefix"), start.group("separator"), !end.isEmpty()))
                ? Optional.of(start)
                : Optional.empty();
    }

    /** Distinguishes "Req-9" and "REQ 14:" from "Base64" and "Step 1:". */
    private boolean isPrefix(String prefix, String separator, boolean hasDelimiter) {
        String upperCase = prefix.toUpperCase(Locale.ROOT);
        if (prefixes.contains(upperCase) || upperCase.matches("REQ(UIREMENT)?")) {
            return true;
        }
        boolean isUpperCase = prefix.equals(upperCase);
        return (separator.equals(" ") || separator.equals("."))
                ? (hasDelimiter && prefix.matches("N?FR|R|US|UC|AC"))
                : (isUpperCase || (hasDelimiter && (prefix.length() == 1 || !separator.isEmpty())));
    }

    private void requireKnownIds(MarkdownLine line, Set<String> keys) {
        Matcher mention = MENTION.matcher(normalize(line.prose()));
        while (mention.find()) {
            if (prefixes.contains(mention.group("prefix")) && !keys.contains(Requirement.toKey(mention.group()))) {
                throw new SpecException(
                        fileName + ":" + line.number() + ": " + mention.group()
                                + " looks like the id of a requirement, but none starts with it. Start a list item with it, or put it in backticks if it is no requirement.");
            }
        }
    }

    /** Folds full-width letters, digits and punctuation, and typographic hyphens, to ASCII. */
    private static String normalize(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC)
                .replaceAll("[\u2010\u2212]", "-")
                .replace("\u200B", "");
    }
}
