package dev.quintmbt.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.pipeline.check.Summary;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares the verdicts on the temporal properties of public specs with those that the corpus lists. */
@EnabledIfSystemProperty(named = "corpus", matches = ".+")
class TemporalCorpusTest extends AbstractProjectTest {
    /** Returns the rows of temporal.tsv, grouped by their file, main module and step action. */
    static Stream<Named<List<CorpusModel>>> listModels() {
        return CorpusModel.readTable("temporal.tsv").stream()
                .collect(Collectors.groupingBy(
                        row -> row.getColumn("file") + " " + row.getColumn("main") + " " + row.getColumn("step"),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .entrySet()
                .stream()
                .map(group -> Named.of(group.getKey(), group.getValue()));
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("listModels")
    void matchesListedVerdicts(List<CorpusModel> rows) {
        CorpusModel model = rows.getFirst();
        Path file = model.corpus().resolve(model.getColumn("file"));
        project.putSettings("specDirectory", file.getParent().toString(), "backend", "jvm", "only", "spec")
                .addSpecEntry(
                        "file",
                        file.toString(),
                        "name",
                        "spec",
                        "main",
                        model.getColumn("main"),
                        "step",
                        model.getColumn("step"),
                        "replay",
                        "false",
                        // That val is true initially, and false on purpose later.
                        "ignore",
                        model.getColumn("main").startsWith("ewd840") ? "TokenAlwaysBlack" : "",
                        "temporal",
                        rows.stream().map(row -> row.getColumn("property")).collect(Collectors.joining(",")));
        if (rows.stream().anyMatch(row -> row.getColumn("verdict").equals("violated"))) {
            assertThat(project.expectGenerateFailure()).containsPattern("The temporal propert.* violated");
        } else {
            project.generate();
        }
        Summary summary = Json.read(
                        project.layout.getSpecOutputDirectory("spec").resolve(OutputLayout.SUMMARY), Summary.class)
                .orElseThrow();
        assertThat(summary.temporal())
                .map(result -> result.name() + " " + result.verdict())
                .containsExactlyElementsOf(rows.stream()
                        .map(row -> row.getColumn("property") + " " + row.getColumn("verdict"))
                        .toList());
    }
}
