package dev.quintmbt.it.bench;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the benchmarks named on the command line, or all. Started by {@code it/bench}. */
public final class Benchmarks {
    private Benchmarks() {}

    @FunctionalInterface
    private interface Benchmark {
        void run() throws Exception;
    }

    public static void main(String[] names) throws Exception {
        Map<String, Benchmark> benchmarks = new LinkedHashMap<>();
        benchmarks.put("simulation", SimulationBenchmark::run);
        benchmarks.put("search", SearchBenchmark::run);
        benchmarks.put("bugs", BugBenchmark::run);
        benchmarks.put("fuzz", FuzzBenchmark::run);
        benchmarks.put("jqwik", JqwikBenchmark::run);
        benchmarks.put("throughput", FuzzThroughputBenchmark::run);
        benchmarks.put("solver", SolverBenchmark::run);
        benchmarks.put("collections", CollectionBenchmark::run);
        benchmarks.put("races", RaceBenchmark::run);
        benchmarks.put("histories", HistoryBenchmark::run);
        benchmarks.put("maven", MavenBenchmark::run);
        benchmarks.put("goals", GoalsBenchmark::run);
        benchmarks.put("growth", GrowthBenchmark::run);
        benchmarks.put("corpus", CorpusBenchmark::measureColdGeneration);
        benchmarks.put("models", CorpusBenchmark::measureFullBuilds);
        benchmarks.put("scale", ScaleBenchmark::run);
        benchmarks.put("memory", ScaleBenchmark::measureMemory);
        for (String name : names.length == 0 ? benchmarks.keySet() : List.of(names)) {
            requireNonNull(benchmarks.get(name), () -> "Choose from " + benchmarks.keySet())
                    .run();
        }
    }
}
