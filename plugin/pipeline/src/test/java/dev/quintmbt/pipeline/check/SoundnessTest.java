package dev.quintmbt.pipeline.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.goal.MutateGoal;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.CounterFixture;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests specs on which an evaluation error would give an unsound verdict. */
class SoundnessTest extends AbstractProjectTest {
    @ParameterizedTest
    @CsvSource({
        "fp_count, 1000",
        "any_assume, 3",
        "any_helper, 3",
        "any_in_filter, 4",
        "any_invariant, 3",
        "two_instances_pick, 10"
    })
    void findsAllStates(String name, int stateCount) {
        Summary summary = project.copyCases(name + ".qnt").generateSummary();

        assertThat(summary.backend()).isEqualTo("typescript");
        assertThat(summary.search().complete()).isTrue();
        assertThat(summary.search().states()).isEqualTo(stateCount);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            any_value        | The invariant neverCharged is violated after 31 steps
            nondet_invariant | nondet_invariant.qnt:6:23: small is evaluated in a state, so it cannot make a choice
            init_forgets_var | init does not assign the variable note
            step_forgets_var | step does not assign the variable note
            assume_error     | assume_error.qnt:4:19: The map has no key "max"
            """)
    void reportsError(String name, String message) {
        assertThat(project.copyCases(name + ".qnt").expectGenerateFailure()).contains(message);
    }

    @Test
    void checksInvariantsOnScenarios() {
        writeModule("""
                var n: int
                action init = n' = 0
                action add(k: int): bool = n' = (n + k) % 4
                action step = add(2)
                invariant even = n % 2 == 0
                run oddTest = init.then(add(1))
                """);

        assertThat(project.expectGenerateFailure())
                .contains("The invariant even is violated after 1 step", "the scenario oddTest");
    }

    @ParameterizedTest
    @CsvSource({"jvm, quick", "jvm, off", "typescript, quick"})
    void qualifiesVerdictWithOrderDependentFold(String backend, String search) {
        Summary summary = writeModule("""
                        var n: int
                        action init = n' = 0
                        action step = n' = Set(1, 2, 3).fold(0, (sum, x) => x - sum) + n.to(3).fold(0, (a, x) => if (x > a) x else a) * 0
                        invariant small = n < 9
                        """)
                .putSettings("backend", backend, "search", search)
                .generateSummary();

        assertThat(summary.orderDependentFolds()).containsExactly("src/test/quint/m.qnt:4:20");
        assertThat(summary.formatHeadline())
                .contains("for one order of the order-dependent fold at src/test/quint/m.qnt:4:20");
    }

    @Test
    void reportsFoldInViolation() {
        assertThat(project.copyCases("fold_order2.qnt").expectGenerateFailure())
                .contains("neverOne is violated", "fold_order2.qnt:5:22: This fold's result depends on the order");
    }

    @Test
    void reportsFoldInFailedReplay() {
        writeModule("""
                var n: int
                action init = n' = 0
                action inc = n' = Set(1, 2).fold(0, (_, x) => x)
                action dec = n' = -1
                action step = any { inc, dec }
                """)
                .putSettings("backend", "jvm")
                .writeJavaSource(
                        "MAdapter",
                        CounterFixture.formatAdapter("n = 1;", "check.n(Math.max(n, -1));")
                                .replace("n--", "n = -1"));

        assertThat(project.buildAndReplay().values())
                .anySatisfy(failure -> assertThat(failure).hasMessageContaining("m.qnt:4:19: This fold's result"));
    }

    @Test
    void replaysIndependentNondetValuesOfTwoInstances() {
        project.copyCases("two_instances_pick.qnt")
                .writeSpec("pinned/two_instances_pick/apart.json", """
                {"states": [{"#meta": {"calls": [{"action": "init", "kind": "init"}]}},
                  {"#meta": {"calls": [{"action": "a::choose", "args": {"k": 1}}, {"action": "b::choose", "args": {"k": 2}}]}}]}
                """)
                .generate();

        assertThat(project.loadTrace("two_instances_pick", "pinned-apart")
                        .steps()
                        .getLast()
                        .state())
                .hasToString("{a::x=1, b::x=2}");
    }

    @Test
    void tracksObligationsPerInstance() {
        project.writeSpec("m.qnt", """
                module cell {
                  const LIMIT: int
                  var x: int
                  action init = x' = 0
                  action tick = x' = if (x >= LIMIT) 0 else (x + 1) % 3
                }
                module m {
                  import cell(LIMIT = 1) as a
                  import cell(LIMIT = 9) as b
                  action init = all { a::init, b::init }
                  action step = all { a::tick, b::tick }
                  invariant small = a::x + b::x < 9
                }
                """).scaffoldEchoAdapters().buildAndReplay();

        assertThat(project.expectGateFailure())
                .contains("1 fault", "branch b::tick: if (x >= LIMIT) true", "proved unreachable");
    }

    @Test
    void stopsSearchThreadsAtTimeout() throws InterruptedException {
        Set<Thread> searchThreads = ConcurrentHashMap.newKeySet();
        // Threads inherit their group, which distinguishes this test's threads from those of concurrent tests.
        ThreadGroup group = new ThreadGroup("timeout");
        AtomicReference<String> failure = new AtomicReference<>();
        writeModule("""
                var n: int
                action init = n' = 0
                action step = n' = n + 1
                invariant natural = n >= 0
                """).putSettings("search", "complete", "backend", "jvm", "timeout", "3s");
        Thread buildThread = new Thread(group, () -> failure.set(project.expectGenerateFailure()));
        buildThread.start();
        while (!buildThread.join(Duration.ofMillis(100))) {
            Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getName().startsWith("quint-") && group.equals(thread.getThreadGroup()))
                    .forEach(searchThreads::add);
        }

        assertThat(failure.get())
                .contains("timeout of 3 s, while searching", "lower search, set searchDepth")
                .doesNotContain("maxSamples");
        assertThat(searchThreads).extracting(Thread::getName).contains("quint-search");
        for (Thread thread : searchThreads) {
            assertThat(thread.join(Duration.ofSeconds(20))).as(thread.getName()).isTrue();
        }
    }

    @Test
    void mutationCatchesLossOfExpectedViolation() {
        writeModule(CounterFixture.BODY + "val small = n < 5\n").addSpecEntry("expectViolation", "small");
        project.runGoal((context, plan) -> MutateGoal.run(context, List.of(plan), 0));

        assertThat(project.log)
                .anyMatch(line -> line.contains("Survivor: change 5 to 6"))
                .noneMatch(line -> line.contains("Survivor: change 5 to 4"));
    }

    @Test
    void mutantThatChangesOnlyInitIsNotEquivalent() {
        writeModule("""
                var n: int
                pure def clamp(i: int): int = if (i > 9) 0 else i
                action init = { nondet i = Set(10).oneOf()  n' = clamp(i) }
                action step = n' = clamp((n + 1) % 3)
                invariant natural = n >= 0
                """).runGoal((context, plan) -> MutateGoal.run(context, List.of(plan), 0));

        assertThat(project.log)
                .anyMatch(line -> line.contains("Survivor: change 9 to 10")
                        && line.contains("The mutant starts differently: n: spec 0, mutant 10"));
    }
}
