package dev.quintmbt.pipeline.report;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.trace.TraceFormatter;
import dev.quintmbt.pipeline.gate.ObligationStatus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.commonmark.node.BulletList;
import org.commonmark.node.Code;
import org.commonmark.node.Document;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.Text;
import org.commonmark.renderer.markdown.MarkdownRenderer;
import org.jspecify.annotations.Nullable;

/**
 * Formats the summary for a pull request. All text from the project is in code spans and code blocks, since code hosts
 * turn even escaped text into mentions, links and formulas.
 */
final class MarkdownReport {
    private static final int MAX_SPECS = 30;
    private static final int MAX_FAILURES = 10;
    private static final int MAX_BLOCK_LINES = 25;
    private static final int MAX_BLOCK_LENGTH = 2000;
    private static final int MAX_NAME_LENGTH = 200;

    private final Document document = new Document();
    private int failureCount;

    private MarkdownReport() {}

    static String format(ReportData report) {
        MarkdownReport markdown = new MarkdownReport();
        markdown.addHeading(
                2,
                new Text("Quint: "),
                createCode(report.project()),
                new Text(report.passed() ? " passed" : " failed"));
        markdown.addSpecs(report.specs());
        report.failures().forEach(markdown::addBuildFailure);
        for (ReportData.Spec spec : report.specs()) {
            spec.failures().forEach(failure -> markdown.addFailure(spec, failure));
            if (spec.gate() != null) {
                spec.gate().faults().forEach(fault -> markdown.addGateFailure(spec, fault));
            }
        }
        markdown.addOmission(markdown.failureCount - MAX_FAILURES, "more failure");
        return MarkdownRenderer.builder().build().render(markdown.document);
    }

    private void addSpecs(List<ReportData.Spec> specs) {
        BulletList list = new BulletList();
        list.setTight(true);
        specs.stream()
                .sorted(Comparator.comparing(spec -> !spec.verdict().equals(ReportData.FAILED)))
                .limit(MAX_SPECS)
                .map(spec -> appendAll(new Paragraph(), createCode(spec.name()), new Text(describeSpec(spec))))
                .forEach(paragraph -> list.appendChild(appendAll(new ListItem(), paragraph)));
        if (!specs.isEmpty()) {
            document.appendChild(list);
        }
        addOmission(specs.size() - MAX_SPECS, "more spec");
    }

    private static String describeSpec(ReportData.Spec spec) {
        List<String> parts = new ArrayList<>();
        if (spec.search().states() > 0) {
            parts.add(Strings.formatCount(spec.search().states(), "state") + " searched ("
                    + (spec.search().complete() ? "complete)" : "incomplete)"));
        }
        List<TraceView> replays =
                spec.traces().stream().filter(trace -> !trace.test().isEmpty()).toList();
        if (!replays.isEmpty()) {
            parts.add(formatRatio(replays, trace -> trace.status().equals("passed"), "replay") + " passed");
        }
        if (!spec.obligations().isEmpty()) {
            // As on the page, one at which a failure lies does not count.
            Predicate<ReportData.ObligationView> isMet = obligation -> obligation.status() == ObligationStatus.MET
                    && spec.failures().stream()
                            .noneMatch(failure -> failure.obligations().contains(obligation.id()));
            parts.add(formatRatio(spec.obligations(), isMet, "obligation") + " met");
        }
        long waivedCount = spec.obligations().stream()
                .filter(each -> each.waiver() != null)
                .count();
        if (waivedCount > 0) {
            parts.add(waivedCount + " waived");
        }
        if (spec.mutation() != null) {
            parts.add(spec.mutation().computeScore() + "% of mutants caught");
        }
        if (!spec.warnings().isEmpty()) {
            parts.add(Strings.formatCount(spec.warnings().size(), "warning"));
        }
        return ": " + spec.verdict() + (parts.isEmpty() ? "" : ". " + String.join(", ", parts)) + ".";
    }

