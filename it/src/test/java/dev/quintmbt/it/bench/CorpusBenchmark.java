package dev.quintmbt.it.bench;

import static dev.quintmbt.it.bench.MavenBenchmark.NO_CACHE;

import dev.quintmbt.it.CorpusModel;
import dev.quintmbt.pipeline.testing.TestProject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Compares Maven builds with the Quint CLI baseline, on the corpus models that have no violation. */
final class CorpusBenchmark {
    private static final String ADAPTER_PATH = "src/test/java/acme/MAdapter.java";
    private static final int COLD_RUN_COUNT = Integer.getInteger("runs", 3);

    private CorpusBenchmark() {}

    /** Measures the plugin's overhead in an uncached build that ends at {@code generate-test-sources}. */
    static void measureColdGeneration() {
        TimedProject baseline = TimedProject.createReadOnlyBaseline();
        String goals = "clean generate-test-sources " + NO_CACHE;
        TimedProject empty = TimedProject.createEmpty();
        Table table = new Table(
                "Checks and traces from cold, search off, seconds", "Model", "Three commands", "Plugin adds", "Ratio");
        List<Double> ratios = new ArrayList<>();
        for (CorpusModel model : listModels()) {
            TimedProject plugin = createProject(model, "<search>off</search>")
                    .writeFile(ADAPTER_PATH, "package acme;\nclass MAdapter {}\n");
            List<Double> quintSeconds = new ArrayList<>();
            List<Double> overheadSeconds = new ArrayList<>();
            // CPU speed drifts, so the three measurements are interleaved.
            for (int run = 0; run < COLD_RUN_COUNT; run++) {
                quintSeconds.add(timeQuintCommands(baseline, model));
                overheadSeconds.add(plugin.timeMaven(goals) - empty.timeMaven(goals));
            }
            double baselineSeconds = Table.computeMedian(quintSeconds);
            double pluginSeconds = Table.computeMedian(overheadSeconds);
            ratios.add(baselineSeconds / pluginSeconds);
            table.printRow(model, baselineSeconds, pluginSeconds, baselineSeconds / pluginSeconds);
        }
        System.out.println("\nGeometric mean " + Table.formatCell(Table.computeGeometricMean(ratios)));
    }

    /** Measures full builds with default settings and an echo adapter, one run each. */
    static void measureFullBuilds() {
        TimedProject baseline = TimedProject.createReadOnlyBaseline();
        TimedProject empty = TimedProject.createEmpty();
        Table table = new Table(
                "What whole builds add, seconds",
                "Model",
                "First build: hand-made",
                "Plugin",
                "After a change to Java: hand-made",
                "Plugin");
        List<Double> firstBuildRatios = new ArrayList<>();
        List<Double> rebuildRatios = new ArrayList<>();
        for (CorpusModel model : listModels()) {
            TimedProject plugin = createProject(model, "").deleteFile(ADAPTER_PATH);
            plugin.timeMaven("quint:scaffold");
            plugin.writeFile(
                    ADAPTER_PATH, TestProject.toEchoAdapter(TestProject.readText(plugin.root.resolve(ADAPTER_PATH))));
            double quintSeconds = timeQuintCommands(baseline, model);
            Round firstBuild = Round.measureBuilds("clean verify " + NO_CACHE, empty, baseline, quintSeconds, plugin);
            // With the same option, so that nothing but Java has changed.
            Round rebuild = Round.measureBuilds("verify " + NO_CACHE, empty, baseline, quintSeconds, plugin);
            firstBuildRatios.add(firstBuild.getOverheadRatio());
            rebuildRatios.add(rebuild.getOverheadRatio());
            table.printRow(
                    model,
                    firstBuild.baselineSeconds(),
                    firstBuild.pluginSeconds(),
                    rebuild.baselineSeconds(),
                    rebuild.pluginSeconds());
        }
        // Noise can make a ratio negative, so the geometric mean is undefined.
        System.out.println("\nMedian of the plugin's share: " + Table.formatCell(Table.computeMedian(firstBuildRatios))
                + " in a first build, " + Table.formatCell(Table.computeMedian(rebuildRatios))
                + " after a change to Java");
    }

    private static List<CorpusModel> listModels() {
        return CorpusModel.readTable("manifest.tsv").stream()
                .filter(model -> model.hasTransitionSystem() && !model.isViolated())
                .toList();
    }

    private static TimedProject createProject(CorpusModel model, String settings) {
        Path file = model.corpus().resolve(model.getColumn("file"));
        return TimedProject.createWithPlugin("corpus", """
                %s<specDirectory>%s</specDirectory>
                <specs><spec><name>m</name><file>%s</file><main>%s</main><init>%s</init><step>%s</step>
                <invariants>%s</invariants></spec></specs>
                """.formatted(
                        settings,
                        file.getParent(),
                        file,
                        model.getColumn("main"),
                        model.getColumn("init"),
                        model.getColumn("step"),
                        model.getColumn("invariants")));
    }

    private static double timeQuintCommands(TimedProject baseline, CorpusModel model) {
        List<String> options =
                new ArrayList<>(List.of("--init=" + model.getColumn("init"), "--step=" + model.getColumn("step")));
        if (!model.getColumn("invariants").isEmpty()) {
            options.add("--invariant=" + model.getColumn("invariants").replace(" ", " and "));
        }
        return baseline.timeQuintCommands(
                model.corpus().resolve(model.getColumn("file")).toString(), model.getColumn("main"), options);
    }
}
