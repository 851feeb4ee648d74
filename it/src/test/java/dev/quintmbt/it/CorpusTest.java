package dev.quintmbt.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.simulation.JvmBackend;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.cache.BuiltSpec;
import dev.quintmbt.pipeline.check.Summary;
import dev.quintmbt.pipeline.goal.BuildContext;
import dev.quintmbt.pipeline.goal.ScaffoldGoal;
import dev.quintmbt.pipeline.plan.BuildPlan;
import dev.quintmbt.pipeline.testing.ProcessResult;
import dev.quintmbt.pipeline.testing.TestProject;
import dev.quintmbt.quint.link.LinkedSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs unmodified public specs through the pipeline, and cross-validates Quint and the engine. */
@EnabledIfSystemProperty(named = "corpus", matches = ".+")
@Execution(ExecutionMode.CONCURRENT)
class CorpusTest {

    /** Models whose states depend on the iteration order of a set fold, which Quint leaves unspecified. */
    private static final Set<String> ORDER_DEPENDENT = Set.of("utxo", "cosmwasm_vote");

    @TempDir
    Path projectDirectory;

    static Stream<CorpusModel> passing() {
        return CorpusModel.readTable("manifest.tsv").stream().filter(model -> !model.isViolated());
    }

    static Stream<CorpusModel> violated() {
        return CorpusModel.readTable("manifest.tsv").stream().filter(CorpusModel::isViolated);
    }

    static List<CorpusModel> faulty() {
        return CorpusModel.readTable("errors.tsv");
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("passing")
    void compilesAndReplays(CorpusModel model) {
        TestProject project = model.createProject(projectDirectory).putSettings("nTraces", "3", "maxSamples", "10");
        List<BuiltSpec> specs = project.callGoal((context, plan) -> {
            List<BuiltSpec> builtSpecs = project.generate(context, plan);
            assertEnginePassesTests(model, context, plan);
            if (model.hasTransitionSystem()) {
                ScaffoldGoal.run(context, List.of(plan));
            }
            return builtSpecs;
        });
        // The other specs check the remaining modules of the same files.
        BuiltSpec mainSpec = specs.stream()
                .filter(spec -> spec.name().equals(model.getColumn("name")))
                .findFirst()
                .orElseThrow();
        assertThat(mainSpec.summary().tests())
                .isEqualTo(new Summary.Tests(Integer.parseInt(model.getColumn("tests")), 0));
        if (model.hasTransitionSystem()) {
            project.convertToEchoAdapters().compileTests();
            assertThat(mainSpec.tests()).isNotEmpty();
            assertThat(project.runTests(specs)).isEmpty();
            assertThat(project.loadTraces(model.getColumn("name"), ""))
                    .flatMap(Trace::steps)
                    .isNotEmpty()
                    .noneMatch(step -> step.formatLabel().isBlank());
            assertQuintConfirms(
                    model,
                    ProjectLayout.listFiles(project.layout
                                    .getSpecOutputDirectory(model.getColumn("name"))
                                    .resolve(OutputLayout.TRACES))
                            .stream()
                            .filter(file -> file.getFileName().toString().startsWith("directed"))
                            .limit(3)
                            .toList());
        }
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("violated")
    void reportsViolation(CorpusModel model) {
        TestProject project = model.createProject(projectDirectory);
        String failure = project.callGoal((context, plan) -> {
            assertEnginePassesTests(model, context, plan);
            return assertThrows(SpecException.class, () -> project.generate(context, plan))
                    .getMessage();
        });
        assertThat(failure).containsPattern("The invariant \\S+ is violated");
        assertQuintConfirms(
                model,
                List.of(project.layout
                        .getSpecOutputDirectory(model.getColumn("name"))
                        .resolve("counterexample.itf.json")));
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("faulty")
    void reportsErrorLocationOrTimeout(CorpusModel model) {
        boolean isNonTerminating = model.getColumn("error").contains("does not finish");
        assertThat(model.createProject(projectDirectory)
                        .putSettings("timeout", isNonTerminating ? "5s" : "5m")
                        .expectGenerateFailure())
                .containsPattern(isNonTerminating ? "timeout" : "\\.qnt:\\d+:\\d+: ");
    }

    private static void assertEnginePassesTests(CorpusModel model, BuildContext context, BuildPlan plan) {
        Model linkedModel = LinkedSpec.link(
                        context.loadSpec(plan.units().get(0)).program(), model.toModelOptions())
                .model();
        try (OrderedExecutor executor = new OrderedExecutor(1)) {
            JvmBackend engine = new JvmBackend(linkedModel, null, executor, context.getLog()::info);
            assertThat(linkedModel.tests())
                    .hasSize(Integer.parseInt(model.getColumn("tests")))
                    .allSatisfy(
                            test -> assertThat(engine.runTest(test, 1, 10).run().failure())
                                    .isNull());
        }
    }

    private static void assertQuintConfirms(CorpusModel model, List<Path> traces) {
        if (ORDER_DEPENDENT.contains(model.getColumn("name"))) {
            return;
        }
        List<String> command = new ArrayList<>(List.of(
                "node",
                "src/test/resources/confirm.cjs",
                ProcessResult.QUINT_DIRECTORY.toString(),
                model.corpus().resolve(model.getColumn("file")).toString(),
                model.getColumn("main"),
                model.getColumn("init"),
                model.getColumn("step")));
        traces.forEach(trace -> command.add(trace.toString()));
        assertThat(ProcessResult.run(Path.of("."), command).output().lines())
                .isNotEmpty()
                .containsExactlyElementsOf(traces.stream()
                        .map(trace -> trace.getFileName() + ": confirmed")
                        .toList());
    }
}
