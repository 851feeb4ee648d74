package dev.quintmbt.it.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quintmbt.junit.Replay;
import dev.quintmbt.junit.ReplayException;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.codegen.JavaNames;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * A service with seeded bugs, under {@code src/test/resources/bugs}. Its adapter reads the bug name from its
 * constructor argument or the system property {@code bug}, returns the observable state from {@code view()}, and the
 * full state from {@code toString()}.
 */
public record Service(String name, Path directory, List<Bug> bugs) {
    private static final Path ROOT = Path.of("src/test/resources/bugs").toAbsolutePath();

    /** @param witness the shortest known call sequence that triggers the bug */
    public record Bug(String name, List<String> witness) {}

    public static List<Service> loadAll() {
        return loadServices(ROOT);
    }

    /** Loads the services under {@code src/test/resources/held-out-bugs}, which are for measurement, not for tuning. */
    public static List<Service> loadHeldOut() {
        return loadServices(ROOT.resolveSibling("held-out-bugs"));
    }

    private static List<Service> loadServices(Path root) {
        return ProjectLayout.listFiles(root).stream()
                .filter(file -> file.endsWith("bugs.tsv"))
                .map(file -> new Service(
                        file.getParent().getFileName().toString(),
                        file.getParent(),
                        TestProject.readText(file)
                                .lines()
                                .skip(1)
                                .map(line -> line.split("\t", -1))
                                .map(row -> new Bug(row[0], List.of(row[1].split("; ", -1))))
                                .toList()))
                .filter(service -> service.name().matches(System.getProperty("services", ".*")))
                .toList();
    }

    public String getClassName(String suffix) {
        return TestProject.PACKAGE + "." + JavaNames.toUpperCamel(name) + suffix;
    }

    /** Creates a project in {@code root} with the service's spec and Java sources. */
    public TestProject createProject(Path root) {
        TestProject project = new TestProject(root);
        for (Path file : ProjectLayout.listFiles(directory)) {
            String target =
                    (file.toString().endsWith(".java") ? "src/test/java/" + TestProject.PACKAGE : "src/test/quint")
                            + "/" + file.getFileName();
            project.writeFile(target, TestProject.readText(file).getBytes(UTF_8));
        }
        return project;
    }

    /** Returns whether any of {@code traceIds} fails with the bug {@code bugName} enabled; "" enables no bug. */
    public boolean failsReplay(TestProject project, Collection<String> traceIds, String bugName)
            throws IOException, ReflectiveOperationException {
        try (URLClassLoader loader = project.createClassLoader()) {
            Class<?> adapter = loader.loadClass(getClassName("Adapter"));
            Method replayFactory = loader.loadClass(getClassName("Spec"))
                    .getMethod("replay", Class.class, String.class, Callable.class);
            Callable<?> adapterFactory =
                    () -> adapter.getConstructor(String.class).newInstance(bugName);
            for (String id : traceIds) {
                Replay<?> replay = (Replay<?>) replayFactory.invoke(null, adapter, id, adapterFactory);
                replay.rest();
                replay.finish();
            }
            return false;
        } catch (AssertionError | ReplayException _) {
            return true;
        }
    }
}
