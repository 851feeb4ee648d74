package dev.quintmbt.it.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.cache.BuiltSpec;
import dev.quintmbt.pipeline.testing.Repository;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Counts the planted bugs over long-wide inputs that default settings catch, with and without the solver. */
public final class SolverBenchmark {
    private static final Map<String, String> ADAPTERS =
            Map.of("billing", "BillingAdapter", "wallet", "WalletAdapter", "lease", "LeaseAdapter");

    /** A bug's name is a string literal with a hyphen in its adapter. */
    private static final Pattern BUG_NAME = Pattern.compile("\"([a-z]+(?:-[a-z]+)+)\"");

    private SolverBenchmark() {}

    static void run() throws IOException {
        Map<String, Boolean> withSolver = detectBugs(Files.createTempDirectory(Path.of("target"), "solver"), "auto");
        Map<String, Boolean> withoutSolver = detectBugs(Files.createTempDirectory(Path.of("target"), "solver"), "off");
        Table table = new Table("Planted bugs over long-wide inputs", "Bug", "Caught by default", "With solver = off");
        withSolver.forEach((bug, isCaught) -> table.printRow(bug, isCaught, withoutSolver.get(bug)));
        table.printRow(
                "Total",
                Collections.frequency(withSolver.values(), true),
                Collections.frequency(withoutSolver.values(), true));
    }

    /** Returns whether a generated test fails, for each bug. Asserts that none fails without a bug. */
    public static Map<String, Boolean> detectBugs(Path directory, String solver) throws IOException {
        TestProject project = new TestProject(directory.toAbsolutePath()).putSettings("solver", solver);
        ADAPTERS.forEach((spec, adapter) -> project.writeSpec(spec + ".qnt", readResource(spec + ".qnt"))
                .writeJavaSource(adapter, readResource(adapter + ".java")));
        List<BuiltSpec> specs = project.generate();
        project.compileTests();
        assertThat(project.runTests(specs)).isEmpty();
        Map<String, Boolean> caught = new LinkedHashMap<>();
        try (URLClassLoader loader = project.createClassLoader()) {
            for (BuiltSpec spec : specs) {
                Matcher bug = BUG_NAME.matcher(readResource(ADAPTERS.get(spec.name()) + ".java"));
                while (bug.find()) {
                    System.setProperty("bug", bug.group(1));
                    caught.put(bug.group(1), hasFailingTest(loader, spec));
                }
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        } finally {
            System.clearProperty("bug");
        }
        return caught;
    }

    private static boolean hasFailingTest(ClassLoader loader, BuiltSpec spec) throws ReflectiveOperationException {
        for (String test : spec.tests().values()) {
            if (TestProject.runTest(loader.loadClass(test)).isPresent()) {
                return true;
            }
        }
        return false;
    }

    private static String readResource(String file) {
        return TestProject.readText(Repository.resolve("it/src/test/resources/wide", file));
    }
}
