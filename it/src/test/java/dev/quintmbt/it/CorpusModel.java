package dev.quintmbt.it;

import dev.quintmbt.pipeline.testing.TestProject;
import dev.quintmbt.quint.link.ModelOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A row of the corpus's manifest.tsv, errors.tsv or temporal.tsv. */
public record CorpusModel(Path corpus, Map<String, String> columns) {
    /** Other models of the same files that fail or cannot be checked, and temporal properties that do not hold, by corpus model. */
    private static final Map<String, String> IGNORED_NAMES = Map.of(
            "paxos", "Voting",
            "erc20", "mempool",
            "ics20", "denomTraceSimulation",
            "bin_search", "Progress",
            "connect_tictactoe", "XMustEventuallyWin",
            "dining_philosophers", "DeadlockProperty",
            "ewd840", "NeverChangeColor,falseLiveness",
            "prisoners", "liveness",
            "tictactoe", "XMustEventuallyWin",
            "two_layered_cache", "agreement");

    /** Returns the rows of {@code table}, or an empty list if the system property {@code corpus} is not set. */
    public static List<CorpusModel> readTable(String table) {
        String directory = System.getProperty("corpus", "");
        if (directory.isBlank()) {
            return List.of();
        }
        Path corpus = Path.of(directory).toAbsolutePath().normalize();
        List<String[]> rows = TestProject.readText(corpus.resolve(table))
                .lines()
                .map(line -> line.split("\t", -1))
                .toList();
        return rows.stream()
                .skip(1)
                .map(row -> new CorpusModel(
                        corpus,
                        IntStream.range(0, row.length)
                                .boxed()
                                .collect(Collectors.toMap(i -> rows.get(0)[i], i -> row[i]))))
                .filter(model -> model.columns()
                        .getOrDefault("name", model.getColumn("main"))
                        .matches(System.getProperty("models", ".*")))
                .toList();
    }

    public String getColumn(String column) {
        return columns.get(column);
    }

    /** The manifest lists three violated models as "ok", because its sampling missed their violations. */
    public boolean isViolated() {
        return getColumn("run").equals("violation")
                || Set.of("lottery", "cosmos_bank", "erc20_mempool").contains(getColumn("name"));
    }

    public boolean hasTransitionSystem() {
        return !getColumn("step").isEmpty();
    }

    public ModelOptions toModelOptions() {
        List<String> invariants = Stream.of(getColumn("invariants").split(" ", -1))
                .filter(name -> !name.isEmpty())
                .toList();
        return hasTransitionSystem()
                ? ModelOptions.of(getColumn("main"), getColumn("init"), getColumn("step"), invariants)
                : ModelOptions.of(getColumn("main"));
    }

    public TestProject createProject(Path directory) {
        return new TestProject(directory)
                .putSettings(
                        "specDirectory",
                        corpus.resolve(getColumn("file")).getParent().toString())
                .addSpecEntry(
                        "file",
                        corpus.resolve(getColumn("file")).toString(),
                        "name",
                        getColumn("name"),
                        "main",
                        getColumn("main"),
                        "init",
                        getColumn("init"),
                        "step",
                        getColumn("step"),
                        "invariants",
                        getColumn("invariants"),
                        "ignore",
                        IGNORED_NAMES.getOrDefault(getColumn("name"), ""));
    }

    @Override
    public String toString() {
        return getColumn("name");
    }
}
