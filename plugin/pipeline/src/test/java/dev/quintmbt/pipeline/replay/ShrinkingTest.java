package dev.quintmbt.pipeline.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import org.junit.jupiter.api.Test;

/** Tests failures that step removal alone cannot shrink. {@code BugBenchmark} measures shrunk lengths. */
class ShrinkingTest extends AbstractProjectTest {
    @Test
    void renumbersIdsAfterRemovingSteps() {
        project.writeSpec("m.qnt", """
                module m {
                  var holds: List[int]
                  action init = holds' = []
                  action hold(amount: int, note: int): bool = holds' = holds.append(amount)
                  action take(id: int, amount: int): bool = holds' = holds.replaceAt(id - 1, holds[id - 1] - amount)
                  action step = {
                    nondet amount = 1.to(1000).oneOf()
                    any {
                      nondet note = 1.to(20).oneOf()  hold(amount, note),
                      nondet id = 1.to(holds.length()).oneOf()  take(id, amount),
                    }
                  }
                  run lateTest = init.then(12.reps(i => hold(700 + i, 1))).then(take(12, 300)).then(take(12, 411))
                }
                """)
                .putSettings("search", "off", "nTraces", "0")
                .writeJavaSource("MAdapter", """
                public class MAdapter implements MSpec.Adapter {
                    List<Long> holds = new ArrayList<>();
                    public void init(MSpec.State initial) {}
                    public void hold(long amount, long note) { holds.add(amount); }
                    public void take(long id, long amount) {
                        long before = holds.get((int) id - 1);
                        holds.set((int) id - 1, before == 411 && amount == 411 ? 1 : before - amount);
                    }
                    public void observe(MSpec.Check check) { check.holds(holds); }
                }
                """);
        assertThat(project.buildAndReplay().get("scenario-late"))
                .hasMessageMatching("(?s)[^\\n]* after step [23], take\\(1, 411\\).*");
    }

    @Test
    void reordersStepToShortenTrace() {
        assertThat(replayLateTicketScenario("3.reps(_ => tick).then(escalate).then(4.reps(_ => tick))", ""))
                .hasMessageMatching("(?s)[^\\n]* after step 7, tick\\(\\).*");
    }

    @Test
    void replacesSeveralStepsWithOne() {
        assertThat(replayLateTicketScenario("9.reps(_ => tick)", "miss,"))
                .hasMessageMatching("(?s)[^\\n]* after step 5, tick\\(\\).*");
    }

    /**
     * Replays {@code scenario} against an adapter that caps {@code late} at 2, and returns the failure. The action
     * {@code note} makes the branching factor too high for a search from the initial state.
     */
    private Throwable replayLateTicketScenario(String scenario, String extraActions) {
        project.writeSpec("m.qnt", """
                module m {
                  type Ticket = { age: int, urgent: bool, late: int, notes: List[int] }
                  var t: Ticket
                  def missed = { ...t, age: 0, late: t.late + 1 }
                  action init = t' = { age: 0, urgent: false, late: 0, notes: [] }
                  action tick = t' = if (t.age >= (if (t.urgent) 1 else 2)) missed else { ...t, age: t.age + 1 }
                  action escalate = t' = { ...t, urgent: true }
                  action miss = t' = missed
                  action note(n: int): bool = t' = { ...t, notes: t.notes.append(n) }
                  action step = any { %s tick, escalate, nondet n = 1.to(20).oneOf()  note(n) }
                  run slowTest = init.then(%s)
                }
                """.formatted(extraActions, scenario))
                .putSettings("search", "off", "nTraces", "0")
                .writeJavaSource("MAdapter", """
                public class MAdapter implements MSpec.Adapter {
                    public void init(MSpec.State initial) {}
                    public void tick() {}
                    public void escalate() {}
                    public void miss() {}
                    public void note(long n) {}
                    public void observe(MSpec.Check check) {
                        var t = check.expected().t();
                        check.t(new MSpec.Ticket(t.age(), t.urgent(), Math.min(2, t.late()), t.notes()));
                    }
                }
                """);
        return project.buildAndReplay().get("scenario-slow");
    }
}
