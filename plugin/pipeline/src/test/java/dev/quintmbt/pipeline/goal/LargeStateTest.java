package dev.quintmbt.pipeline.goal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.io.Digest;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.TestProject;
import dev.quintmbt.quint.bridge.QuintSession;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A large state is not repeated for each step: in the build directory, or on its way from Quint. */
class LargeStateTest extends AbstractProjectTest {
    private static final String LARGE_MAP = """
            var cells: int -> int
            action init = cells' = 1.to(7000).mapBy(i => i)
            action bump(key: int): bool = cells' = cells.setBy(key, value => value + 1)
            action step = { nondet key = Set(1, 3500, 7000).oneOf()  bump(key) }
            """;
    private static final String NESTED_COLLECTIONS = """
            type Store = Closed | Open({ cells: int -> Set[int], ids: Set[int], log: List[(int, str)] })
            var store: Store
            action init = store' = Open({ cells: 1.to(200).mapBy(_ => Set(0)), ids: 1.to(200).map(i => i), log: [] })
            action add(key: int): bool = store' = match store {
              | Closed => Closed
              | Open(s) => Open({
                  cells: s.cells.put(key, Set(s.log.length())),
                  ids: s.ids.exclude(Set(s.log.length())).union(Set(key)),
                  log: s.log.append((key, "added")),
                })
            }
            action step = { nondet key = Set(7, 300, 301).oneOf()  add(key) }
            """;
    private static final String ITF_FILE = "target/quint/m/traces/seed1-trace01.itf.json";

    @BeforeEach
    void limitWork() {
        project.putSettings("search", "off", "nTraces", "1", "maxSamples", "1", "fuzzSteps", "0");
    }

    @Test
    void writesItfOfLargeTraceOnlyOnRequest() {
        writeModule(LARGE_MAP).putSettings("backend", "jvm").generate();

        assertThat(project.resolvePath(ITF_FILE)).doesNotExist();
        assertThat(project.log).anyMatch(line -> line.contains("no ITF file was written for 1 trace"));
        assertThat(ProjectLayout.listFiles(project.layout.target()).stream()
                        .mapToLong(file -> file.toFile().length())
                        .sum())
                .isLessThan(60_000);

        project.pinTrace("seed1-trace01");
        Trace pinned = TestProject.readTrace(project.resolvePath("src/test/quint/pinned/m/seed1-trace01.itf.json"));
        project.putSettings("itf", "all").generate();

        assertThat(pinned.getLength()).isEqualTo(20);
        assertThat(project.loadTrace("m", "seed1-trace01").steps().equals(pinned.steps()))
                .isTrue();
    }

    @Test
    void restoresStreamedItfFileFromSharedCache() throws IOException {
        writeModule(LARGE_MAP).putSettings("backend", "jvm", "itf", "all").generate();
        String checksum = Digest.of(project.resolvePath(ITF_FILE));
        Files.delete(project.resolvePath(ITF_FILE));

        project.generate();

        assertThat(project.log).anyMatch(line -> line.contains("from the cache in the local repository"));
        assertThat(Digest.of(project.resolvePath(ITF_FILE))).isEqualTo(checksum);
    }

    /** The build compares each state that it reconstructs from Quint's updates with the engine's. */
    @Test
    void receivesOnlyChangesFromQuint() {
        writeModule(NESTED_COLLECTIONS).putSettings("backend", "typescript");
        assertThat(project.generateSummary().failure()).isNull();
        assertThat(project.loadTrace("m", "seed1-trace01").getLength()).isEqualTo(20);

        JsonNode states;
        try (QuintSession quint = new QuintSession(TestProject.createLauncher(), project.layout.root())) {
            quint.load("src/test/quint/m.qnt", null);
            states = quint.sendRequest(Map.of(
                            "op",
                            "sample",
                            "main",
                            "m",
                            "init",
                            "init",
                            "step",
                            "step",
                            "invariants",
                            List.of(),
                            "observations",
                            List.of(),
                            "seeds",
                            List.of("1"),
                            "maxSteps",
                            20,
                            "keep",
                            true,
                            "forget",
                            true))
                    .at("/samples/0/walk/states");
        }

        assertThat(states.size()).isEqualTo(21);
        assertThat(states.path(20).toString())
                .hasSizeLessThan(states.path(0).toString().length() / 10);
    }
}
