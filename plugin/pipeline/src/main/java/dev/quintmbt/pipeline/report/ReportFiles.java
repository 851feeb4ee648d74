package dev.quintmbt.pipeline.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.io.AtomicFiles;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.pipeline.ProjectLayout;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Writes {@code report.json}, the HTML report, which embeds the same JSON, and the Markdown summary. */
final class ReportFiles {
    private static final String PLACEHOLDER = "__REPORT_DATA__";

    private ReportFiles() {}

    static void write(ProjectLayout project, ReportData report) {
        AtomicFiles.write(
                project.getMarkdownReportFile(), MarkdownReport.format(report).getBytes(UTF_8));
        String json = Json.toJsonString(report);
        try (InputStream template = requireNonNull(ReportFiles.class.getResourceAsStream("page.html"))) {
            AtomicFiles.write(project.getReportDataFile(), (json + "\n").getBytes(UTF_8));
            // Inside a script element, only "<" can start markup.
            AtomicFiles.write(
                    project.getReportFile(),
                    new String(template.readAllBytes(), UTF_8)
                            .replace(PLACEHOLDER, json.replace("<", "\\u003c"))
                            .getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
