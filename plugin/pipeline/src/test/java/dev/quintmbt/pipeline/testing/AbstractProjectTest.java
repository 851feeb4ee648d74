package dev.quintmbt.pipeline.testing;

import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.Trace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Creates an empty {@link TestProject} in a temporary directory for each test. */
public abstract class AbstractProjectTest {
    @TempDir
    public Path projectDirectory;

    public TestProject project;

    @BeforeEach
    void createProject() {
        project = new TestProject(projectDirectory).setSharesQuintProcess(true);
    }

    /** Writes {@code m.qnt} with a module {@code m} that contains {@code body}. */
    public TestProject writeModule(String body) {
        return project.writeSpec("m.qnt", "module m {\n" + body + "}\n");
    }

    public static List<String> getLabels(Trace trace) {
        return trace.steps().stream().map(Step::formatLabel).toList();
    }

    public static List<String> getValues(Trace trace, String variable) {
        return trace.steps().stream()
                .map(step -> String.valueOf(step.state().get(variable)))
                .toList();
    }
}
