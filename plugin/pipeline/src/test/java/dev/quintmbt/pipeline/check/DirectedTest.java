package dev.quintmbt.pipeline.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.Repository;
import dev.quintmbt.pipeline.testing.TestProject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Tests the coverage of directed traces. {@code BugBenchmark} measures their bug detection. */
class DirectedTest extends AbstractProjectTest {

    private List<Trace> generateDirectedTraces(String spec) {
        project.generate();
        return project.loadTraces(spec, "directed");
    }

    @Test
    void enumeratesAllPathsOfSmallModel() {
        project.copyExampleSpecs("atomic-save").addSpecEntry("file", "save.qnt", "main", "design7");
        assertThat(generateDirectedTraces("design7"))
                .extracting(AbstractProjectTest::getLabels)
                .hasSize(12)
                .doesNotHaveDuplicates();
    }

    @Test
    void coversBoundaryValuesOfLargeDomain() {
        String text = TestProject.readText(Repository.resolve("spec-examples/pricing/src/test/quint/pricing.qnt"));
        project.writeSpec("pricing.qnt", text.replace("Nat.oneOf", "0.to(20000).oneOf"))
                .addSpecEntry("file", "pricing.qnt", "expectViolation", "atLeastSixtyPercent");
        assertThat(generateDirectedTraces("pricing").stream().flatMap(trace -> getLabels(trace).stream()))
                .anyMatch(label -> label.matches("quote\\(2999, \\w+, true\\)"))
                .anyMatch(label -> label.matches("quote\\(3000, \\w+, true\\)"))
                .contains("quote(3334, true, true)", "quote(3335, true, true)");
    }

    @Test
    void reachesGoalBeyondSearchDepthAndContinues() {
        writeModule("""
                var level: int
                var noise: List[int]
                action init = all { level' = 0, noise' = [] }
                action guess(k: int): bool = all { level' = if (k == level % 7) level + 1 else 0, noise' = noise.append(k) }
                action win = all { level >= 30, level' = 0, noise' = noise.select(k => k > 9) }
                action step = any { win, nondet k = 0.to(6).oneOf()  guess(k) }
                """);
        assertThat(generateDirectedTraces("m"))
                .anyMatch(
                        trace -> getLabels(trace).subList(0, trace.getLength()).contains("win()"));
        assertThat(project.generateSummary().search().depth()).isLessThan(10);
    }

    @Test
    void repeatsQueryAroundStepThatChangesItsResult() {
        writeModule("""
                var granted: Set[int]
                var answer: bool
                action init = all { granted' = Set(), answer' = false }
                action grant(id: int): bool = all { granted' = granted.union(Set(id)), answer' = false }
                action revoke(id: int): bool = all { granted' = granted.exclude(Set(id)), answer' = false }
                action revokeAll = all { granted' = Set(), answer' = false }
                action ask(id: int): bool = all { granted' = granted, answer' = granted.contains(id) }
                action step = { nondet id = 1.to(20).oneOf()  any { grant(id), revoke(id), revokeAll, ask(id) } }
                """);
        List<String> calls = generateDirectedTraces("m").stream()
                .map(trace -> String.join(" ", getLabels(trace)))
                .toList();
        for (String change : List.of("grant\\(\\1\\)", "revoke\\(\\1\\)", "revokeAll\\(\\)")) {
            assertThat(calls)
                    .as(change)
                    .anyMatch(text -> text.matches(".*ask\\((\\d+)\\)( \\S+)? " + change + "( \\S+)? ask\\(\\1\\).*"));
        }
    }

    @Test
    void distinguishesQueryResultsAndVariesEachArgument() {
        writeModule("""
                var base: int -> int
                var surcharge: int
                var answer: { price: int }
                action init = all { base' = 1.to(6).mapBy(_ => 1), surcharge' = 1, answer' = { price: 0 } }
                action reprice(sku: int, price: int): bool =
                  all { base' = base.set(sku, price), surcharge' = surcharge, answer' = answer }
                action surge = all { base' = base, surcharge' = 3 - surcharge, answer' = answer }
                action quote(sku: int, zone: int, count: int): bool =
                  all { base' = base, surcharge' = surcharge, answer' = { price: base.get(sku) * count + zone + surcharge } }
                action step = {
                  nondet sku = 1.to(6).oneOf()
                  nondet zone = 1.to(5).oneOf()
                  nondet count = 1.to(5).oneOf()
                  any { reprice(sku, count), surge, quote(sku, zone, count) }
                }
                """);
        assertThat(generateDirectedTraces("m").stream().map(trace -> String.join(" ", getLabels(trace))))
                .anyMatch(text ->
                        text.matches(".*(quote\\([^)]*\\))( \\w+\\([^)]*\\))? surge\\(\\)( \\w+\\([^)]*\\))? \\1.*"))
                .anyMatch(text -> text.matches(".*quote\\((\\d), (\\d), (\\d)\\) quote\\((?!\\1)\\d, \\2, \\3\\).*"))
                .anyMatch(text -> text.matches(".*quote\\((\\d), (\\d), (\\d)\\) quote\\(\\1, (?!\\2)\\d, \\3\\).*"))
                .anyMatch(text -> text.matches(".*quote\\((\\d), (\\d), (\\d)\\) quote\\(\\1, \\2, (?!\\3)\\d\\).*"));
    }

    @Test
    void keepsTraceIdsStableAndDocumentsGoals() {
        Set<String> ids = project.copyExampleSpecs("reservation").generate().get(0).tests().keySet().stream()
                .filter(id -> id.startsWith("directed"))
                .collect(Collectors.toSet());
        project.writeSpec(
                        "reservation.qnt",
                        "// A comment.\n" + TestProject.readText(project.resolvePath("src/test/quint/reservation.qnt")))
                .putSettings("seeds", "9");
        Map<String, String> tests = project.generate().get(0).tests();
        assertThat(tests.keySet())
                .filteredOn(id -> id.startsWith("directed"))
                .containsExactlyInAnyOrderElementsOf(ids)
                .isNotEmpty();
        assertThat(ids.stream()
                        .map(id -> project.readGeneratedSource(tests.get(id).substring("acme.".length()))))
                .anyMatch(source -> source.contains(
                        "reserve evaluates <code>stock &gt; 0</code> with its left side well above its right"));
    }
}
