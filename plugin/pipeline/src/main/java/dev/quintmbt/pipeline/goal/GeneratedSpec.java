package dev.quintmbt.pipeline.goal;

import dev.quintmbt.core.io.AtomicFiles;
import dev.quintmbt.core.obligation.ObligationIndex;
import dev.quintmbt.core.store.ModelSerializer;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.core.store.ReplayDescriptor;
import dev.quintmbt.core.store.TraceArchive;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.cache.BuiltSpec;
import dev.quintmbt.pipeline.cache.BuiltUnit;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Describes the Java generated for a spec, for later build phases.
 *
 * @param requiredClass the user's top-level class that the tests require: the adapter, or a base class
 * @param firstTestClass the name of the first test class, whose suffix all share; empty if there are no tests
 */
public record GeneratedSpec(String name, String requiredClass, boolean hasBaseClass, String firstTestClass) {
    /** The files in a spec's output directory that its tests read from the class path. */
    public static final List<String> RESOURCES =
            List.of(TraceArchive.FILE, ReplayDescriptor.FILE, ModelSerializer.FILE, ObligationIndex.FILE);

    static List<GeneratedSpec> of(List<BuiltUnit> units) {
        List<GeneratedSpec> specs = new ArrayList<>();
        for (BuiltUnit unit : units) {
            for (BuiltSpec spec : unit.specs()) {
                if (spec.adapter() != null) {
                    String firstTestClass =
                            spec.tests().values().stream().findFirst().orElse("");
                    specs.add(new GeneratedSpec(spec.name(), spec.adapter(), spec.hasBaseClass(), firstTestClass));
                }
            }
        }
        return specs;
    }

    /** Copies {@link #RESOURCES} to the test class path. An unchanged copy keeps its modification time. */
    public void copyResources(ProjectLayout project) {
        Path directory =
                project.testClasses().resolve(OutputLayout.RESOURCE_ROOT).resolve(name);
        for (String resource : RESOURCES) {
            Path original = project.getSpecOutputDirectory(name).resolve(resource);
            Path copy = directory.resolve(resource);
            try {
                if (Files.exists(original) && (!Files.exists(copy) || Files.mismatch(original, copy) >= 0)) {
                    try (InputStream bytes = Files.newInputStream(original)) {
                        AtomicFiles.copy(bytes, copy);
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot copy " + original + " (" + e + ")", e);
            }
        }
    }

    public boolean hasTests() {
        return !firstTestClass.isEmpty();
    }

    /** Whether the adapter or base class is outside the package of the tests, as one from a library would be. */
    public boolean needsClassOfOtherPackage() {
        return hasTests()
                && !requiredClass.startsWith(firstTestClass.substring(0, firstTestClass.lastIndexOf('.') + 1));
    }
}
