package dev.quintmbt.pipeline.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.check.Summary;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.CacheFixture;
import dev.quintmbt.pipeline.testing.CounterFixture;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The setting {@code internal}, an {@code any} inside a method, and unknown outcomes. */
class InternalChoicesTest extends AbstractProjectTest {
    private static final String POOL = """
            var free: Set[int]
            var granted: int
            action init = all { free' = 1.to(3), granted' = 0 }
            action acquire(slot: int): bool = all { free' = free.exclude(Set(slot)), granted' = slot }
            action release(id: int): bool = all { not(free.contains(id)), free' = free.union(Set(id)), granted' = granted }
            action step = any {
              nondet chosen = free.oneOf()
              acquire(chosen),
              nondet id = 1.to(3).oneOf()
              release(id),
            }
            invariant bounded = free.size() <= 3
            run firstSlotTest = init.then(acquire(1)).expect(granted == 1)
            """;

    private void writeCache(String beforeStore, String observe) {
        CacheFixture.configure(writeModule(CacheFixture.BODY))
                .putSettings("nTraces", "5", "fuzzSteps", "3000")
                .writeJavaSource("MAdapter", CacheFixture.formatAdapter(beforeStore, observe));
    }

    private String findFullMessage(Map<String, Throwable> failures) {
        return failures.values().stream()
                .map(Throwable::getMessage)
                .filter(message -> !message.contains("It fails as"))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void acceptsEveryChoiceAndPassesTheGate() {
        writeCache("", "check.entries(entries);");

        assertThat(project.buildAndReplay()).isEmpty();
        assertThat(project.runTest("MFuzzTest")).isEmpty();
        assertThat(project.listAdapterMethods("MSpec")).containsExactly("store(long key, long value)");
        project.runGate();
    }

    @Test
    void listsAllowedOutcomesAndPinsTheInputs() {
        writeCache(
                "if (entries.size() == 2 && !entries.containsKey(key) && RANDOM.nextBoolean()) entries.clear();",
                "check.entries(entries);");
        String message = findFullMessage(project.buildAndReplay());

        assertThat(message)
                .contains("after step 3, store(", ", but the spec allows only:\n    Map(")
                .doesNotContain("FLAKY", "[internal]");
        project.pinTrace(null);
        String pinned = project.generate().getFirst().tests().keySet().stream()
                .filter(id -> id.startsWith("pinned"))
                .findFirst()
                .orElseThrow();
        assertThat(getLabels(project.loadTrace("m", pinned)))
                .filteredOn(label -> label.startsWith("store"))
                .hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"true|.expect(or {", "evictionCount == 2|.reps(_ =>"})
    void printedRunEvaluatesTheActionWithItsPick(String condition, String expectedText) {
        writeCache(
                "if (entries.size() == 2 && !entries.containsKey(key)) { evictionCount++; if (" + condition
                        + ") entries.clear(); }",
                "check.entries(entries);");
        String run = findFullMessage(project.buildAndReplay())
                .replaceAll("(?s).*As a test for the spec:(.*)Keep it as.*", "$1");
        assertThat(run).contains(expectedText);
        project.putSettings("nTraces", "0", "search", "off");

        writeModule(CacheFixture.BODY + run);
        assertThat(project.generateSummary().tests()).isEqualTo(new Summary.Tests(1, 0));
        writeModule(CacheFixture.BODY.replace("without(victim).put(key, value)", "without(victim)") + run);
        assertThat(project.expectGenerateFailure()).contains("store_entriesTest");
    }

    @Test
    void narrowsByResultsWithoutAnyState() {
        writeCache("if (entries.containsKey(key)) return;", "");

        assertThat(findFullMessage(project.buildAndReplay()))
                .containsPattern("at step 3, load\\(\\d\\) returned Hit\\(\\d0\\), expected (one of )?(Miss, )?Hit");
    }

    @Test
    void expectedNeedsASingleState() {
        writeCache("", "check.entries(check.expected().entries());");

        assertThat(findFullMessage(project.buildAndReplay()))
                .contains("expected() needs a single state", "which differ in entries");
    }

    @Test
    void suggestsInternalForAPickInsideTheAction() {
        writeModule(CacheFixture.BODY)
                .addSpecEntry("returns", "lastResult", "internal", "expire")
                .writeJavaSource(
                        "MAdapter",
                        CacheFixture.formatAdapter("", "check.entries(entries);")
                                .replace("long value)", "long value, Optional<Long> victim)"));

        assertThat(findFullMessage(project.buildAndReplay())).contains("<internal>victim</internal>");
        project.clearSpecEntries().addSpecEntry("internal", "victims");
        assertThat(project.expectGenerateFailure())
                .contains("The setting internal names victims", "Did you mean victim?");
    }

