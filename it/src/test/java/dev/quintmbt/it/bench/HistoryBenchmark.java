package dev.quintmbt.it.bench;

import dev.quintmbt.it.HistoryCorpus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Times {@code verifyHistory} on the recorded histories, with parsing and the failure messages. */
final class HistoryBenchmark {
    private static final int WARMUP_MILLIS = 20_000;
    private static final int MEASURED_PASS_COUNT = 5;

    private HistoryBenchmark() {}

    static void run() throws IOException, ReflectiveOperationException {
        if (!HistoryCorpus.isPresent()) {
            System.out.println("\nSkipped the histories, since no directory histories lies beside the corpus.");
            return;
        }
        try (HistoryCorpus corpus =
                new HistoryCorpus(Path.of("target/bench/histories").toAbsolutePath())) {
            Table table = new Table("Recorded histories", "Spec", "Histories", "First pass, ms", "Warm median, ms");
            for (String spec : List.of("register.qnt", "kv.qnt")) {
                List<HistoryCorpus.Entry> entries = HistoryCorpus.listEntries().stream()
                        .filter(entry -> entry.spec().equals(spec))
                        .toList();
                List<Double> millis = new ArrayList<>();
                while (millis.stream().mapToDouble(Double::doubleValue).sum() < WARMUP_MILLIS) {
                    millis.add(measurePass(corpus, entries));
                }
                for (int i = 0; i < MEASURED_PASS_COUNT; i++) {
                    millis.add(measurePass(corpus, entries));
                }
                table.printRow(
                        spec,
                        entries.size(),
                        millis.getFirst(),
                        Table.computeMedian(millis.reversed().subList(0, MEASURED_PASS_COUNT)));
            }
        }
    }

    private static double measurePass(HistoryCorpus corpus, List<HistoryCorpus.Entry> entries)
            throws IOException, ReflectiveOperationException {
        long start = System.nanoTime();
        for (HistoryCorpus.Entry entry : entries) {
            if (corpus.findViolation(entry).isEmpty() != entry.isLinearizable()) {
                throw new IllegalStateException("Wrong verdict for " + entry.file());
            }
        }
        return (System.nanoTime() - start) / 1e6;
    }
}
