package dev.quintmbt.it.bench;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.pipeline.testing.TestProject;
import java.util.stream.IntStream;

/** The inputs of {@link GrowthBenchmark}, each of which grows in one dimension. */
final class GrowthSpecs {
    private GrowthSpecs() {}

    static void writeManyTraces(TestProject project, int traceCount) {
        writeManySpecs(project.putSettings("nTraces", String.valueOf(traceCount)), 1);
    }

    static void writeLongTraces(TestProject project, int stepCount) {
        writeManySpecs(
                project.putSettings("maxSteps", String.valueOf(stepCount), "nTraces", "3", "maxSamples", "3"), 1);
    }

    static void writeManySpecs(TestProject project, int specCount) {
        IntStream.range(0, specCount).forEach(i -> project.writeSpec("m" + i + ".qnt", MapSpecs.formatSpec(i, 4)));
    }

    static void writeLargeMap(TestProject project, int entryCount) {
        project.writeSpec("m0.qnt", MapSpecs.formatSpec(0, entryCount));
    }

    static void writeLongFuzzTest(TestProject project, int stepCount) {
        writeLargeMap(project.putSettings("fuzzSteps", String.valueOf(stepCount), "search", "off"), 40);
    }

    static void writeManyActions(TestProject project, int actionCount) {
        writeModule(project, """
                var n: int
                action init = n' = 0
                %s
                action step = any { %s }
                invariant bounded = n >= 0 and n < 10
                """.formatted(
                        formatEach(actionCount, "action add%1$d = all { n != %1$d %% 10, n' = (n + %1$d) %% 10 }\n"),
                        formatEach(actionCount, "add%d, ")));
    }

    static void writeTemporalRing(TestProject project, int stateCount) {
        writeModule(project.putSettings("search", "complete"), """
                var n: int
                action init = n' = 0
                action step = { nondet delta = 1.to(10).oneOf()  n' = if (n + delta >= %d) 0 else n + delta }
                temporal returns = step.weakFair(n) implies always(eventually(n == 0))
                """.formatted(stateCount));
    }

    static void writeFairWorkers(TestProject project, int workerCount) {
        writeModule(project.putSettings("search", "complete"), """
                pure val WORKERS = 0.to(%1$d - 1)
                var turn: int
                action init = turn' = 0
                action pass(worker: int): bool = all { turn == worker, turn' = (worker + 1) %% %1$d }
                action step = { nondet worker = WORKERS.oneOf()  pass(worker) }
                temporal returns =
                  WORKERS.forall(worker => pass(worker).weakFair(turn)) implies always(eventually(turn == 0))
                """.formatted(workerCount));
    }

    static void writeWideInputs(TestProject project, int actionCount) {
        String action =
                "action pay%1$d(amount: int): bool = all { amount > %1$d * 1000, balance' = (balance + amount) %% 10^9 }\n";
        writeModule(
                project, """
                var balance: int
                action init = balance' = 0
                %s
                action step = { nondet amount = 1.to(10^9).oneOf()  any { %s } }
                invariant covered = balance >= 0
                """.formatted(formatEach(actionCount, action), formatEach(actionCount, "pay%d(amount), ")));
    }

    static void writeInternalChoice(TestProject project, int slotCount) {
        writeModule(project.putSettings("search", "off").addSpecEntry("internal", "slot"), """
                var owners: int -> int
                action init = owners' = 1.to(%d).mapBy(_ => 0)
                action allocate(owner: int): bool = {
                  nondet slot = owners.keys().oneOf()
                  owners' = owners.set(slot, owner)
                }
                action step = { nondet owner = 1.to(3).oneOf()  allocate(owner) }
                invariant known = owners.get(1) <= 3
                """.formatted(slotCount));
        // An echo adapter would convert every state that the code could have chosen.
        project.writeJavaSource("M0Adapter", """
                public class M0Adapter implements M0Spec.Adapter {
                    private final Map<Long, Long> owners = new HashMap<>();
                    private long callCount;
                    public void init(M0Spec.State initial) { owners.putAll(initial.owners()); }
                    public void allocate(long owner) { owners.put(1 + callCount++ % owners.size(), owner); }
                    public void observe(M0Spec.Check check) { check.owners(owners); }
                }
                """);
    }

    private static String formatEach(int count, String format) {
        return IntStream.rangeClosed(1, count).mapToObj(format::formatted).collect(joining());
    }

    private static void writeModule(TestProject project, String body) {
        project.writeSpec("m0.qnt", "module m0 {\n" + body + "}\n");
    }
}
