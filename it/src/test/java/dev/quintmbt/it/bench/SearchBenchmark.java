package dev.quintmbt.it.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.testing.ProcessResult;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/**
 * Compares a complete search with TLC, as whole processes with default JVM flags on all cores. Memory sampling requires
 * Linux. The system properties {@code models} and {@code runs} select models and set the number of runs.
 */
final class SearchBenchmark {
    private static final Path MODEL_DIRECTORY =
            Path.of("src/test/resources/bench").toAbsolutePath();
    private static final int RUN_COUNT = Integer.getInteger("runs", 3);

    private record Measurement(double seconds, double mebibytes, long stateCount) {}

    private SearchBenchmark() {}

    static void run() throws IOException {
        compareModels(
                "Complete search",
                "INIT Init\nNEXT Next\nINVARIANT Inv\n",
                List.of("cache_lease", "commit", "transfers", "ballots", "election"));
        compareModels(
                "Liveness",
                "SPECIFICATION Spec\nINVARIANT Inv\nPROPERTY Live\n",
                List.of("cache_lease_live", "token_ring"));
    }

    private static void compareModels(String title, String tlcConfiguration, List<String> models) throws IOException {
        boolean checksLiveness = tlcConfiguration.contains("PROPERTY");
        Table table =
                new Table(title, "Model", "States", "TLC s", "Engine s", "Ratio", "TLC MiB", "Engine MiB", "Ratio");
        for (String model : models) {
            if (!model.matches(System.getProperty("models", ".*"))) {
                continue;
            }
            Path directory =
                    Files.createDirectories(Path.of("target/bench", model).toAbsolutePath());
            Files.copy(
                    MODEL_DIRECTORY.resolve(model + ".tla"),
                    directory.resolve(model + ".tla"),
                    StandardCopyOption.REPLACE_EXISTING);
            Files.writeString(directory.resolve(model + ".cfg"), tlcConfiguration);
            // TLC recommends the parallel garbage collector.
            Measurement tlc = measureMedian(
                    directory,
                    List.of("-XX:+UseParallelGC", "tlc2.TLC", "-workers", "auto", "-deadlock", "-cleanup", model),
                    "(?s)No error has been found.*?([\\d,]+) distinct states found");
            Measurement engine = measureMedian(
                    Path.of("."),
                    List.of(SearchBenchmark.class.getName(), model),
                    "all ([\\d,]+) states" + (checksLiveness ? "; 1 temporal property holds" : ""));
            assertThat(engine.stateCount()).isEqualTo(tlc.stateCount());
            table.printRow(
                    model,
                    engine.stateCount(),
                    tlc.seconds(),
                    engine.seconds(),
                    tlc.seconds() / engine.seconds(),
                    Math.round(tlc.mebibytes()),
                    Math.round(engine.mebibytes()),
                    tlc.mebibytes() / engine.mebibytes());
        }
    }

    private static Measurement measureMedian(Path directory, List<String> arguments, String stateCountPattern) {
        List<Measurement> runs = new ArrayList<>();
        for (int run = 0; run < RUN_COUNT; run++) {
            try (PeakMemory memory = new PeakMemory()) {
                ProcessResult result = ProcessResult.run(directory, ProcessResult.buildJavaCommand(arguments));
                runs.add(new Measurement(
                        result.seconds(), memory.getPeakMebibytes(), (long) result.findLastNumber(stateCountPattern)));
            }
        }
        return new Measurement(
                Table.computeMedian(runs.stream().map(Measurement::seconds).toList()),
                Table.computeMedian(runs.stream().map(Measurement::mebibytes).toList()),
                runs.get(0).stateCount());
    }

    /** Child JVM entry point: runs the goal {@code check}, including Quint's parsing and sampling. */
    public static void main(String[] arguments) throws IOException {
        TestProject project = new TestProject(
                Files.createDirectories(Path.of("target/bench", arguments[0]).toAbsolutePath()));
        project.putSettings("specDirectory", MODEL_DIRECTORY.toString(), "search", "complete")
                .addSpecEntry(
                        "file",
                        arguments[0],
                        "ignore",
                        arguments[0].equals("cache_lease") ? "everyWorkerFinishesIfFair" : "")
                .runCheck();
        project.log.forEach(System.out::println);
    }
}
