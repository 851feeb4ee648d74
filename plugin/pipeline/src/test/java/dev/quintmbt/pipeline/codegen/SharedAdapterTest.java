package dev.quintmbt.pipeline.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.cache.BuiltSpec;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests the setting {@code shareAdapter}. */
class SharedAdapterTest extends AbstractProjectTest {
    private static final String LIBRARY = """
            module buffer {
              const CAPACITY: int
              const ITEMS: Set[int]
              type Level = Low | Full
              var used: int
              var level: Level
              action init = all { used' = 0, level' = Low }
              action add = all { used' = if (used < CAPACITY) used + 1 else used, level' = if (used + 1 < CAPACITY) Low else Full }
              action configure = init
              action step = any { add, configure }
            }
            """;
    private static final String SMALL = "module small { import buffer(CAPACITY = 1, ITEMS = Set(1)).* %s }\n";
    private static final String LARGE = "module large { import buffer(CAPACITY = 3, ITEMS = Nat).* %s }\n";
    private static final String ADAPTER = """
            import acme.BufferSpec.Level;
            public class BufferAdapter implements BufferSpec.Adapter {
                private long capacity;
                private long used;
                public void configure(BufferSpec.Constants constants) { capacity = %s; }
                public void init(BufferSpec.State initial) {}
                public synchronized void add() { used = Math.min(used + 1, capacity); }
                public synchronized void configure_() { used = 0; }
                public void observe(BufferSpec.Check check) { check.used(used).level(used < capacity ? Level.Low : Level.Full); }
            }
            """;

    @BeforeEach
    void writeSpec() {
        project.writeSpec("buffer.qnt", LIBRARY + SMALL.formatted("") + LARGE.formatted(""))
                .putSettings("shareAdapter", "true", "nTraces", "1", "search", "off", "fuzzSteps", "200");
    }

    @Test
    void runsOneAdapterWithConstantsOfEachInstance() {
        project.writeJavaSource("BufferAdapter", ADAPTER.formatted("constants.CAPACITY()"))
                .writeJavaSource("Use", """
                        class Use {
                            void run() throws Exception {
                                var history = new LargeSpec.History(new BufferAdapter());
                                history.add();
                                history.verify();
                                new SmallSpec.Recorder().add().add().sawUsed(SmallSpec.CAPACITY).sawLevel(BufferSpec.Level.Full).verify();
                                LargeSpec.concurrentTester(Use.class, BufferAdapter::new).maxTime(java.time.Duration.ofMillis(100)).run();
                            }
                        }
                        """);
        List<BuiltSpec> specs = project.generate();
        project.compileTests();
        assertThat(specs).extracting(BuiltSpec::adapter).containsExactly("acme.BufferAdapter", "acme.BufferAdapter");
        assertThat(project.runTests(specs)).isEmpty();
        assertThat(project.runTest("LargeFuzzTest")).isEmpty();
        assertThat(project.runTest("Use")).isEmpty();

        project.writeJavaSource("BufferAdapter", ADAPTER.formatted("constants.ITEMS().size()"))
                .compileTests();
        assertThat(project.runTest("SmallSeed1Trace01Test")).isEmpty();
        assertThat(project.runTest("LargeSeed1Trace01Test").orElseThrow())
                .hasMessageContaining("The constant ITEMS has no Java value");
    }

    @Test
    void scaffoldsOneAdapterForInstancesInSeveralFiles() {
        project.writeSpec("buffer.qnt", LIBRARY)
                .writeSpec("small.qnt", SMALL.formatted("from \"buffer\""))
                .writeSpec(
                        "large.qnt",
                        LARGE.formatted("from \"buffer\"\ntype Own = { a: int }\npure val OWN: Own = { a: 1 }"))
                .runScaffold();
        project.generate();
        project.compileTests();
        assertThat(ProjectLayout.listFiles(project.resolvePath("src/test/java")))
                .containsExactly(project.resolvePath("src/test/java/acme/BufferAdapter.java"));

        assertThat(project.putSettings("shareAdapter", "false").generate())
                .extracting(BuiltSpec::adapter)
                .containsExactly("acme.LargeAdapter", "acme.SmallAdapter");
        assertThat(project.listOutputs()).isNotEmpty().noneMatch(path -> path.contains("BufferSpec"));
    }

    @Test
    void rejectsInstancesWithDifferentTypes() {
        project.addSpecEntry("main", "small").addSpecEntry("main", "large", "integers", "big");
        assertThat(project.expectGenerateFailure()).contains("Two specs generate BufferSpec.java", "integers");

        project.clearSpecEntries()
                .writeSpec(
                        "buffer.qnt",
                        LIBRARY + SMALL.formatted("") + LARGE.formatted("").replace("3", "2^64"));
        assertThat(project.expectGenerateFailure()).contains("Two specs generate BufferSpec.java");
    }

    @Test
    void rejectsInstanceNamedAfterItsModule() {
        assertThat(project.addSpecEntry("main", "small", "name", "buffer").expectGenerateFailure())
                .contains("BufferSpec holds the types of module buffer", "another <name>");
    }
}
