package dev.quintmbt.it.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.testing.ProcessResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A temporary project built by a Maven child process. PATH is empty, so no build finds node or quint. */
final class MavenProject {
    private static final String JVM_OPTIONS = System.getProperty("it.jvmOptions");

    private final Path root;
    private final List<String> jvmOptions = new ArrayList<>(List.of(JVM_OPTIONS.split(" ", -1)));
    private Path mavenHome = getPathProperty("it.maven");
    private final Path javaHome = getPathProperty("java.home");
    private Path repository = getPathProperty("it.repository");

    MavenProject(Path root) {
        this.root = root;
    }

    static MavenProject copyExample(String name, Path root) throws IOException {
        copyDirectory(Path.of("../spec-examples", name), root);
        return new MavenProject(root);
    }

    /** Copies the counter example, limited to three traces: two random ones and the counterexample. */
    static MavenProject copyCounterExample(Path root) throws IOException {
        return copyExample("counter", root)
                .insertInPomAfter("</packageName>", "<search>off</search><nTraces>2</nTraces>");
    }

    static Path getPathProperty(String property) {
        return Path.of(System.getProperty(property));
    }

    /** Copies {@code source} to {@code target} recursively, excluding the build directory. */
    static void copyDirectory(Path source, Path target) throws IOException {
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(candidate -> !candidate.startsWith(source.resolve("target")))
                    .toList()) {
                Path targetFile = target.resolve(source.relativize(file));
                Files.createDirectories(targetFile.getParent());
                Files.copy(file, targetFile);
            }
        }
    }

    Path resolvePath(String path) {
        return root.resolve(path);
    }

    MavenProject writeFile(String path, String text) throws IOException {
        Files.createDirectories(resolvePath(path).getParent());
        Files.writeString(resolvePath(path), text);
        return this;
    }

    /** Replaces the first match of {@code pattern} in the file {@code path}. Asserts that there is a match. */
    MavenProject editFile(String path, String pattern, String replacement) throws IOException {
        String text = Files.readString(resolvePath(path));
        assertThat(text).containsPattern("(?s)" + pattern);
        return writeFile(path, text.replaceFirst("(?s)" + pattern, replacement));
    }

    MavenProject editPom(String pattern, String replacement) throws IOException {
        return editFile("pom.xml", pattern, replacement);
    }

    MavenProject insertInPomAfter(String pattern, String xml) throws IOException {
        return editPom(pattern, "$0" + xml);
    }

    MavenProject addDependency(String groupId, String artifactId, String version) throws IOException {
        return insertInPomAfter(
                "<dependencies>",
                "<dependency><groupId>" + groupId + "</groupId><artifactId>" + artifactId + "</artifactId><version>"
                        + version + "</version><scope>test</scope></dependency>");
    }

    /** @param xml the plugin's version, and any configuration */
    MavenProject withSurefire(String xml) throws IOException {
        return insertInPomAfter(
                "<plugins>", "<plugin><artifactId>maven-surefire-plugin</artifactId>" + xml + "</plugin>");
    }

    MavenProject withMaven4() {
        mavenHome = getPathProperty("it.maven4");
        jvmOptions.add("-Dmaven.mainClass=org.apache.maven.cling.MavenCling");
        return this;
    }

    MavenProject withRepository(Path directory) {
        repository = directory;
        return this;
    }

    /** Returns the log of a build that must succeed. */
    String expectBuildSuccess(String... arguments) throws IOException {
        ProcessResult build = runMaven(arguments);
        assertThat(build.exitCode()).as(build.output()).isZero();
        return build.output();
    }

    /** Returns the log of a build that must fail. */
    String expectBuildFailure(String... arguments) throws IOException {
        ProcessResult build = runMaven(arguments);
        assertThat(build.exitCode()).as(build.output()).isOne();
        return build.output();
    }

    /** Starts Maven's launcher class directly, because the mvn script needs a PATH. */
    private ProcessResult runMaven(String... arguments) throws IOException {
        writeFile(
                "settings.xml",
                Files.readString(Path.of("src/it/settings.xml"))
                        .replace(
                                "@localRepositoryUrl@",
                                getPathProperty("it.localRepository").toUri().toString()));
        List<String> command = new ArrayList<>(List.of(
                javaHome.resolve("bin/java").toString(),
                "-classpath",
                mavenHome.resolve("boot") + "/*",
                "-Dclassworlds.conf=" + mavenHome.resolve("bin/m2.conf"),
                "-DargLine=" + JVM_OPTIONS,
                "-Dmaven.home=" + mavenHome,
                "-Dmaven.multiModuleProjectDirectory=" + root,
                "org.codehaus.plexus.classworlds.launcher.Launcher",
                "--batch-mode",
                "--no-transfer-progress",
                // As global settings, so that the developer's own mirrors and proxies still apply.
                "--global-settings=settings.xml",
                "-Dmaven.repo.local=" + repository,
                "-Dquint.cache=false"));
        command.addAll(1, jvmOptions);
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(root.toFile());
        builder.environment().put("PATH", "");
        builder.environment().put("JAVA_HOME", javaHome.toString());
        return ProcessResult.run(builder);
    }
}