    @Test
    void goesOnWithAllowedCalls() {
        writeModule(POOL)
                .addSpecEntry("returns", "granted", "internal", "chosen")
                .putSettings("nTraces", "5", "refusals", "true")
                .writeJavaSource("MAdapter", """
                public class MAdapter implements MSpec.Adapter {
                  final TreeSet<Long> free = new TreeSet<>();
                  public void init(MSpec.State initial) { free.addAll(initial.free()); }
                  public long acquire() { return free.pollLast(); }
                  public void release(long id) { if (!free.add(id)) throw new dev.quintmbt.junit.Refusal("not held"); }
                  public void observe(MSpec.Check check) { check.free(free); }
                }
                """);

        assertThat(project.buildAndReplay()).isEmpty();
        project.runReport(null);
        assertThat(project.log)
                .anyMatch(line -> line.matches(" *After the code's choices, \\d+ replays went on with other calls\\."));
        project.runGate();
    }

    @Test
    void requiresNoBranchThatOnlyTheCodeChoosesAndCountsWhatHappened() {
        writeModule("""
                var n: int
                action init = n' = 0
                action bump = all { n < 4, any { n' = n + 1, n' = n + 2 } }
                action reset = if (n == 1) n' = 2 else n' = 0
                action step = any { bump, reset }
                invariant bounded = n < 6
                """).writeJavaSource("MAdapter", """
                public class MAdapter implements MSpec.Adapter {
                  long n;
                  public void init(MSpec.State initial) {}
                  public void bump() { n += 2; }
                  public void reset() { n = 0; }
                  public void observe(MSpec.Check check) { check.n(n); }
                }
                """);

        assertThat(project.buildAndReplay()).isEmpty();
        assertThat(project.expectGateFailure()).contains("1 fault", "branch reset: if (n == 1) true");
    }

    @Test
    void stateSetPastItsLimitIsNoPass() {
        writeModule("""
                var digits: List[int]
                action init = digits' = []
                action push = { nondet digit = 0.to(40).oneOf() digits' = digits.append(digit) }
                action step = push
                """)
                .addSpecEntry("internal", "digit")
                .putSettings("nTraces", "1", "search", "off")
                .writeJavaSource("MAdapter", """
                public class MAdapter implements MSpec.Adapter {
                  int count;
                  public void init(MSpec.State initial) {}
                  public void push() { count++; }
                  public void observe(MSpec.Check check) { check.that("count", state -> state.digits().size(), count); }
                }
                """);

        assertThat(findFullMessage(project.buildAndReplay()))
                .contains("undecided after step 3", "more than 10,000 states", "Compare more of the state");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"n++;|", "|", "late = 1;|", "n += 2;|These calls had an unknown outcome: inc()"})
    void unknownOutcomeMayTakeEffectNowLaterOrNever(String effect, String expectedMessage) {
        writeModule(CounterFixture.CHECKED_BODY)
                .putSettings("nTraces", "3")
                .writeJavaSource(
                        "MAdapter",
                        CounterFixture.formatAdapter(
                                        "if (!timedOut) { timedOut = true; " + Objects.requireNonNullElse(effect, "")
                                                + " throw new dev.quintmbt.junit.UnknownOutcome(\"timeout\"); } n++;",
                                        "check.n(n); n += late; late = 0;")
                                .replace("long n;", "long n; long late; boolean timedOut;"));
        Map<String, Throwable> failures = project.buildAndReplay();

        if (expectedMessage == null) {
            assertThat(failures).isEmpty();
        } else {
            assertThat(findFullMessage(failures)).contains("n: code 2, but the spec allows only:", expectedMessage);
        }
    }

    @Test
    void recorderInfersInternalPicksAndActions() {
        CacheFixture.configure(writeModule(CacheFixture.BODY))
                .putSettings("nTraces", "1", "search", "off")
                .writeJavaSource("MAdapter", CacheFixture.formatAdapter("", ""))
                .writeJavaSource("Recorded", """
                        class Recorded {
                          void run() {
                            var recorder = new MSpec.Recorder().store(3, 10).load(3, new MSpec.Result.Miss());
                            recorder.store(1, 10).store(2, 10).store(3, 20).load(1, new MSpec.Result.Miss()).verify();
                            recorder.load(2, new MSpec.Result.Miss()).verify();
                          }
                        }
                        """);

        assertThat(project.buildAndRunTest("Recorded").orElseThrow())
                .hasMessageContaining("entry 7, load(2) -> Miss: load(2) returned Miss, expected Hit(10).");
    }

    @Test
    @Timeout(60)
    void matchesArgumentThatIsComputedFromManyPicks() {
        writeModule("""
                var n: int
                action init = n' = 0
                action add(request: { a: int, b: int, c: int }): bool = all { n >= 0, any { n' = request.a + request.b + request.c, n' = 0 } }
                action step = {
                  nondet a = 1.to(900).oneOf()
                  nondet b = 1.to(900).oneOf()
                  nondet c = 1.to(900).oneOf()
                  add({ a: a, b: b, c: c })
                }
                """)
                .putSettings("search", "off", "nTraces", "2", "fuzzSteps", "200")
                .writeJavaSource("MAdapter", """
                public class MAdapter implements MSpec.Adapter {
                  long n;
                  public void init(MSpec.State initial) {}
                  public void add(MSpec.Request request) { n = request.a() + request.b() + request.c(); }
                  public void observe(MSpec.Check check) { check.n(n); }
                }
                """);

        assertThat(project.buildAndReplay()).isEmpty();
        assertThat(project.runTest("MFuzzTest")).isEmpty();
    }
}
