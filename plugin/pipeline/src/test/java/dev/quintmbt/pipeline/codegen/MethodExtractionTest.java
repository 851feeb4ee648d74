package dev.quintmbt.pipeline.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.check.Summary;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Tests the extraction of adapter methods from actions. The echo adapters show that the generated tests compile and make
 * the calls of their traces, and compare no state.
 */
class MethodExtractionTest extends AbstractProjectTest {
    private static final String COUNTER = "  var n: int\n  action init = n' = 0\n";

    private List<String> extractMethods(String body, String... settings) {
        writeModule(body)
                .addSpecEntry(Stream.concat(Stream.of("file", "m.qnt", "nTraces", "5"), Stream.of(settings))
                        .toArray(String[]::new));
        assertThat(project.scaffoldEchoAdapters().buildAndReplay()).isEmpty();
        return project.listAdapterMethods("MSpec");
    }

    private List<String> listDistinctLabels() {
        return project.loadTraces("m", "").stream()
                .flatMap(trace -> getLabels(trace).stream())
                .distinct()
                .toList();
    }

    @Test
    void hidesActionsInsideConditionalMethod() {
        assertThat(extractMethods(COUNTER + """
                  action reject = n' = 0
                  action commit(k) = n' = n + k
                  action deposit(k) = if (k <= 10) reject else commit(k)
                  action step = { nondet k = 1.to(2).oneOf()  deposit(k * 10) }
                """)).containsExactly("deposit(long k)");
        assertThat(listDistinctLabels()).containsExactlyInAnyOrder("init", "deposit(10)", "deposit(20)");
    }

    @Test
    void inlinesDispatchOnlyAction() {
        assertThat(extractMethods(COUNTER + """
                  action a(k) = n' = k
                  action b = n' = 7
                  action c = n' = 8
                  action d = n' = 9
                  action either(k) = any { a(k), b }
                  action byState = if (n > 7) c else d
                  action step = any { either(1), byState }
                """)).containsExactly("a(long k)", "b()", "c()", "d()");
    }

    @Test
    void keepsDispatchActionWhoseCalleesAreShared() {
        assertThat(extractMethods(COUNTER + """
                  action c = n' = 8
                  action d = n' = 9
                  action byState = if (n > 8) c else d
                  action step = any { c, byState }
                """)).containsExactly("c()", "byState()");
    }

    @Test
    void extractsMethodFromPureCallOnState() {
        assertThat(extractMethods("""
                  var bank: { total: int }
                  pure def pay(s: { total: int }, amount: int): { ok: bool, state: { total: int } } = { ok: amount > 1, state: { total: s.total + amount } }
                  pure def cap(s: { total: int }, most: int): int = if (s.total < most) s.total else most
                  action init = bank' = { total: 0 }
                  action fromResult(r) = all { r.ok, bank' = r.state }
                  action withdraw(who: str, amount: int): bool = bank' = { total: bank.total - amount }
                  action step = { nondet k = 1.to(3).oneOf()
                    any { val result = bank.pay(k)  fromResult(result), withdraw("a", bank.cap(k)) } }
                  run payTest = init.then(fromResult(bank.pay(50)))
                """)).containsExactly("pay(long amount)", "withdraw(String who, long amount)");
        assertThat(getLabels(project.loadTrace("m", "scenario-pay"))).containsExactly("init", "pay(50)");
    }

    @Test
    void appendsInnerNondetValuesToParameters() {
        assertThat(extractMethods(COUNTER + """
                  action move(f: int => int, base: int): bool = { nondet always_ = Set(1, 2).oneOf()
                    if (n % 2 == 0) { nondet extra = Set("x").oneOf()  n' = f(base) + always_ } else n' = n + 1 }
                  action step = any { move(x => x + n, 2) }
                """))
                .containsExactly("move(long base, long always_, Optional<String> extra)");
        assertThat(listDistinctLabels()).contains("move(2, 1)", "move(2, 1, \"x\")");
    }

    @Test
    void omitsStutteringMethodsAndRestartsOnInit() {
        assertThat(extractMethods(COUNTER + """
                  action idle = all { n > 0, n' = n }
                  action up = n' = n + 1
                  action step = any { idle, up, init, n' = n }
                """)).containsExactly("up()");
        assertThat(listDistinctLabels()).containsExactlyInAnyOrder("init", "idle", "up()", "step");
        assertThat(project.readGeneratedSource("MSeed1Trace01Test"))
                .contains("replay.restart();", "replay.stutter(); // idle");
    }

