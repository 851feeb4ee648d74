package dev.quintmbt.it;

import dev.quintmbt.junit.SpecRecorder;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The recorded histories in the directory {@code histories} beside the corpus, with their two specs compiled. */
public final class HistoryCorpus implements AutoCloseable {
    private final URLClassLoader loader;

    public record Entry(Path file, String spec, boolean isLinearizable) {}

    public HistoryCorpus(Path projectDirectory) throws IOException {
        TestProject project =
                new TestProject(projectDirectory).putSettings("search", "off", "backend", "jvm", "nTraces", "1");
        for (String spec : List.of("register.qnt", "kv.qnt")) {
            project.writeSpec(spec, TestProject.readText(getDirectory().resolve(spec)))
                    .addSpecEntry("file", spec, "returns", "reply", "adapter", "none");
        }
        project.generate();
        project.compileTests();
        loader = project.createClassLoader();
    }

    private static Path getDirectory() {
        return Path.of(System.getProperty("corpus", "")).toAbsolutePath().resolveSibling("histories");
    }

    public static boolean isPresent() {
        return !System.getProperty("corpus", "").isEmpty() && Files.isDirectory(getDirectory());
    }

    public static List<Entry> listEntries() {
        return TestProject.readText(getDirectory().resolve("manifest.tsv"))
                .lines()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .map(row -> new Entry(getDirectory().resolve(row[0]), row[1], Boolean.parseBoolean(row[2])))
                .toList();
    }

    /** Verifies {@code entry} through its generated recorder. Returns the failure message; empty if it is linearizable. */
    public String findViolation(Entry entry) throws IOException, ReflectiveOperationException {
        boolean isStore = entry.spec().equals("kv.qnt");
        SpecRecorder<?> recorder =
                (SpecRecorder<?>) loader.loadClass(isStore ? "acme.KvSpec$Recorder" : "acme.RegisterSpec$Recorder")
                        .getConstructor()
                        .newInstance();
        try {
            (isStore ? recorder.allowAnyArguments().partitionBy("key") : recorder).verifyHistory(entry.file());
            return "";
        } catch (AssertionError e) {
            return String.valueOf(e.getMessage());
        }
    }

    @Override
    public void close() throws IOException {
        loader.close();
    }
}
