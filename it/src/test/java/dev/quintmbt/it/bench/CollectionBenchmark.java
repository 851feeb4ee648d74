package dev.quintmbt.it.bench;

import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Runs the concurrent test on three JDK collections, of which only ConcurrentLinkedDeque is not linearizable. */
final class CollectionBenchmark {
    private static final int SEED_COUNT = 20;
    private static final String RACY_COLLECTION = "ConcurrentLinkedDeque";

    private CollectionBenchmark() {}

    /** The system property {@code collections} selects rows by a regular expression over "collection scheduler". */
    static void run() throws IOException, InterruptedException {
        TestProject project = RaceRun.buildProject();
        Table table = new Table(
                "JDK collections",
                "Collection",
                "Scheduler",
                "fuzzTime",
                "Failed",
                "Median s",
                "Maximum s",
                "Passed runs");
        for (String collection : List.of(RACY_COLLECTION, "LinkedBlockingDeque", "ConcurrentHashMap")) {
            for (RaceRun.Tool tool : List.of(RaceRun.Tool.THREADS, RaceRun.Tool.LINCHECK_SCHEDULER)) {
                if ((collection + " " + tool).matches(System.getProperty("collections", ".*"))) {
                    Duration maxTime = Duration.ofSeconds(
                            Integer.getInteger("fuzzSeconds", collection.equals(RACY_COLLECTION) ? 30 : 2));
                    List<RaceRun.Result> results = runSeeds(project, tool, collection, maxTime);
                    List<Double> seconds = results.stream()
                            .map(RaceRun.Result::seconds)
                            .sorted()
                            .toList();
                    table.printRow(
                            collection,
                            tool,
                            maxTime.toSeconds() + "s",
                            results.stream().filter(RaceRun.Result::failed).count() + " of " + SEED_COUNT,
                            Table.computeMedian(seconds),
                            seconds.getLast(),
                            results.stream().mapToLong(RaceRun.Result::runCount).sum());
                }
            }
        }
    }

    /** The seeds share a JVM, so all but the first are warm. */
    private static List<RaceRun.Result> runSeeds(
            TestProject project, RaceRun.Tool tool, String collection, Duration maxTime)
            throws IOException, InterruptedException {
        return RaceRun.fork(
                project, tool, collection.endsWith("Map") ? "Table" : "Deque", collection, maxTime, 1, SEED_COUNT);
    }
}
