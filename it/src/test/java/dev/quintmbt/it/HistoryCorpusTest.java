package dev.quintmbt.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

@EnabledIf("dev.quintmbt.it.HistoryCorpus#isPresent")
class HistoryCorpusTest {
    @Test
    void agreesWithEveryRecordedVerdict(@TempDir Path directory) throws Exception {
        assertThat(HistoryCorpus.listEntries())
                .extracting(HistoryCorpus.Entry::isLinearizable)
                .contains(true, false);
        try (HistoryCorpus corpus = new HistoryCorpus(directory)) {
            for (HistoryCorpus.Entry entry : HistoryCorpus.listEntries()) {
                assertThat(corpus.findViolation(entry))
                        .as("%s", entry.file())
                        .matches(
                                entry.isLinearizable()
                                        ? ""
                                        : "(?s).*\\.jsonl:\\d+: the history is not linearizable.*<- fails.*");
            }
        }
    }
}
