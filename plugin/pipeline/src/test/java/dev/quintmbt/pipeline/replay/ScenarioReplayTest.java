package dev.quintmbt.pipeline.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tests the replay of runs in specs without a step, and of runs that end in a read-only action. */
class ScenarioReplayTest extends AbstractProjectTest {
    private static final String LENDING_ADAPTER = """
            public class ScenariosOnlyAdapter implements ScenariosOnlySpec.Adapter {
                final Set<String> out = new HashSet<>();
                public void init(ScenariosOnlySpec.State initial) {}
                public void lend(String book) { out.add(book); }
                public void giveBack(String book) { %s }
                public void observe(ScenariosOnlySpec.Check check) { check.out(out); }
            }
            """;

    private List<List<String>> listScenarioLabels(String spec) {
        return project.loadTraces(spec, "scenario").stream()
                .map(AbstractProjectTest::getLabels)
                .toList();
    }

    @Test
    void replaysRunsOfSpecWithoutStep() {
        project.copyCases("scenarios_only.qnt")
                .writeJavaSource("ScenariosOnlyAdapter", LENDING_ADAPTER.formatted("out.remove(book);"));
        assertThat(project.buildAndReplay()).isEmpty();
        assertThat(listScenarioLabels("scenarios_only"))
                .containsExactly(List.of("init", "lend(\"atlas\")", "giveBack(\"atlas\")"));
        assertThat(project.listOutputs())
                .filteredOn(path -> path.endsWith("Test.java"))
                .hasSize(1);
        assertThat(project.generateSummary().formatHeadline())
                .endsWith("1 test passed; no invariant to check; ran the scenarios only; 1 trace (1 scenario)");

        project.writeJavaSource("ScenariosOnlyAdapter", LENDING_ADAPTER.formatted(""));
        assertThat(project.buildAndReplay().get("scenario-lend"))
                .hasMessageContainingAll("after step 2, giveBack(\"atlas\")", "out");
    }

    @Test
    void replaysSpecWithoutStepOnlyWhileItHasAdapter() throws IOException {
        assertThat(project.copyCases("scenarios_only.qnt").generate().getFirst().adapter())
                .isNull();
        assertThat(project.log).anyMatch(line -> line.contains("No class implements ScenariosOnlySpec.Adapter"));

        project.runScaffold();
        assertThat(project.generate().getFirst().tests()).containsOnlyKeys("scenario-lend");

        Files.delete(project.resolvePath("src/test/java/acme/ScenariosOnlyAdapter.java"));
        assertThat(project.generate().getFirst().tests()).isEmpty();
        assertThat(project.listOutputs()).isNotEmpty().noneMatch(path -> path.endsWith(".java"));
    }

    @Test
    void findsMethodsInEveryKindOfRun() {
        String spec = """
                var bank: { total: int }
                var clock: int
                pure def pay(s: { total: int }, amount: int): { total: int } = { total: s.total - amount }
                action init = all { bank' = { total: 0 }, clock' = 0 }
                action apply(s) = all { bank' = s, clock' = clock }
                action add(k) = all { bank' = { total: bank.total + (if (k > 100) 0 else k) }, clock' = clock }
                action tick = clock' = clock + 1
                action clear = bank' = { total: 0 }
                action peek(k: int): bool = all { bank' = bank, clock' = clock }
                action elsewhere = all { bank' = { total: 7 }, clock' = 0 }
                invariant small = bank.total < 10
                run setUp(k) = init.then(add(k))
                run aTest = setUp(5).then(2.reps(i => add(i))).then(val paid = bank.pay(2)  apply(paid)).then(peek(1))
                run bTest = init.then(all { assert(clock == 0), tick, clear }).then(nondet k = Set(4).oneOf()  add(k))
                run cTest = elsewhere.then(add(1))
                """;
        writeModule(spec).writeJavaSource("MAdapter", """
                public class MAdapter implements MSpec.Adapter {
                    long total;
                    long clock;
                    public void init(MSpec.State initial) {}
                    public void add(long k) { total += k; }
                    public void pay(long amount) { total -= amount; }
                    public void peek(long k) {}
                    public void tick() { clock++; }
                    public void clear() { total = 0; }
                    public void observe(MSpec.Check check) { check.bank(new MSpec.Bank(total)).clock(clock); }
                }
                """);
        assertThat(project.buildAndReplay()).isEmpty();
        assertThat(listScenarioLabels("m"))
                .containsExactly(
                        List.of("init", "add(5)", "add(0)", "add(1)", "pay(2)", "peek(1)"),
                        List.of("init", "tick(); clear()", "add(4)"));
        assertThat(project.expectGateFailure())
                .contains("2 faults", "Missing: \"branch add: if (k > 100) true\"", "Missing: \"scenario cTest\"");

        assertThat(writeModule(spec.replace("setUp(5)", "setUp(9)")).expectGenerateFailure())
                .contains("small is violated", "This is the scenario aTest");
    }

    @Test
    void replaysScenariosThatEndInReadOnlyAction() {
        writeModule("""
                var n: int
                var answer: int
                action init = all { n' = 0, answer' = 0 }
                action add = all { n' = n + 1, answer' = -1 }
                action peek(k) = all { n >= k, n' = n, answer' = answer }
                action require(k) = all { n == k, n' = n, answer' = answer }
                action read = all { n' = n, answer' = n }
                action reset = all { n' = 0, answer' = 0 }
                action step = any { add, peek(1) }
                invariant natural = n >= 0
                run aTest = init.then(add).then(peek(1))
                run bTest = init.then(add).then(require(1))
                run cTest = init.then(add).then(read).then(require(1)).expect(answer == 1)
                run dTest = init.then(add).then(read).then(add)
                run eTest = init.then(add).then(reset)
                """).putSettings("nTraces", "0", "search", "off").writeJavaSource("MAdapter", """
                public class MAdapter implements MSpec.Adapter {
                    long n;
                    public void init(MSpec.State initial) {}
                    public void add() { n++; }
                    public void peek(long k) {}
                    public void observe(MSpec.Check check) { check.n(n).answer(n == 0 ? 0 : -1); }
                }
                """);
        assertThat(project.buildAndReplay()).isEmpty();
        assertThat(listScenarioLabels("m"))
                .containsExactly(
                        List.of("init", "add()", "peek(1)"),
                        List.of("init", "add()", "require"),
                        List.of("init", "add()"));
        assertThat(project.log).anyMatch(line -> line.contains("cTest is replayed without its last 2 steps"));

        project.writeSpec("waivers.txt", "spec: m\nobligation: scenario cTest\nhash: 0\nreason: It only reads.\n");
        assertThat(project.expectGateFailure())
                .contains("2 faults", "Missing: \"scenario dTest\"", "Missing: \"scenario eTest\"");
    }
}
