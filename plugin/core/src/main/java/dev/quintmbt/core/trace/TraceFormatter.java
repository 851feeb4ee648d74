package dev.quintmbt.core.trace;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueDiff;
import dev.quintmbt.core.value.ValuePrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** Formats traces as human-readable text. */
public final class TraceFormatter {
    private static final int MAX_STEPS = 60;
    private static final int MAX_CHANGES = 8;

    private TraceFormatter() {}

    /** Formats the calls and state changes of each step. */
    public static String formatWithChanges(List<Step> steps) {
        return formatWithChanges(steps, -1);
    }

    /** Also marks the step at {@code loopIndex} as the start of a loop, unless that is -1. */
    public static String formatWithChanges(List<Step> steps, int loopIndex) {
        return formatNumberedSteps(steps, index -> {
            Step step = steps.get(index);
            List<String> lines = index == 0
                    ? step.state().entrySet().stream()
                            .map(entry -> entry.getKey() + " = " + ValuePrinter.printAbbreviated(entry.getValue()))
                            .toList()
                    : truncateLines(
                            step.computeChangesSince(steps.get(index - 1).state()).stream()
                                    .map(ValueDiff::formatAsChange)
                                    .toList(),
                            MAX_CHANGES);
            return lines.stream()
                    .map(line -> "\n       " + line)
                    .collect(joining(
                            "",
                            step.formatLabel() + (index == loopIndex ? "   <- the loop starts in this state" : ""),
                            ""));
        });
    }

    public static String formatCalls(List<Step> steps) {
        return formatNumberedSteps(steps, index -> steps.get(index).formatLabel());
    }

    /** For example {@code get(1) returned Miss, expected Hit(10)}. */
    public static String formatResultMismatch(Call call, Value actual, List<Value> allowed) {
        return call + " returned " + ValuePrinter.printAbbreviated(actual) + ", expected "
                + formatAlternatives(allowed);
    }

    public static String formatAlternatives(List<Value> values) {
        return (values.size() > 1 ? "one of " : "")
                + Strings.formatList(
                        values.stream().map(ValuePrinter::printAbbreviated).toList());
    }

    public static Map<String, String> formatState(Map<String, Value> state) {
        Map<String, String> texts = new TreeMap<>();
        state.forEach((name, value) -> texts.put(name, ValuePrinter.printAbbreviated(value)));
        return texts;
    }

    /** Returns the first {@code maxLines} of {@code lines}, followed by a count of the omitted ones. */
    public static List<String> truncateLines(List<String> lines, int maxLines) {
        if (lines.size() <= maxLines) {
            return lines;
        }
        List<String> truncated = new ArrayList<>(lines.subList(0, maxLines));
        truncated.add("... and " + (lines.size() - maxLines) + " more");
        return truncated;
    }

    private static String formatNumberedSteps(List<Step> steps, IntFunction<String> stepFormatter) {
        int skippedCount = Math.max(0, steps.size() - MAX_STEPS);
        StringJoiner lines = new StringJoiner("\n");
        if (skippedCount > 0) {
            lines.add("     ... " + Strings.formatCount(skippedCount, "earlier step"));
        }
        for (int index = skippedCount; index < steps.size(); index++) {
            lines.add(String.format(Locale.ROOT, "%3d. %s", index, stepFormatter.apply(index)));
        }
        return lines.toString();
    }

    /** Formats one line per difference, up to {@code maxLines}. The labels name the two compared values. */
    public static String formatDifferences(
            List<ValueDiff> differences, String firstLabel, String secondLabel, int maxLines) {
        return String.join(
                "\n",
                truncateLines(
                        differences.stream()
                                .map(difference -> difference.describe(firstLabel, secondLabel))
                                .toList(),
                        maxLines));
    }
}
