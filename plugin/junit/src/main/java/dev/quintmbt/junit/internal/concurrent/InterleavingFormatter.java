package dev.quintmbt.junit.internal.concurrent;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.fuzz.Scenario;
import dev.quintmbt.core.trace.Call;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rewrites Lincheck's detailed trace, a table with a column for each thread, as a list. It keeps only the concurrent
 * calls, and names them as the spec does.
 */
final class InterleavingFormatter {
    private static final int MAX_LINE_COUNT = 200;

    private InterleavingFormatter() {}

    /** Returns {@code report} itself if it has no such table. */
    static String formatInterleaving(String report, Scenario scenario) {
        int start = report.indexOf("Detailed trace:");
        List<String> rows = report.substring(Math.max(0, start))
                .lines()
                .filter(line -> line.startsWith("| ") && !line.startsWith("| ---"))
                .toList();
        if (start < 0 || rows.isEmpty()) {
            return report;
        }
        int[] borders = IntStream.range(0, rows.getFirst().length())
                .filter(i -> rows.getFirst().charAt(i) == '|')
                .toArray();
        int[] callIndices = new int[borders.length - 1];
        Arrays.fill(callIndices, -1);
        // The first thread also runs init and the prefix.
        callIndices[0] -= 1 + scenario.prefix().size();
        List<String> lines = new ArrayList<>();
        for (String row : rows.subList(1, rows.size())) {
            for (int thread = 0; thread < callIndices.length && borders[thread + 1] < row.length(); thread++) {
                String cell =
                        row.substring(borders[thread] + 2, borders[thread + 1]).stripTrailing();
                boolean startsCall = cell.matches("(init|call|observe)\\(Lincheck.*");
                int index = startsCall ? ++callIndices[thread] : callIndices[thread];
                List<Call> calls =
                        thread < scenario.threads().size() ? scenario.threads().get(thread) : null;
                // A further column is a thread that the code started.
                boolean isConcurrent = calls == null || (index >= 0 && index < calls.size());
                if (isConcurrent
                        && !cell.isEmpty()
                        && !cell.contains(" at LincheckTarget.")
                        && !cell.endsWith("result: void")) {
                    lines.add("  thread " + (thread + 1) + ": "
                            + (startsCall && calls != null ? calls.get(index) : cell));
                }
            }
        }
        if (lines.size() > MAX_LINE_COUNT) {
            int omittedCount = lines.size() - MAX_LINE_COUNT;
            lines.subList(MAX_LINE_COUNT / 2, MAX_LINE_COUNT / 2 + omittedCount).clear();
            lines.add(MAX_LINE_COUNT / 2, "  ... " + Strings.formatCount(omittedCount, "step"));
        }
        return lines.isEmpty() ? report : "The interleaving:\n" + String.join("\n", lines);
    }
}
