package dev.quintmbt.pipeline.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Tests the optional adapter features: refusals, {@code settleTime}, {@code stepTimeout} and views. */
class AdapterOptionsTest extends AbstractProjectTest {
    private Map<String, Throwable> replayAdapter(String members) {
        return writeModule("""
                var n: int
                action init = n' = 0
                action up = all { n < 2, n' = n + 1 }
                action down = all { n > 0, n' = n - 1 }
                action step = any { up, down }
                val twice = 2 * n
                run belowZeroTest = init.then(down.fail())
                """)
                .putSettings("nTraces", "1", "maxSteps", "4")
                .writeJavaSource("MAdapter", """
                public class MAdapter implements MSpec.Adapter {
                    long n;
                    static void require(boolean allowed) { if (!allowed) throw new dev.quintmbt.junit.Refusal("no"); }
                    public void init(MSpec.State initial) {}
                """ + members + "}")
                .buildAndReplay();
    }

    private String getFirstFailureMessage(String members) {
        return replayAdapter(members).values().iterator().next().getMessage();
    }

    @Test
    void requiresRefusalOfExactlyTheForbiddenCalls() {
        project.putSettings("refusals", "true");
        String correctMembers = """
                public void up() { require(n < 2); n++; }
                public void down() { require(n > 0); n--; }
                public void observe(MSpec.Check check) { check.n(n); }
                """;
        assertThat(replayAdapter(correctMembers)).isEmpty();
        assertThat(getFirstFailureMessage(correctMembers.replace("require(n < 2); n++;", "n = Math.min(n + 1, 2);")))
                .contains("step 3", "accepted");
        assertThat(getFirstFailureMessage(correctMembers.replace("n < 2", "n < 1")))
                .contains("step 2", "refused");
        assertThat(getFirstFailureMessage(correctMembers.replace("require(n > 0); n--;", "require(--n >= 0);")))
                .contains("n: spec 0, code -1");
    }

    @Test
    void generatesForbiddenCallForEachRejectedVariant() {
        writeModule("""
                type Status = Open | Paid | Expired
                var orders: int -> Status
                action init = orders' = Map(1 -> Open)
                action pay(id: int): bool = all { orders.get(id) == Open, orders' = orders.set(id, Paid) }
                action expire(id: int): bool = all { orders.get(id) == Open, orders' = orders.set(id, Expired) }
                action step = { nondet id = orders.keys().oneOf()  any { pay(id), expire(id) } }
                """).putSettings("refusals", "true").generate();
        assertThat(project.loadTraces("m", "").stream().map(trace -> String.join(" ", getLabels(trace))))
                .anyMatch(calls -> calls.matches("init expire\\(1\\) .*pay\\(1\\) \\[forbidden].*"))
                .anyMatch(calls -> calls.matches("init pay\\(1\\) .*pay\\(1\\) \\[forbidden].*"));
    }

    @Test
    void retriesOnlyObserveDuringSettleTime() {
        String eventuallyConsistentMembers = """
                int looks;
                long shown;
                public void up() { n++; }
                public void down() { n--; }
                public void observe(MSpec.Check check) { if (++looks % 3 == 0) shown = n; check.n(shown); }
                """;
        assertThat(replayAdapter(eventuallyConsistentMembers)).isNotEmpty();
        assertThat(getFirstFailureMessage(eventuallyConsistentMembers.replace("shown = n", "shown = 0")
                        + "public java.time.Duration settleTime() { return java.time.Duration.ofMillis(5); }"))
                .contains("still so after the settle time of 5 ms");
        assertThat(replayAdapter(eventuallyConsistentMembers
                        + "public java.time.Duration settleTime() { return java.time.Duration.ofSeconds(30); }"))
                .isEmpty();
    }

    @Test
    void reportsStepThatExceedsTimeout() {
        assertThat(getFirstFailureMessage("""
                public void up() { n++; }
                public void down() throws InterruptedException { Thread.sleep(Long.MAX_VALUE); }
                public void observe(MSpec.Check check) { check.n(n); }
                public java.time.Duration stepTimeout() { return java.time.Duration.ofMillis(500); }
                """))
                .containsPattern("step \\d, down")
                .contains("500 ms");
    }

    @Test
    void comparesViewLikeVariable() {
        project.addSpecEntry("file", "m.qnt", "views", "twice");
        assertThat(getFirstFailureMessage("""
                public void up() { n++; }
                public void down() { n--; }
                public void observe(MSpec.Check check) { check.twice(n * n); }
                """)).contains("twice: spec 2, code 1", ".expect(twice == 2)");
    }
}
