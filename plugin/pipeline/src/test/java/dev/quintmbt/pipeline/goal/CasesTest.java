package dev.quintmbt.pipeline.goal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.pipeline.check.Summary;
import dev.quintmbt.pipeline.codegen.JavaNames;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.Repository;
import dev.quintmbt.pipeline.testing.TestProject;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests edge-case specs that other tools mishandle. The first line of each file states the expected behaviour. */
class CasesTest extends AbstractProjectTest {

    /** Returns the first random trace. The echo adapter shows only that the generated code compiles and runs. */
    private Trace compileCase(String name, String... settings) {
        assertThat(project.copyCases(name + ".qnt")
                        .putSettings("search", "off")
                        .putSettings(settings)
                        .scaffoldEchoAdapters()
                        .buildAndReplay())
                .isEmpty();
        return project.loadTrace(name, "seed1-trace01");
    }

    /** Replays one step of a case against an adapter that counts it in {@code steps} and observes {@code comparisons}. */
    private Map<String, Throwable> replayCase(String name, String comparisons) {
        String typeName = JavaNames.toUpperCamel(name);
        return project.copyCases(name + ".qnt")
                .putSettings("search", "off", "maxSteps", "1")
                .writeJavaSource(typeName + "Adapter", """
                        import acme.%1$sSpec.*;
                        public class %1$sAdapter implements Adapter {
                            int steps;
                            public void init(State initial) {}
                            public void step() { steps++; }
                            public void observe(Check check) { check%2$s; }
                        }
                        """.formatted(typeName, comparisons))
                .buildAndReplay();
    }

    @Test
    void requiresIntegersSettingForBigIntegers() {
        assertThat(project.copyCases("big_integers.qnt")
                        .putSettings("maxSteps", "1")
                        .expectGenerateFailure())
                .contains("-18446744073709551614", "<integers>big</integers>");
        project.addSpecEntry("file", "big_integers.qnt", "integers", "big");
        String grains = ".grains(steps == 0 ? BigInteger.valueOf(Long.MAX_VALUE) : new BigInteger(\"%s\"))";
        assertThat(replayCase("big_integers", grains.formatted("-18446744073709551614")))
                .isEmpty();
        // A long would overflow to 2.
        assertThat(replayCase("big_integers", grains.formatted("2")).get("seed1-trace01"))
                .hasMessageContaining("grains: spec -18446744073709551614, code 2");
    }

    @Test
    void deduplicatesTracesAndKeepsShortOnes() {
        compileCase("duplicate_traces", "nTraces", "3", "maxSamples", "50");
        assertThat(project.loadTraces("duplicate_traces", "seed"))
                .extracting(AbstractProjectTest::getLabels)
                .containsExactlyInAnyOrder(List.of("init", "cancel()"), List.of("init", "advance()", "advance()"));
    }

    @ParameterizedTest
    @CsvSource({"fail_empty_state,1", "test_no_labels,1", "test_trace_states,3"})
    void runsTestsOfModuleWithoutStep(String name, int passedCount) {
        assertThat(project.copyCases(name + ".qnt").generateSummary().tests())
                .isEqualTo(new Summary.Tests(passedCount, 0));
    }

    private void compileCaseWithStep(String name, String step) {
        project.writeSpec(
                name + ".qnt",
                TestProject.readText(Repository.resolve("plugin/pipeline/src/test/resources/cases", name + ".qnt"))
                        .replaceFirst("\\}\\s*$", "action step = " + step + "\n}\n"));
        assertThat(project.scaffoldEchoAdapters().buildAndReplay()).isEmpty();
    }

    @Test
    void omitsTrailingFailedActionFromScenario() {
        compileCaseWithStep("fail_empty_state", "spend(1)");
        assertThat(getLabels(project.loadTrace("fail_empty_state", "scenario-refused")))
                .containsExactly("init");
    }

    @Test
    void labelsScenarioStepsWithArguments() {
        compileCaseWithStep("test_no_labels", "deposit(1)");
        assertThat(getLabels(project.loadTrace("test_no_labels", "scenario-saving")))
                .containsExactly("init", "deposit(30)", "deposit(12)");
    }

