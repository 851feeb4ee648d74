package dev.quintmbt.it.bench;

import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.simulation.Simulator;
import dev.quintmbt.core.transition.TransitionRelation;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.it.CorpusModel;
import dev.quintmbt.pipeline.testing.ProcessResult;
import dev.quintmbt.pipeline.testing.QuintSessionPool;
import dev.quintmbt.pipeline.testing.Specs;
import dev.quintmbt.quint.link.ModelOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * Compares the single-threaded steps per second of the engine and {@code quint run}, from a cold start and excluding
 * parsing.
 */
final class SimulationBenchmark {
    private static final int DURATION_SECONDS = 3;
    private static final int MAX_STEPS = 20;

    private SimulationBenchmark() {}

    static void run() {
        Table table = new Table("Simulation, steps per second", "Model", "Quint", "Engine", "Ratio");
        List<Double> ratios = new ArrayList<>();
        for (CorpusModel model : CorpusModel.readTable("manifest.tsv").stream()
                .filter(CorpusModel::hasTransitionSystem)
                .toList()) {
            // Both stop at a violation, so a model that has one runs without its invariants.
            ProcessResult engine = runEngine(model, true);
            boolean checksInvariants = !engine.output().contains("failure: ");
            double engineRate = (checksInvariants ? engine : runEngine(model, false)).findLastNumber("rate (\\S+)");
            double estimatedRate = Double.parseDouble(model.getColumn("steps_per_s"));
            ProcessResult calibrationRun =
                    runQuint(model, checksInvariants, (long) Math.max(2, estimatedRate / 2 / MAX_STEPS));
            double quintRate = computeStepsPerSecond(runQuint(model, checksInvariants, (long)
                    Math.max(2, DURATION_SECONDS * calibrationRun.findLastNumber("at (\\d+) traces/second"))));
            ratios.add(engineRate / quintRate);
            table.printRow(
                    model + (checksInvariants ? "" : " (no invariants)"),
                    Math.round(quintRate),
                    Math.round(engineRate),
                    engineRate / quintRate);
        }
        System.out.println("\nGeometric mean " + Table.formatCell(Table.computeGeometricMean(ratios)) + ", lowest "
                + Table.formatCell(Collections.min(ratios)));
    }

    private static ProcessResult runEngine(CorpusModel model, boolean checksInvariants) {
        return ProcessResult.run(
                Path.of("."),
                ProcessResult.buildJavaCommand(List.of(
                        "-Dcorpus=" + model.corpus(),
                        "-Dmodels=" + model,
                        SimulationBenchmark.class.getName(),
                        String.valueOf(checksInvariants))));
    }

    private static ProcessResult runQuint(CorpusModel model, boolean checksInvariants, long sampleCount) {
        List<String> arguments = new ArrayList<>(List.of(
                "run",
                model.getColumn("file"),
                "--backend=typescript",
                "--main=" + model.getColumn("main"),
                "--init=" + model.getColumn("init"),
                "--step=" + model.getColumn("step"),
                "--seed=1",
                "--max-steps=" + MAX_STEPS,
                "--max-samples=" + sampleCount));
        if (checksInvariants && !model.getColumn("invariants").isEmpty()) {
            arguments.add("--invariant=" + model.getColumn("invariants").replace(" ", " and "));
        }
        ProcessResult run = ProcessResult.run(model.corpus(), ProcessResult.buildQuintCommand(arguments));
        return new ProcessResult(run.exitCode(), run.output() + "\nsamples " + sampleCount, run.seconds());
    }

    private static double computeStepsPerSecond(ProcessResult quint) {
        return quint.findLastNumber("samples (\\d+)")
                * quint.findLastNumber("average=([\\d.]+)")
                / (quint.findLastNumber("\\((\\d+)ms at") / 1000);
    }

    /** Child JVM entry point: measures the engine's steps per second, including model compilation. */
    public static void main(String[] arguments) {
        CorpusModel row = CorpusModel.readTable("manifest.tsv").get(0);
        ModelOptions corpusOptions = row.toModelOptions();
        ModelOptions options = Boolean.parseBoolean(arguments[0])
                ? corpusOptions
                : ModelOptions.of(corpusOptions.main(), corpusOptions.init(), corpusOptions.step(), List.of());
        Model model = Specs.linkModel(row.corpus().resolve(row.getColumn("file")), options);
        QuintSessionPool.stopProcesses();
        long start = System.nanoTime();
        Simulator simulator = new Simulator(new TransitionRelation(model));
        long stateCount = 0;
        BitSet observed = new BitSet();
        for (long sample = 0; System.nanoTime() - start < DURATION_SECONDS * 1e9; sample++) {
            Simulator.Result simulation =
                    simulator.simulateTrace(SplitMix64Random.deriveSeed(1, sample), MAX_STEPS, false, observed);
            if (simulation.failure() != null) {
                System.out.println("failure: " + simulation.failure());
                return;
            }
            stateCount += simulation.stateCount();
        }
        System.out.println("rate " + Math.round(stateCount / ((System.nanoTime() - start) / 1e9)));
    }
}
