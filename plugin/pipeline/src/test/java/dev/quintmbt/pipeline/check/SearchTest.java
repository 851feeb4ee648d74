package dev.quintmbt.pipeline.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.action.CallLabeler;
import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.eval.DomainSampler;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.search.BreadthFirstSearch;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.search.SearchResult;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.SuccessorGenerator;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.ProcessResult;
import dev.quintmbt.pipeline.testing.Repository;
import dev.quintmbt.pipeline.testing.Specs;
import dev.quintmbt.pipeline.testing.TestProject;
import dev.quintmbt.quint.link.ModelOptions;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the documented figures of the breadth-first search, and the completeness that its summary reports. */
class SearchTest extends AbstractProjectTest {

    private SearchResult searchExample(String example, String file, String instance, UnaryOperator<String> edit) {
        String text =
                edit.apply(TestProject.readText(Repository.resolve("spec-examples", example, "src/test/quint", file)));
        project.writeSpec(file, text + "\nmodule probe { " + instance + " }\n");
        try (OrderedExecutor executor = OrderedExecutor.createForAllCores()) {
            return new BreadthFirstSearch(
                            Specs.linkModel(project.resolvePath("src/test/quint/" + file), ModelOptions.of("probe")),
                            SearchBudget.COMPLETE,
                            1000,
                            executor)
                    .run();
        }
    }

    private SearchResult searchCacheLease(
            int readerCount, int readCount, int writerCount, boolean usesLeases, UnaryOperator<String> edit) {
        return searchExample(
                "cache-lease",
                "cache.qnt",
                "import cache(READERS = " + readerCount + ", READS = " + readCount + ", WRITERS = " + writerCount
                        + ", LEASES = " + usesLeases + ").*",
                edit);
    }

    private static int getViolationLength(SearchResult result) {
        return result.failure() instanceof CheckFailure.InvariantViolation
                ? result.failurePath().size() - 1
                : -1;
    }

    @Test
    void matchesDocumentedCacheLeaseFigures() {
        assertThat(getViolationLength(searchCacheLease(1, 1, 1, false, text -> text)))
                .isEqualTo(5);
        assertThat(searchCacheLease(2, 2, 2, true, text -> text))
                .extracting(SearchResult::complete, SearchResult::stateCount)
                .containsExactly(true, 2_790);
        assertThat(searchCacheLease(3, 3, 2, true, text -> text))
                .extracting(SearchResult::stateCount, SearchResult::transitionCount, SearchResult::depth)
                .containsExactly(212_675, 693_252L, 20);
        assertThat(searchCacheLease(4, 2, 2, true, text -> text))
                .extracting(SearchResult::complete, SearchResult::stateCount)
                .containsExactly(true, 1_523_846);
        assertThat(getViolationLength(searchCacheLease(
                        2,
                        2,
                        2,
                        true,
                        text -> text.replace(
                                "entry' = None,\n    leases' = Set(),\n    database' = database",
                                "entry' = None,\n    leases' = leases,\n    database' = database"))))
                .isPositive();
    }

    @ParameterizedTest
    @CsvSource({"1,1", "2,4", "3,3", "4,3", "5,3", "6,3", "7,-1"})
    void findsShortestAtomicSaveCounterexample(int design, int expectedLength) {
        assertThat(getViolationLength(searchExample(
                        "atomic-save", "save.qnt", "import design.*", text -> reexportDesign(text, design))))
                .isEqualTo(expectedLength);
    }