    @Test
    void numbersAnonymousBranchesAndPassesNondetValues() {
        assertThat(extractMethods(COUNTER + """
                  action up = n' = n + 1
                  action step = { nondet k = Set(3).oneOf()
                    any { n' = k, up, { nondet j = Set(true).oneOf()  n' = if (j) 1 else 2 } } }
                """)).containsExactly("step1(long k)", "up()", "step2(long k, boolean j)");
    }

    @Test
    void ordersCallsOfOneStepBySourceLocation() {
        assertThat(extractMethods("""
                  var a: int
                  var b: int
                  var steps: int
                  action init = all { a' = 0, b' = 0, steps' = 0 }
                  action close = b' = b + 1
                  action observe = a' = a + 1
                  action step = all { close, steps' = steps + 1, observe }
                """)).containsExactly("close_()", "observe_()");
        assertThat(listDistinctLabels()).containsExactly("init", "close(); observe()");
    }

    @Test
    void extractsMethodForAssignmentBesideOptionalCall() {
        assertThat(extractMethods("""
                  var a: int
                  var clock: int
                  action init = all { a' = 0, clock' = 0 }
                  action work = a' = a + 1
                  action step = all { any { work, a' = a }, clock' = clock + 1 }
                """)).containsExactly("work()", "step1()");
    }

    @Test
    void specializesGenericActionPerCallSite() {
        assertThat(extractMethods(COUNTER + """
                  action note(items) = n' = items.size()
                  action step = any { note(Set("a")), note(Set(true, false)) }
                """))
                .containsExactly("note(Set<String> items)", "note_(Set<Boolean> items)");
    }

    @Test
    void generatesUnitForOpenParameterType() {
        assertThat(extractMethods(
                        COUNTER + "  action note(items) = n' = items.size()\n  action step = any { note(Set()) }\n"))
                .containsExactly("note(Set<Unit> items)");
    }

    @Test
    void overridesInferenceWithActionsSetting() {
        String spec = COUNTER + """
                  pure def scaled(state: int, by: int): int = state * by + 1
                  action inner(k) = n' = k
                  action outer = { nondet k = Set(4).oneOf()  inner(k) }
                  action grow = n' = scaled(n, 2) % 100
                  action step = any { outer, grow }
                """;
        assertThat(extractMethods(spec, "actions", "inner, scaled"))
                .containsExactly("inner(long k)", "scaled(long by)");
        assertThat(project.clearSpecEntries()
                        .addSpecEntry("file", "m.qnt", "actions", "iner")
                        .expectGenerateFailure())
                .contains("actions names iner", "Did you mean inner?");
    }

    @Test
    void extractsMethodPerVariantOfActionVariable() {
        String spec = """
                  type Request = Start | Put({ key: str, amount: int }) | Drop(str) | Flush
                  var s: { count: int, last: Request }
                  action init = s' = { count: 0, last: Start }
                  action handle(r) = s' = { count: s.count + 1, last: r }
                  action step = { nondet r = Set(Put({ key: "k", amount: 2 }), Drop("k"), Flush).oneOf()  handle(r) }
                  run flushTest = init.then(handle(Flush))
                """;
        assertThat(extractMethods(spec, "actionVariable", "s.last"))
                .containsExactly("Put(String key, long amount)", "Drop(String value)", "Flush()");
        assertThat(getLabels(project.loadTrace("m", "scenario-flush"))).containsExactly("init", "Flush()");
        assertThat(project.clearSpecEntries()
                        .addSpecEntry("file", "m.qnt", "actionVariable", "s.count")
                        .expectGenerateFailure())
                .contains("not of a sum type");
    }

    @Test
    void reportsWhyScenarioCannotBeReplayed() {
        Summary summary = writeModule(COUNTER + """
                  action up = n' = n + 1
                  action step = any { up }
                  run jumpTest = init.then(n' = 9)
                  run lateTest = (n' = 3).then(up)
                  run stepsTest = init.then(2.reps(_ => step))
                  run forgotten = init.then(up)
                """).generateSummary();
        assertThat(summary.tests().passed()).isEqualTo(3);
        assertThat(summary.notes())
                .anyMatch(note -> note.matches(
                        ".*jumpTest .* step 1 assigns a variable outside the adapter's methods, at .*m.qnt:6:28."))
                .anyMatch(note -> note.matches(".*lateTest .* does not start with init."))
                .anyMatch(note -> note.matches("Not run.*forgotten."));
        assertThat(project.loadTraces("m", "scenario"))
                .extracting(AbstractProjectTest::getLabels)
                .containsExactly(List.of("init", "up()", "up()"));
    }
}