    @Test
    void recordsEachScenarioStateOnce() {
        compileCaseWithStep("test_trace_states", "move(1)");
        assertThat(Stream.of("up", "down", "nested")
                        .map(name -> getValues(project.loadTrace("test_trace_states", "scenario-" + name), "floor")))
                .containsExactly(List.of("1", "2", "3"), List.of("1", "0"), List.of("1", "2", "3"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "false_assume|false_assume.qnt:4:21: The assumption positive is false",
                "import_case|lib/units.qnt differs in case from the file Units.qnt",
                "import_syntax_error|lib/broken.qnt:3:20: [QNT000] token recognition error at: '~'",
                "infinite_state|cannot hold the value of allowed, which is Nat",
                "init_reads_var|init_reads_var.qnt:4:26: Variable ticks is read before any action assigned it",
                "never_starts|init is never enabled, so no behaviour was explored",
                "test_failure_trace|The test lapsTest failed, with seed 0x"
            })
    void reportsFailureCause(String name, String message) {
        project.copyCases(name + ".qnt", "lib/Units.qnt", "lib/broken.qnt").addSpecEntry("file", name + ".qnt");
        for (String backend : List.of("typescript", "jvm")) {
            for (String search : List.of("off", "quick")) {
                assertThat(project.putSettings("backend", backend, "search", search)
                                .expectGenerateFailure())
                        .contains(message);
            }
        }
    }

    @Test
    void reportsLocationAndStatesOfFailedTest() {
        assertThat(project.copyCases("test_failure_trace.qnt").expectGenerateFailure())
                .contains(
                        "test_failure_trace.qnt:5:18: The expected condition does not hold",
                        "laps = 0",
                        "laps: 0 -> 1");
        assertThat(TestProject.readText(project.resolvePath("target/quint/test_failure_trace/summary.json")))
                .contains("\"failed\": 1");
    }

    @Test
    void supportsConstructorsAndTransitiveImports() {
        assertThat(getValues(compileCase("flatten_deep_chain"), "depth")).containsOnly("4");
        assertThat(compileCase("flatten_constructor").getLength()).isEqualTo(20);
    }

    @Test
    void preservesSpecialCharactersInStrings() {
        String paths = """
                .paths(List.of("D:\\\\users\\\\new\\\\", "\\\\u0022", "*/", "na\\u00efve \\ud83d\\ude00", "two\\nlines"))""";
        assertThat(replayCase("java_escapes", paths)).isEmpty();
        assertThat(replayCase("java_escapes", paths.replace("\\\\u0022", "\\\""))
                        .get("seed1-trace01"))
                .hasMessageContaining("paths[1]");
    }

    @Test
    void appendsUnderscoreToReservedWords() {
        assertThat(project.copyCases("java_reserved.qnt").scaffoldEchoAdapters().buildAndReplay())
                .isEmpty();
        assertThat(project.listAdapterMethods("NativeSpec")).containsExactly("switch_(long final_)");
    }

    @Test
    void compilesLargeState() {
        assertThat(compileCase("java_too_large").getLength()).isEqualTo(20);
    }

    @Test
    void labelsNestedActionWithNondetValue() {
        assertThat(getLabels(compileCase("label_nested_any")).subList(1, 21))
                .allMatch(label -> label.matches("(add|clear)\\(\"(top|low)\"\\)"));
    }

    @Test
    void labelsPlainStepAsStep() {
        assertThat(getLabels(compileCase("label_plain_step", "maxSteps", "2")))
                .containsExactly("init", "step()", "step()");
    }

    @Test
    void truncatesDivisionTowardZero() {
        assertThat(getValues(compileCase("negative_division", "maxSteps", "0"), "results"))
                .containsExactly("[-2, -2, -1, 1]");
    }

    @Test
    void preservesInstanceQualifiers() {
        Trace trace = compileCase("qualified_names", "maxSteps", "1");
        assertThat(getValues(trace, "north::level")).containsExactly("10", "11");
        assertThat(getValues(trace, "south::level")).containsExactly("20", "21");
        assertThat(project.listAdapterMethods("QualifiedNamesSpec")).containsExactly("northStep()", "southStep()");
    }

    @Test
    void distinguishesRecordWithTagFieldFromVariant() {
        String comparisons = """
                .label(new Label("UNIT")).pair(new Pair("Red", 4)).wide(new Wide("Red", 4, 1)).real(new Mark.Red(4))""";
        assertThat(replayCase("record_with_tag", comparisons)).isEmpty();
        assertThat(replayCase("record_with_tag", comparisons.replace("Red(4)", "Blank()"))
                        .get("seed1-trace01"))
                .hasMessageContaining("real: spec Red(4), code Blank");
        assertThat(project.readGeneratedSource("RecordWithTagSpec"))
                .contains("record Pair(String tag, long value)", "record Red(long value) implements Mark");
    }

    @Test
    void distinguishesSameNamedVariables() {
        assertThat(project.copyCases("same_var_name_silent.qnt").expectGenerateFailure())
                .contains(
                        "init does not assign the variable window::open",
                        "step does not assign the variable door::open");
    }

    @Test
    void assignsSameNamedVariablesInOneAction() {
        assertThat(replayCase("same_var_name", ".doorOpen(steps == 0).windowOpen(steps == 1)"))
                .isEmpty();
        assertThat(replayCase("same_var_name", ".doorOpen(steps == 0).windowOpen(false)")
                        .get("seed1-trace01"))
                .hasMessageContaining("window::open: spec true, code false");
        assertThat(project.writeSpec(
                                "same_var_name.qnt",
                                "module twice { var x: int\naction init = all { x' = 1, x' = 2 } }\n")
                        .expectGenerateFailure())
                .contains("QNT202");
    }

    @Test
    void endsCounterexampleAtViolation() {
        assertThat(project.copyCases("status_after_violation.qnt")
                        .putSettings("search", "off")
                        .expectGenerateFailure())
                .contains("neverOne is violated after 1 step", "1. step()\n       heat: 0 -> 1");
        assertThat(getValues(
                        TestProject.readTrace(
                                project.resolvePath("target/quint/status_after_violation/counterexample.itf.json")),
                        "heat"))
                .containsExactly("0", "1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"reentrant_operator", "lazy_set_equality"})
    void passesOnJvmBackendDespiteQuintEvaluatorBug(String name) {
        assertThat(project.copyCases(name + ".qnt").expectGenerateFailure())
                .contains("disagree", "engine: passes", "set backend to jvm");
        assertThat(project.putSettings("backend", "jvm").generateSummary().tests())
                .isEqualTo(new Summary.Tests(2, 0));
    }

    @Test
    void separatesNestedInstancesOnJvmBackend() {
        assertThat(project.copyCases("nested_instances.qnt")
                        .putSettings("backend", "typescript")
                        .expectGenerateFailure())
                .contains("disagree", "angle: Quint ", "set backend to jvm");
        assertThat(project.listOutputs()).noneMatch(path -> path.endsWith("Test.java"));
        Trace trace = compileCase("nested_instances", "backend", "jvm", "maxSteps", "1");
        assertThat(getValues(trace, "small::w::angle")).containsExactly("1", "2");
        assertThat(getValues(trace, "large::w::angle")).containsExactly("5", "10");
    }
}
