package dev.quintmbt.pipeline.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.obligation.Obligation;
import dev.quintmbt.pipeline.suite.CoverageData;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Tests that a branch is an obligation unless constants or literal arguments rule it out. */
class RuledOutBranchesTest extends AbstractProjectTest {
    private static final String BREAKER = """
            type Mode = Closed | Open | HalfOpen
            type Outcome = Success | Failure(int)
            var mode: Mode
            var failures: int
            pure def count(ok: bool, n: int): int = if (ok) 0 else if (n < 2) n + 1 else n
            pure def isSuccess(outcome: Outcome): bool = match outcome { | Success => true | Failure(_) => false }
            action record(outcome: Outcome): bool = {
              val ok = isSuccess(outcome)
              all { mode != Open, failures' = count(ok, failures), mode' = if (not(ok) and failures > 0) Open else Closed }
            }
            action succeed = record(Success)
            action breakDown = { nondet code = Set(500, 503).oneOf()  record(Failure(code)) }
            action coolDown = all { mode == Open, mode' = HalfOpen, failures' = failures }
            action init = all { mode' = Closed, failures' = 0 }
            action step = any { succeed, breakDown, coolDown }
            invariant bounded = failures <= 2
            """;

    private List<CoverageData.ObligationRecord> readObligations() {
        return Json.read(project.resolvePath("target/quint/m/" + CoverageData.FILE), CoverageData.class)
                .orElseThrow()
                .obligations();
    }

    private List<String> listIds(Obligation.Kind kind) {
        return readObligations().stream()
                .filter(obligation -> obligation.kind() == kind)
                .map(obligation -> obligation.id().replace("branch ", ""))
                .toList();
    }

    @Test
    void passesGateWithAndWithoutWaivers() {
        writeModule(BREAKER).putSettings("nTraces", "1").writeJavaSource("MAdapter", """
                import acme.MSpec.Mode;
                public class MAdapter implements MSpec.Adapter {
                    Mode mode = Mode.Closed;
                    long failures;
                    public void init(MSpec.State initial) {}
                    public void succeed() { mode = Mode.Closed; failures = 0; }
                    public void breakDown(long code) { mode = failures > 0 ? Mode.Open : Mode.Closed; failures = Math.min(2, failures + 1); }
                    public void coolDown() { mode = Mode.HalfOpen; }
                    public void observe(MSpec.Check check) { check.mode(mode).failures(failures); }
                }
                """);
        assertThat(project.buildAndReplay()).isEmpty();
        assertThat(listIds(Obligation.Kind.RULED_OUT))
                .containsExactlyInAnyOrder(
                        "succeed: match outcome: Failure",
                        "succeed: if (ok) false",
                        "succeed: if (n < 2) true",
                        "succeed: if (n < 2) false",
                        "succeed: if (not(ok) and (failures > 0)) true",
                        "breakDown: match outcome: Success",
                        "breakDown: if (ok) true");
        project.runGate();

        project.writeSpec(
                        "waivers.txt",
                        readObligations().stream()
                                .filter(obligation -> obligation.kind() == Obligation.Kind.RULED_OUT)
                                .map(obligation ->
                                        "spec: m\nobligation: %s\nhash: %s\nreason: A literal rules it out.\n"
                                                .formatted(obligation.id(), obligation.hash()))
                                .collect(Collectors.joining()))
                .runGate();
        assertThat(project.log)
                .filteredOn(line -> line.startsWith("The gate passes"))
                .hasSize(2);
    }

    /** Without a search or a step in a trace, the analysis alone decides. */
    private void generateWithoutTraces(String body) {
        writeModule("var n: int\naction init = n' = 0\n" + body)
                .putSettings("search", "off", "maxSteps", "0", "backend", "jvm")
                .generate();
    }

    @Test
    void keepsBranchesThatSomeCallCanReach() {
        generateWithoutTraces("""
                pure def sign(k: int): int = if (k > 0) 1 else -1
                action both(k) = n' = sign(k)
                action picked(k) = n' = sign(k)
                action fromState(k) = n' = sign(k)
                action nested = n' = sign(sign(n) + sign(1))
                action looped = n' = Set(n, 1).fold(0, (sum, k) => sum + sign(k) + n)
                action joined = n' = sign(if (n > 0) 1 else 0)
                action inScenario(k) = n' = sign(k)
                action step = any { both(1), both(0), { nondet k = Set(0, 1).oneOf()  picked(k) }, fromState(n), nested, looped, joined, inScenario(1) }
                run negativeTest = init.then(inScenario(-1))
                """);
        assertThat(listIds(Obligation.Kind.BRANCH)).hasSize(16).contains("inScenario: if (k > 0) false");
        assertThat(listIds(Obligation.Kind.RULED_OUT)).isEmpty();
    }

    @Test
    void propagatesLiteralsThroughGuardsAndRecords() {
        generateWithoutTraces("""
                pure def apply(r: { up: bool, by: int }): int = if (r.up) r.by else 0
                action guarded(up) = any { all { up, n' = 1 }, all { not(up), n' = if (n > 0) 2 else 3 } }
                action byField(up) = n' = apply({ up: up, by: n })
                action updated(up) = n' = apply({ ...{ up: n > 0, by: n }, up: up })
                action implied(up) = n' = if (up implies n > 0) 1 else 2
                action repeated(up) = n' = (if (up) 1 else 2) + (if (up) 3 else 4)
                action dispatch(up) = any { guarded(up), byField(up) }
                action step = any { dispatch(true), updated(false), implied(false), repeated(true) }
                """);
        assertThat(listIds(Obligation.Kind.RULED_OUT))
                .containsExactlyInAnyOrder(
                        "guarded: any: all { not(up), n' = ite(n > 0, 2, 3) }",
                        "guarded: if (n > 0) true",
                        "guarded: if (n > 0) false",
                        "byField: if (r.up) false",
                        "updated: if (r.up) true",
                        "implied: if (up implies (n > 0)) false",
                        "repeated: if (up) false",
                        "repeated: if (up) false #2");
        assertThat(listIds(Obligation.Kind.BRANCH))
                .contains("byField: if (r.up) true", "updated: if (r.up) false", "repeated: if (up) true #2");
    }
}
