package dev.quintmbt.maven;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.versioning.ComparableVersion;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Build;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** Reads a module's properties, directories and the configuration of its other plugins. */
record PomReader(MavenProject project, MavenSession session) {

    static final String SUREFIRE = "org.apache.maven.plugins:maven-surefire-plugin";

    static final String FAILSAFE = "org.apache.maven.plugins:maven-failsafe-plugin";

    static final String COMPILER = "org.apache.maven.plugins:maven-compiler-plugin";

    @Nullable
    String getProperty(String name) {
        return Stream.of(session.getUserProperties(), session.getSystemProperties(), project.getProperties())
                .map(properties -> properties.getProperty(name))
                .filter(value -> value != null && !value.isBlank())
                .findFirst()
                .orElse(null);
    }

    @Nullable
    String getPluginParameter(String pluginKey, String name) {
        Plugin plugin = project.getPlugin(pluginKey);
        if (plugin == null) {
            return null;
        }
        return Stream.concat(
                        plugin.getExecutions().stream()
                                .filter(execution -> pluginKey.equals(FAILSAFE)
                                        || execution.getId().startsWith("default-test"))
                                .map(execution -> execution.getConfiguration()),
                        Stream.of(plugin.getConfiguration()))
                .map(configuration -> configuration instanceof Xpp3Dom xml ? xml.getChild(name) : null)
                .map(element -> element == null ? null : element.getValue())
                .filter(value -> value != null && !value.isBlank() && !value.startsWith("${"))
                .findFirst()
                .orElse(null);
    }

    /** Returns the Java level that the pom sets for compiling the tests. */
    Optional<String> findTestJavaLevel() {
        return Stream.of("testRelease", "release", "testSource", "source")
                .map(name -> Objects.requireNonNullElse(
                        getPluginParameter(COMPILER, name),
                        Objects.requireNonNullElse(getProperty("maven.compiler." + name), "")))
                .filter(level -> !level.isEmpty())
                .findFirst();
    }

    static boolean isOlder(String version, String otherVersion) {
        return new ComparableVersion(version).compareTo(new ComparableVersion(otherVersion)) < 0;
    }

    boolean skipsTestCompilation() {
        return Boolean.parseBoolean(getProperty("maven.test.skip"));
    }

    /** Returns the class directories, and the dependencies that an earlier goal of this build has resolved. */
    List<Path> listTestClassPath() {
        project.setArtifactFilter(_ -> true);
        return Stream.concat(
                        Stream.of(
                                        project.getBuild().getTestOutputDirectory(),
                                        project.getBuild().getOutputDirectory())
                                .map(Path::of),
                        project.getArtifacts().stream()
                                .map(Artifact::getFile)
                                .filter(Objects::nonNull)
                                .map(File::toPath))
                .toList();
    }

    /** Returns the source and resource roots declared in the pom, and their siblings for other JVM languages. */
    List<Path> listCodeDirectories(Path root) {
        Build build = project.getBuild();
        return Stream.concat(
                        Stream.of(build.getSourceDirectory(), build.getTestSourceDirectory())
                                .map(root::resolve)
                                .flatMap(java -> Stream.of(
                                        java,
                                        java.resolveSibling("kotlin"),
                                        java.resolveSibling("groovy"),
                                        java.resolveSibling("scala"))),
                        Stream.concat(build.getResources().stream(), build.getTestResources().stream())
                                .map(resource -> root.resolve(resource.getDirectory())))
                .map(Path::normalize)
                // A resource directory may be the project root, or be generated.
                .filter(directory ->
                        !root.startsWith(directory) && !directory.startsWith(root.resolve(build.getDirectory())))
                .toList();
    }

    List<Path> listPomFiles() {
        return Stream.iterate(project, Objects::nonNull, MavenProject::getParent)
                .filter(ancestor -> ancestor.getFile() != null)
                .map(ancestor -> Objects.requireNonNullElse(ancestor.getModel().getPomFile(), ancestor.getFile())
                        .toPath())
                .toList();
    }

    /** Whether another plugin, an annotation processor or a related artifact could supply a class without a source. */
    boolean hasOtherClassSources() {
        boolean hasRelatedDependency = project.getArtifacts().stream()
                .anyMatch(artifact -> artifact.hasClassifier()
                        || artifact.getGroupId().equals(project.getGroupId())
                        || (artifact.getBaseVersion().endsWith("SNAPSHOT")
                                && !artifact.getGroupId().equals("dev.quintmbt")));
        return hasRelatedDependency
                || project.getBuildPlugins().stream()
                        .anyMatch(plugin -> plugin.getKey().equals(COMPILER)
                                ? plugin.getConfiguration() != null
                                        || plugin.getExecutions().stream()
                                                .anyMatch(execution -> execution.getConfiguration() != null)
                                : !Set.of("org.apache.maven.plugins", "dev.quintmbt")
                                        .contains(plugin.getGroupId()));
    }
}