    private static <T> String formatRatio(List<T> items, Predicate<T> isCounted, String noun) {
        return String.format(
                        Locale.ROOT, "%,d of ", items.stream().filter(isCounted).count())
                + Strings.formatCount(items.size(), noun);
    }

    private void addBuildFailure(String message) {
        if (++failureCount <= MAX_FAILURES) {
            addHeading(3, new Text("The build failed"));
            addCodeBlock(message);
        }
    }

    private void addGateFailure(ReportData.Spec spec, String message) {
        if (++failureCount <= MAX_FAILURES) {
            addHeading(3, createCode(spec.name()), new Text(" fails the gate"));
            addCodeBlock(message);
        }
    }

    private void addFailure(ReportData.Spec spec, FailureView failure) {
        if (++failureCount > MAX_FAILURES) {
            return;
        }
        addHeading(3, createCode(spec.name()), new Text(" fails " + describeTests(failure)));
        addCodeBlock(
                failure.mismatches().isEmpty() && failure.exception() == null
                        ? failure.message()
                        : formatReplayFailure(failure));
        addCodeSpan(
                "Requirements: ", failure.requirements().isEmpty() ? null : Strings.formatList(failure.requirements()));
        addCodeSpan("Location: ", failure.at() == null ? null : failure.at().toString());
        if (failure.rerun() != null) {
            Paragraph label = appendAll(new Paragraph(), new Text("Rerun"));
            if (failure.rerunOptions() != null) {
                appendAll(label, new Text(", with "), createCode(failure.rerunOptions()), new Text(" as before"));
            }
            document.appendChild(appendAll(label, new Text(":")));
            addCodeBlock(failure.rerun());
        }
    }

    private static String describeTests(FailureView failure) {
        int replayCount = failure.replayCount();
        int otherCount = failure.tests().size() - replayCount;
        if (replayCount == 0) {
            return otherCount == 0 ? "a check" : Strings.formatCount(otherCount, "test");
        }
        return Strings.formatCount(replayCount, "replay")
                + (otherCount == 0 ? "" : " and " + Strings.formatCount(otherCount, "other test"));
    }

    private static String formatReplayFailure(FailureView failure) {
        List<String> lines = new ArrayList<>(List.of(failure.headline()));
        failure.mismatches()
                .forEach(mismatch ->
                        lines.add("  " + mismatch.label() + ": spec " + mismatch.spec() + ", code " + mismatch.code()));
        if (failure.exception() != null) {
            lines.add(Strings.indent(failure.exception()));
        }
        if (!failure.calls().isEmpty()) {
            lines.add("Calls: " + String.join(", ", failure.calls()));
        }
        return String.join("\n", lines);
    }

    private void addHeading(int level, Node... children) {
        Heading heading = new Heading();
        heading.setLevel(level);
        document.appendChild(appendAll(heading, children));
    }

    private void addCodeSpan(String label, @Nullable String text) {
        if (text != null) {
            document.appendChild(appendAll(new Paragraph(), new Text(label), createCode(text)));
        }
    }

    private void addCodeBlock(String text) {
        List<String> lines = Strings.abbreviate(text.strip(), MAX_BLOCK_LENGTH)
                .lines()
                .map(Strings::toSingleLine)
                .toList();
        // The renderer chooses a fence that is longer than any in the literal.
        FencedCodeBlock block = new FencedCodeBlock();
        block.setLiteral(String.join("\n", TraceFormatter.truncateLines(lines, MAX_BLOCK_LINES)) + "\n");
        document.appendChild(block);
    }

    private void addOmission(int count, String noun) {
        if (count > 0) {
            document.appendChild(appendAll(
                    new Paragraph(), new Text("The HTML report has " + Strings.formatCount(count, noun) + ".")));
        }
    }

    private static Code createCode(String text) {
        return new Code(Strings.toSingleLine(Strings.abbreviate(text, MAX_NAME_LENGTH)));
    }

    private static <N extends Node> N appendAll(N parent, Node... children) {
        Stream.of(children).forEach(parent::appendChild);
        return parent;
    }
}
