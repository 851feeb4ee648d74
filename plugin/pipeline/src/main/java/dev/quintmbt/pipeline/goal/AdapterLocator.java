package dev.quintmbt.pipeline.goal;

import dev.quintmbt.pipeline.ProjectLayout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the user's adapters among the module's source files. */
public final class AdapterLocator {
    private static final List<String> EXTENSIONS = List.of(".java", ".kt", ".groovy", ".scala");
    private static final Pattern USES_GENERATED_TYPE = Pattern.compile("Spec\\.(Adapter|State|Check|Recorder|\\*)");
    private static final Pattern SUPPLIES_ADAPTER = Pattern.compile("newAdapter|\\b(extends|implements)\\b");

    private AdapterLocator() {}

    /** Returns a message for each spec whose adapter or base class is in no source file of the module. */
    public static List<String> findMissing(ProjectLayout project, List<GeneratedSpec> specs) {
        return specs.stream()
                .filter(GeneratedSpec::hasTests)
                .flatMap(spec -> explainMissing(project, spec).stream())
                .toList();
    }

    private static Optional<String> explainMissing(ProjectLayout project, GeneratedSpec spec) {
        String className = spec.requiredClass();
        Optional<Path> file = findSourceFile(project, className);
        if (file.isEmpty()) {
            return Optional.of("Spec " + spec.name() + " has no " + (spec.hasBaseClass() ? "base class" : "adapter")
                    + ": there is no class " + className + " in "
                    + project.relativize(project.testSources().get(0)) + "."
                    + "\nRun \"mvn quint:scaffold\" to write its skeleton, or name your class in the spec's "
                    + (spec.hasBaseClass() ? "baseClass" : "adapter") + " setting."
                    + " To check a spec that has no code yet, run \"mvn quint:check\", or set replay to false.");
        }
        // A base class may inherit the method.
        return spec.hasBaseClass()
                        && file.get().toString().endsWith(".java")
                        && !containsMatch(file.get(), SUPPLIES_ADAPTER)
                ? Optional.of(
                        "The base class " + className
                                + " must supply the adapter. Give it a protected method newAdapter() that returns a new adapter on each call.")
                : Optional.empty();
    }

    /**
     * Finds the source file of {@code className}, including in a differently named file or in a source root that a
     * later plugin adds.
     */
    static Optional<Path> findSourceFile(ProjectLayout project, String className) {
        int dot = className.lastIndexOf('.');
        Pattern declaration = Pattern.compile("(?s)\\bpackage\\s+"
                + Pattern.quote(className.substring(0, Math.max(0, dot)))
                + "(?![\\w.]).*\\b(class|record|interface)\\s+" + Pattern.quote(className.substring(dot + 1)) + "\\b");
        return project.testSources().stream()
                .map(root -> root.resolve(className.replace('.', '/') + ".java"))
                .filter(Files::isRegularFile)
                .findFirst()
                .or(() -> listSourceFiles(project)
                        .filter(file -> containsMatch(file, declaration))
                        .findFirst());
    }

    /** Returns whether a source file uses the adapter interface of the generated class {@code specClass}. */
    static boolean hasAdapter(ProjectLayout project, String specClass) {
        Pattern use = Pattern.compile("\\b" + Pattern.quote(specClass) + "\\.(Adapter\\b|\\*)");
        return listSourceFiles(project).anyMatch(file -> containsMatch(file, use));
    }

    static boolean hasAnyAdapter(ProjectLayout project) {
        return listSourceFiles(project).anyMatch(file -> containsMatch(file, USES_GENERATED_TYPE));
    }

    private static Stream<Path> listSourceFiles(ProjectLayout project) {
        return Stream.concat(
                        project.testSources().stream(), Stream.of(project.root().resolve("src")))
                .flatMap(root -> ProjectLayout.listFiles(root).stream())
                .filter(file -> EXTENSIONS.stream().anyMatch(file.toString()::endsWith));
    }

    private static boolean containsMatch(Path source, Pattern pattern) {
        try {
            return pattern.matcher(Files.readString(source, StandardCharsets.ISO_8859_1))
                    .find();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
