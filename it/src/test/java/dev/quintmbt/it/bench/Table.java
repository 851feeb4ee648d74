package dev.quintmbt.it.bench;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Prints a Markdown table, a row at a time. */
final class Table {
    Table(String title, String... columns) {
        System.out.println("\n### " + title + "\n");
        printRow((Object[]) columns);
        System.out.println("|---".repeat(columns.length) + "|");
    }

    /** Prints {@code cells}. Integers get thousands separators, and doubles one or two decimals. */
    void printRow(Object... cells) {
        System.out.println(Stream.of(cells).map(Table::formatCell).collect(joining(" | ", "| ", " |")));
    }

    static String formatCell(Object cell) {
        if (cell instanceof Double number) {
            return String.format(Locale.ROOT, Math.abs(number) < 10 ? "%.2f" : "%,.1f", number);
        }
        return cell instanceof Number number ? String.format(Locale.ROOT, "%,d", number.longValue()) : cell.toString();
    }

    static double computeGeometricMean(List<Double> values) {
        return Math.exp(values.stream().mapToDouble(Math::log).average().orElseThrow());
    }

    static double computeMedian(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
    }
}
