package dev.quintmbt.core.source;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The text of a spec and its imports.
 *
 * @param texts by path relative to the project, main file first, with LF line ends
 */
public record SourceFiles(Map<String, String> texts) {
    private static final int MAX_SNIPPET_WIDTH = 160;

    /** Formats {@code range} and {@code message}, followed by the source line with carets under {@code range}. */
    public String formatDiagnostic(@Nullable SourceRange range, String message) {
        if (range == null) {
            return message;
        }
        int[] line = getLine(range).codePoints().toArray();
        int start = Math.max(0, Math.min(range.column() - 1, line.length));
        int from = Math.max(0, start - MAX_SNIPPET_WIDTH / 2);
        int to = Math.min(line.length, from + MAX_SNIPPET_WIDTH);
        int end = range.endLine() == range.line() ? Math.min(range.endColumn(), to) : to;
        String snippet = Strings.toSingleLine(new String(line, from, to - from));
        String margin =
                Strings.toSingleLine(new String(line, from, start - from)).replaceAll("[^\t]", " ");
        String marked = Strings.toSingleLine(new String(line, start, Math.max(0, end - start)));
        return range + ": " + message.strip() + "\n  " + snippet + "\n  " + margin
                + "^".repeat(Math.max(1, marked.codePointCount(0, marked.length())));
    }

    /** Returns the line on which {@code range} starts. */
    public String getLine(SourceRange range) {
        return texts.getOrDefault(range.file(), "")
                .lines()
                .skip(Math.max(0, range.line() - 1))
                .findFirst()
                .orElse("");
    }

    /** Returns the text in {@code range}, joined into one line. */
    public String getExcerpt(SourceRange range) {
        List<String> lines = new ArrayList<>(texts.getOrDefault(range.file(), "")
                .lines()
                .limit(Math.max(range.line(), range.endLine()))
                .skip(range.line() - 1)
                .toList());
        if (lines.isEmpty()) {
            return "";
        }
        int last = lines.size() - 1;
        lines.set(last, lines.get(last).substring(0, toCharOffset(lines.get(last), range.endColumn())));
        lines.set(0, lines.get(0).substring(toCharOffset(lines.get(0), range.column() - 1)));
        return lines.stream().map(String::strip).collect(joining(" "));
    }

    private static int toCharOffset(String line, int codePoints) {
        return line.offsetByCodePoints(0, Math.max(0, Math.min(codePoints, line.codePointCount(0, line.length()))));
    }
}
