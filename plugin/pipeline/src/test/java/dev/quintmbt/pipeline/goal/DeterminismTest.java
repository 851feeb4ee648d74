package dev.quintmbt.pipeline.goal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.action.CallLabeler;
import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.io.Digest;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.search.BreadthFirstSearch;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.simulation.Backend;
import dev.quintmbt.core.simulation.JvmBackend;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.ProcessResult;
import dev.quintmbt.pipeline.testing.Specs;
import dev.quintmbt.pipeline.testing.TestProject;
import dev.quintmbt.quint.link.ModelOptions;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that equal inputs give equal traces, and that a trace's metadata reproduces it. */
@Isolated("It changes the default locale and time zone")
class DeterminismTest extends AbstractProjectTest {
    private static final String SPEC = """
            var INDEX: Set[str]
            var n: int
            action init = all { INDEX' = Set(), n' = 0 }
            action insert(word: str, k: int): bool = all { INDEX' = INDEX.union(Set(word)), n' = n + k }
            action idle = all { INDEX' = Set(), n' = n }
            action step = any { idle, nondet word = Set("i", "I", "å", "z", "10", "9").oneOf()  nondet k = 1.to(5000).oneOf()  insert(word, k) }
            """;

    private static Map<String, String> hashOutputs(TestProject testProject) {
        return testProject.listOutputs().stream()
                .collect(Collectors.toMap(path -> path, path -> Digest.of(testProject.resolvePath("target/" + path))));
    }

    @Test
    void outputIsIndependentOfLocaleDirectoryAndTimeZone() {
        writeModule(SPEC).generate();
        Locale locale = Locale.getDefault();
        TimeZone zone = TimeZone.getDefault();
        try {
            for (String tag : List.of("tr-TR", "ar-SA-u-nu-arab")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));
                TestProject otherProject = new TestProject(
                                projectDirectory.resolve("another directory").resolve(tag))
                        .writeSpec("m.qnt", "module m {\n" + SPEC + "}\n");
                otherProject.generate();
                assertThat(hashOutputs(otherProject)).isEqualTo(hashOutputs(project));
            }
        } finally {
            Locale.setDefault(locale);
            TimeZone.setDefault(zone);
        }
    }

    @Test
    void adjacentSeedsShareNoCallSequence() {
        writeModule(SPEC).putSettings("seeds", "1, 2", "search", "off").generate();
        List<List<String>> callPairs = project.loadTraces("m", "seed").stream()
                .map(trace -> getLabels(trace).stream()
                        .filter(label -> label.startsWith("insert"))
                        .toList())
                .flatMap(calls -> IntStream.range(1, calls.size()).mapToObj(i -> calls.subList(i - 1, i + 1)))
                .toList();
        assertThat(callPairs).hasSizeGreaterThan(200).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"5000", "2^32 - 1", "2^32", "2^50"})
    void reproducesTraceWithQuintCli(String maxNondetValue) {
        writeModule(SPEC.replace("5000", maxNondetValue))
                .putSettings("search", "off")
                .generate();
        Trace generatedTrace = project.loadTrace("m", "seed1-trace07");
        List<String> command =
                List.of((generatedTrace.meta().get(Trace.REPRODUCE) + " --out-itf=again.itf.json").split(" ", -1));
        assertThat(ProcessResult.run(
                                projectDirectory, ProcessResult.buildQuintCommand(command.subList(1, command.size())))
                        .exitCode())
                .isZero();
        assertThat(TestProject.readTrace(projectDirectory.resolve("again.itf.json"))
                        .steps())
                .extracting(Step::state)
                .isEqualTo(generatedTrace.steps().stream().map(Step::state).toList());
    }

    @Test
    void resultIsIndependentOfThreadCount() {
        writeModule(
                SPEC + "invariant small = n < 60000\nrun someTest = init.then(9.reps(_ => step)).expect(n < 30000)\n");
        Model model = Specs.linkModel(project.resolvePath("src/test/quint/m.qnt"), ModelOptions.of("m"));
        CallLabeler labeler = new CallLabeler(model);
        List<String> outcomes = IntStream.of(1, 2, 7)
                .mapToObj(threadCount -> {
                    try (OrderedExecutor executor = new OrderedExecutor(threadCount)) {
                        JvmBackend backend =
                                new JvmBackend(model, new TransitionReplayer(model, labeler), executor, project::info);
                        List<Backend.Sample> samples = backend.runSamples(
                                new Backend.Batch(
                                        LongStream.range(0, 50_000).boxed().toList(), 30, false, true),
                                new BitSet());
                        return new BreadthFirstSearch(model, SearchBudget.QUICK, 99, executor).run() + " "
                                + samples.size()
                                + samples.getLast().failure()
                                + backend.runTest(model.tests().get(0), 1, 5000).seed();
                    }
                })
                .toList();
        assertThat(outcomes.get(0)).contains("Violation");
        assertThat(outcomes).containsOnly(outcomes.get(0));
    }
}
