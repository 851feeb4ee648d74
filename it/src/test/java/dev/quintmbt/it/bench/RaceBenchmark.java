package dev.quintmbt.it.bench;

import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Measures the time to the first failure for planted races, beside Lincheck's random scenarios with its defaults. */
final class RaceBenchmark {
    private static final Duration MAX_TIME = Duration.ofSeconds(20);
    private static final List<String> RACES = List.of(
            "Inventory oversell",
            "Inventory lostRestock",
            "Inventory splitShipment",
            "Ledger tornSum",
            "Ledger lateCredit",
            "Ledger staleFreeze",
            "Ledger lockOrder",
            "Cache staleFill",
            "Cache earlyEviction",
            "Cache lateCount",
            "Jobs duplicateJob",
            "Jobs overflow",
            "Jobs doubleTake");

    private RaceBenchmark() {}

    /** The system properties {@code races} and {@code tools} select by regular expression. A miss counts with its whole time. */
    static void run() throws IOException, InterruptedException {
        TestProject project = RaceRun.buildProject();
        List<RaceRun.Tool> tools = Stream.of(RaceRun.Tool.values())
                .filter(tool -> tool.name().matches(System.getProperty("tools", ".*")))
                .toList();
        Table table = new Table(
                "Seconds to the first failure",
                Stream.concat(Stream.of("Race"), tools.stream().map(RaceRun.Tool::name))
                        .toArray(String[]::new));
        Map<RaceRun.Tool, List<Double>> secondsByTool = new EnumMap<>(RaceRun.Tool.class);
        for (String race : RACES) {
            if (race.matches(System.getProperty("races", ".*"))) {
                String[] names = race.split(" ", -1);
                List<Object> row = new ArrayList<>(List.of(race));
                for (RaceRun.Tool tool : tools) {
                    RaceRun.Result result = RaceRun.fork(project, tool, names[0], names[1], MAX_TIME, 1, 1)
                            .getFirst();
                    secondsByTool.computeIfAbsent(tool, _ -> new ArrayList<>()).add(result.seconds());
                    row.add((result.failed() ? "" : "missed in ") + Table.formatCell(result.seconds()));
                }
                table.printRow(row.toArray());
            }
        }
        List<Object> means = new ArrayList<>(List.of("Geometric mean"));
        secondsByTool.values().forEach(seconds -> means.add(Table.computeGeometricMean(seconds)));
        table.printRow(means.toArray());
    }
}
