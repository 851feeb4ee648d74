package dev.quintmbt.pipeline.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.pipeline.goal.MutateGoal;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.TestProject;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemporalTest extends AbstractProjectTest {
    private static final String QUEUE = """
            pure val JOBS = Set(1, 2)
            var running: int
            var done: Set[int]
            val vars = (running, done)
            action init = all { running' = 0, done' = Set() }
            action start(job: int): bool = all { running == 0, not(done.contains(job)), running' = job, done' = done }
            action finish = all { running != 0, running' = 0, done' = done.union(Set(running)) }
            action preempt = all { running == 2, running' = 0, done' = done }
            action step = any { finish, preempt, nondet job = JOBS.oneOf() start(job) }
            invariant known = done.subseteq(JOBS)
            temporal allFinish = JOBS.forall(job => eventually(done.contains(job)))
            """;
    private static final String WEAK =
            "temporal live = step.weakFair(vars) and finish.weakFair(vars) implies allFinish\n";
    private static final String COUNTER = """
            var n: int
            action init = n' = 0
            action up = n' = n + 1
            action step = up
            invariant natural = n >= 0
            """;

    private Summary readSummary() {
        return Json.read(project.layout.getSpecOutputDirectory("m").resolve(OutputLayout.SUMMARY), Summary.class)
                .orElseThrow();
    }

    private Trace readCounterexample() {
        return TestProject.readTrace(project.layout.getSpecOutputDirectory("m").resolve(OutputLayout.COUNTEREXAMPLE));
    }

    private TestProject writeUnreplayedModule(String body, String... settings) {
        return writeModule(body)
                .clearSpecEntries()
                .addSpecEntry(Stream.concat(
                                Stream.of("file", "m.qnt", "replay", "false", "backend", "jvm"), Stream.of(settings))
                        .toArray(String[]::new));
    }

    @Test
    void reportsLassoWithCallsAndLoop() {
        assertThat(writeUnreplayedModule(QUEUE + WEAK).expectGenerateFailure())
                .contains(
                        "The temporal property live is violated by an infinite behaviour:",
                        "0. init   <- the loop starts in this state",
                        "Step 2 returns to the state after step 0, and steps 1 to 2 repeat forever.");
        assertThat(getLabels(readCounterexample())).containsExactly("init", "start(2)", "preempt()");
        assertThat(project.resolvePath("target/quint/m/counterexample.itf.json"))
                .content()
                .contains("],\"loop\":0,\"states\"");
        assertThat(project.resolvePath("target/quint/m/summary.json"))
                .content()
                .containsIgnoringWhitespaces("\"temporal\": [{\"name\": \"live\", \"verdict\": \"violated\"}]");
    }

    @Test
    void provesPropertyUnderStrongFairness() {
        Summary summary = writeUnreplayedModule(QUEUE + WEAK.replace("finish.weakFair", "finish.strongFair")
                        + "temporal unusedFairness = JOBS.forall(job => start(job).weakFair(vars))\n")
                .generateSummary();
        assertThat(summary.describeOutcome()).isEqualTo("1 invariant holds in all 8 states; 1 temporal property holds");
        assertThat(summary.notes()).contains("Temporal definitions that no checked property uses: unusedFairness.");
    }

    @Test
    void suggestsFairnessConditionForStuttering() {
        assertThat(writeUnreplayedModule(QUEUE).expectGenerateFailure())
                .contains("stutters forever", "start(1).weakFair((running, done)) implies ...");
        assertThat(readCounterexample().getLoopIndex()).isZero();
        assertThat(writeUnreplayedModule(
                                QUEUE
                                        + "temporal third = step.weakFair(vars) and finish.strongFair(vars) implies eventually(done.contains(3))\n",
                                "temporal",
                                "third")
                        .expectGenerateFailure())
                .contains("No action can change that state")
                .doesNotContain("allFinish is violated");
    }

    @Test
    void replaysExpectedLassoForSeveralIterations() {
        writeModule(QUEUE + WEAK)
                .addSpecEntry("file", "m.qnt", "expectViolation", "live", "nTraces", "0")
                .writeJavaSource("MAdapter", """
                public class MAdapter implements MSpec.Adapter {
                    long running;
                    int preemptionCount;
                    public void init(MSpec.State initial) {}
                    public void start(long job) { running = job; }
                    public void finish() { running = 0; }
                    public void preempt() { running = ++preemptionCount < 3 ? 0 : running; }
                    public void observe(MSpec.Check check) { check.running(running); }
                }
                """);
        assertThat(project.buildAndReplay().get("counterexample")).hasMessageContaining("running: spec 0, code 2");
        assertThat(getLabels(project.loadTrace("m", "counterexample"))).hasSize(1 + 3 * 2);
        assertThat(readSummary().describeOutcome()).startsWith("live is violated as expected");
        assertThat(writeUnreplayedModule(
                                QUEUE + WEAK.replace("finish.weakFair", "finish.strongFair"), "expectViolation", "live")
                        .expectGenerateFailure())
                .contains("The temporal property live was expected to be violated, but it holds.");
    }

    @Test
    void opensObligationAndCitationWhileInconclusive() {
        String property = "/// @req R1\ntemporal grows = up.weakFair(n) implies eventually(n == 9)\n";
        writeUnreplayedModule(COUNTER + property, "searchDepth", "5")
                .writeFile("requirements.md", "- R1. The counter grows.\n".getBytes(UTF_8))
                .putSettings("requirements", "requirements.md");
        assertThat(project.generateSummary().describeOutcome()).endsWith("; inconclusive: grows");
        assertThat(project.expectGateFailure()).contains("Missing: \"temporal grows\"", "which is inconclusive");
        writeUnreplayedModule(COUNTER.replace("n + 1", "(n + 1) % 10") + property)
                .generate();
        assertThat(project.expectGateFailure())
                .contains("is not acknowledged")
                .doesNotContain("temporal grows", "is cited by");
    }

    @Test
    void findsLassoInIncompleteSearch() {
        String resettable = COUNTER.replace("step = up", "step = any { up, all { n == 2, n' = 1 } }");
        assertThat(writeUnreplayedModule(
                                resettable + "temporal grows = up.weakFair(n) implies eventually(n == 99)\n",
                                "searchDepth",
                                "5")
                        .expectGenerateFailure())
                .contains("steps 2 to 3 repeat forever");
    }

    @Test
    void checksSafetyPropertiesBySamplingWithoutSearch() {
        String properties = """
                temporal small = always(n < 15)
                temporal slow = always((next(n) < 12).orKeep(n))
                temporal monotonic = init and always((next(n) > n).orKeep(n))
                """;
        assertThat(writeUnreplayedModule(COUNTER + properties, "search", "off").expectGenerateFailure())
                .contains("small is violated after 15 steps", "slow is violated after 12 steps");
        assertThat(readSummary().listTemporal(Summary.TemporalVerdict.INCONCLUSIVE))
                .containsExactly("monotonic");
    }

    @Test
    void stopsCompleteSearchOfInfiniteModelAfterSafetyViolation() {
        String plane =
                "var n: int\nvar k: int\naction init = all { n' = 0, k' = 0 }\naction step = { nondet d = 0.to(200).oneOf() all { n' = n + 1, k' = d } }\n";
        assertThat(writeUnreplayedModule(plane + "temporal small = always(n < 30)\n", "search", "complete")
                        .expectGenerateFailure())
                .contains("small is violated after 30 steps");
    }

    @Test
    void failsOnUnsatisfiableFairness() {
        String spec = COUNTER.replace("n + 1", "(n + 1) % 3")
                + "action jump = n' = 7\ntemporal live = jump.weakFair(n) implies eventually(n == 5)\n";
        assertThat(writeUnreplayedModule(spec).expectGenerateFailure()).contains("m.qnt:8:", "live holds vacuously");
    }

    @Test
    void namesAllPropertiesThatOneStateViolates() {
        String properties = """
                invariant underTwo = n < 2
                invariant notTwo = n != 2
                temporal low = always(n <= 1)
                temporal uneven = always(n == 0 or n == 1)
                """;
        assertThat(writeUnreplayedModule(COUNTER + properties).expectGenerateFailure())
                .contains("underTwo", "notTwo", "The temporal properties low, uneven are violated after 2 steps")
                .doesNotContain("natural");
    }

    @Test
    void doesNotInferInvariantFromOperandOfTemporalProperty() {
        Summary summary = writeUnreplayedModule(
                        "var n: int\naction init = n' = 0\naction step = n' = 1 - n\nval idle = n == 0\ntemporal live = step.weakFair(n) implies always(eventually(idle))\n")
                .generateSummary();
        assertThat(summary.invariants()).isEmpty();
        assertThat(summary.listTemporal(Summary.TemporalVerdict.HOLDS)).containsExactly("live");
    }

    @Test
    void evaluatesOperandsOnlyUnderTheirGuards() {
        Summary summary = writeUnreplayedModule("""
                type Mode = Idle | Busy(int)
                var queue: List[int]
                var mode: Mode
                action init = all { queue' = [], mode' = Idle }
                action step = if (queue == []) all { queue' = [1], mode' = Busy(1) } else all { queue' = [], mode' = Idle }
                temporal drains = step.weakFair(queue) implies always(queue != [] implies (queue.head() == 1 implies eventually(queue == [])))
                temporal settles = step.weakFair(mode) implies ((match mode { | Idle => false | Busy(job) => job > 0 }) leadsTo (mode == Idle))
                temporal related = (next(queue) == [1] and next(mode).in(Set(Busy(1)))).weakFair((queue, mode)) implies eventually(queue != [])
                """).generateSummary();
        assertThat(summary.listTemporal(Summary.TemporalVerdict.HOLDS)).containsExactly("drains", "settles", "related");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            always(done.forall(job => eventually(running == 0)))  | needs a constant set
            eventually(1 / running == 1)                          | This happens in a temporal property, in an initial state
            (running' = 0).weakFair(vars) implies allFinish       | since it does not assign done
            always(next(running) != running)                      | always(a.orKeep(vars))
            """)
    void explainsInvalidProperty(String formula, String expectedMessage) {
        assertThat(writeUnreplayedModule(QUEUE + "temporal p = " + formula + "\n", "temporal", "p")
                        .expectGenerateFailure())
                .contains(expectedMessage);
    }

    @Test
    void checksPropertyOfSiblingModuleUnlessIgnored() {
        project.writeSpec(
                        "m.qnt",
                        "module m {\n" + COUNTER.replace("n + 1", "1")
                                + "}\nmodule properties {\nimport m.*\ntemporal live = eventually(n == 1)\n}\n")
                .addSpecEntry("file", "m.qnt", "main", "m", "replay", "false");
        assertThat(project.expectGenerateFailure()).contains("The temporal property live is violated");
        assertThat(project.putSettings("ignore", "live").generateSummary().ignored())
                .containsExactly("live");
    }

    @ParameterizedTest
    @CsvSource({"quick, The search found it", "off, A random sample found it"})
    void failsOnDeadlockOnlyIfRequested(String search, String origin) {
        writeUnreplayedModule(COUNTER.replace("n' = n + 1", "all { n < 3, n' = n + 1 }"), "search", search)
                .generate();
        assertThat(project.putSettings("failOnDeadlock", "true").expectGenerateFailure())
                .contains("There is a deadlock after 3 steps", origin);
        assertThat(getValues(readCounterexample(), "n")).containsExactly("0", "1", "2", "3");
        assertThat(writeUnreplayedModule(COUNTER.replace("n + 1", "1"), "search", search)
                        .generateSummary()
                        .failure())
                .isNull();
    }

    @Test
    void killsMutantsWithTemporalProperty() {
        String property = WEAK.replace("finish.weakFair", "finish.strongFair");
        assertThat(listSurvivors(QUEUE + property, "ignore", "live"))
                .anyMatch(change -> change.startsWith("drop the update `done'"));
        assertThat(listSurvivors(QUEUE + property)).noneMatch(change -> change.startsWith("drop the update `done'"));
    }

    private List<String> listSurvivors(String body, String... settings) {
        writeUnreplayedModule(body, settings).runGoal((context, plan) -> MutateGoal.run(context, List.of(plan), 0));
        return Json.read(project.layout.getSpecOutputDirectory("m").resolve(MutationResult.FILE), MutationResult.class)
                .orElseThrow()
                .survivors()
                .stream()
                .map(MutationResult.Survivor::change)
                .toList();
    }
}