    private static String reexportDesign(String text, int design) {
        return text.replaceFirst(
                "(?s)module design" + design + " \\{(.*?)\\n\\}", "module design {$1\n  export save.*\n}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"RefusedMove|4", "RefusedMove, FailedRestore|4 5", "RefusedMove, TornCopy|4 5 6"})
    void findsViolationsOnlyForModelledFaults(String faults, String expectedViolatingDesigns) {
        assertThat(IntStream.rangeClosed(4, 7)
                        .filter(design -> getViolationLength(searchExample(
                                        "atomic-save",
                                        "save.qnt",
                                        "import design.*",
                                        text -> reexportDesign(text, design)
                                                .replace("RefusedMove, TornCopy, FailedRestore)", faults + ")")))
                                > 0)
                        .mapToObj(String::valueOf)
                        .collect(joining(" ")))
                .isEqualTo(expectedViolatingDesigns);
    }

    @Test
    void findsOversellingViolation() {
        SearchResult result = searchExample(
                "reservation",
                "reservation.qnt",
                "import reservation.*",
                text -> text.replace("stock > 0", "stock >= 0"));
        assertThat(result.failure()).isEqualTo(new CheckFailure.InvariantViolation("stockIsNeverNegative"));
        assertThat(getViolationLength(result)).isEqualTo(4);
    }

    @Test
    void shortensSampledCounterexample() {
        project.copyExampleSpecs("counter");
        assertThat(project.putSettings("search", "off", "seeds", "3").expectGenerateFailure())
                .containsPattern("belowThree is violated after ([5-9]|\\d\\d) steps");
        assertThat(project.putSettings("search", "quick").expectGenerateFailure())
                .contains("belowThree is violated after 3 steps", "This is a shortest counterexample.");
    }

    @Test
    void findsAllViolatingPricingInputs() {
        String text = TestProject.readText(Repository.resolve("spec-examples/pricing/src/test/quint/pricing.qnt"));
        project.writeSpec("pricing.qnt", text.replace("Nat.oneOf", "0.to(20000).oneOf"));
        Model model = Specs.linkModel(project.resolvePath("src/test/quint/pricing.qnt"), ModelOptions.of("pricing"));
        CallLabeler labeler = new CallLabeler(model);
        TransitionReplayer replayer = new TransitionReplayer(model, labeler);
        SuccessorGenerator generator = new SuccessorGenerator(replayer);
        Value[] initialState = replayer.replayPath(List.of(List.of())).get(0).state();
        List<String> violatingCalls = generator
                .listSuccessors(initialState, new DomainSampler(100_000), Long.MAX_VALUE, 100_000)
                .orElseThrow()
                .stream()
                .filter(successor -> replayer.checkState(successor.state(), new BitSet()) != null)
                .map(successor ->
                        generator.labelSuccessor(successor).calls().get(0).toString())
                .toList();
        assertThat(violatingCalls)
                .hasSize(339)
                .startsWith(
                        "quote(1, true, false)",
                        "quote(1, true, true)",
                        "quote(2, true, false)",
                        "quote(2, true, true)",
                        "quote(3000, true, true)")
                .endsWith("quote(3334, true, true)");
    }

    @Test
    void reportsDepthOfBoundedSearch() {
        writeModule("var n: int\naction init = n' = 0\naction step = n' = (n + 1) % 50\ninvariant fine = n != 40\n")
                .putSettings("searchDepth", "7", "maxSteps", "5")
                .addSpecEntry("file", "m.qnt", "replay", "false");
        Summary summary = project.generateSummary();
        assertThat(summary.formatHeadline())
                .isEqualTo(
                        "m: 1 invariant holds in every behaviour up to 7 steps, then sampled (8 states, 100 random samples)");
    }

    @Test
    void reportsIncompleteSearchForInfiniteNondet() {
        writeModule(
                "var odd: bool\naction init = odd' = false\naction step = { nondet huge = Nat.oneOf()  odd' = huge % 2 == 1 }\n");
        Summary summary = project.generateSummary();
        assertThat(summary.search().complete()).isFalse();
        assertThat(summary.notes()).anyMatch(note -> note.contains("huge (src/test/quint/m.qnt:4:17)"));
        assertThat(project.putSettings("search", "complete").expectGenerateFailure())
                .contains("cannot be complete", "huge");
    }

    @Test
    void completesSearchDespiteUnusedInfiniteNondet() {
        writeModule(
                "var odd: bool\naction init = odd' = false\naction step = { nondet huge = Nat.oneOf()  odd' = not(odd) }\n");
        assertThat(project.generateSummary().search().complete()).isTrue();
    }

    @Test
    void backtracksWhenLaterGuardIsFalse() {
        writeModule(
                "var a: int\nvar b: int\naction init = all { a' = 0, b' = 0 }\naction step = all { any { a' = 1, a' = 2, a' = 3 }, any { b' = 1, b' = 2 }, a == 0 }\n");
        assertThat(project.generateSummary().search()).isEqualTo(new Summary.SearchStatistics(true, 7, 7, 1, 6));
    }

    @Test
    void failsOnUnreachableObservation() {
        writeModule(
                "var n: int\naction init = n' = 0\naction step = n' = (n + 2) % 10\nobservation odd = n % 2 == 1\n");
        assertThat(project.expectGenerateFailure())
                .contains("m.qnt:5:13: The observation odd holds in no reachable state");
        assertThat(project.putSettings("search", "off").generateSummary().warnings())
                .singleElement()
                .asString()
                .contains("observation odd");
    }

    @Test
    void warnsOnceOfOrderDependentFold() {
        writeModule(
                "var order: List[int]\naction init = order' = []\naction put_(items) = order' = items\naction step = any { put_(Set(3, 1, 2).fold([], (list, n) => list.append(n))) }\n");
        assertThat(project.generateSummary().warnings())
                .singleElement()
                .asString()
                .contains("m.qnt:5:26", "Only one order was checked");
        assertThat(getLabels(project.loadTrace("m", "seed1-trace01")).get(1)).isEqualTo("put_([3, 1, 2])");
    }

    @Test
    void reportsStateSpaceThatExceedsHeap() {
        project.writeSpec(
                "m.qnt",
                "module m { var xs: List[int]\naction init = xs' = []\naction step = { nondet x = 1.to(9).oneOf()  xs' = xs.append(x) } }\n");
        ProcessResult result = ProcessResult.run(
                Path.of("."),
                ProcessResult.buildJavaCommand(
                        List.of("-Xmx128m", SearchTest.class.getName(), projectDirectory.toString())));
        assertThat(result.output()).contains("about to run out of memory", "searchDepth");
    }

    /** Entry point of the child JVM with a small heap. {@code arguments[0]} is the project directory. */
    public static void main(String[] arguments) {
        System.out.println(new TestProject(Path.of(arguments[0]))
                .putSettings("search", "complete")
                .addSpecEntry("file", "m.qnt", "replay", "false")
                .expectGenerateFailure());
    }

    @Test
    void expandsStatesOnceThatDifferOnlyInUnreadVariables() {
        writeModule("""
                var n: int
                var result: int
                action init = all { n' = 0, result' = 0 }
                action step = { nondet r = 1.to(5).oneOf() all { n < 3, n' = n + 1, result' = r } }
                invariant bounded = result <= 5
                """).addSpecEntry("file", "m.qnt", "replay", "false");
        Summary.SearchStatistics search = project.generateSummary().search();
        assertThat(search.states()).isEqualTo(1 + 3 * 5);
        assertThat(search.transitions()).isEqualTo(1 + 3 * 5);
        assertThat(search.deadEnds()).isEqualTo(5);
    }
}
