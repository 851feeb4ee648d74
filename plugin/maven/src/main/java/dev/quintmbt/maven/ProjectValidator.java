package dev.quintmbt.maven;

import static dev.quintmbt.maven.PomReader.isOlder;

import dev.quintmbt.pipeline.goal.GeneratedSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;

/** Detects pom configuration that would prevent the generated tests from compiling or running. */
final class ProjectValidator {
    static final String MIN_TEST_JAVA_LEVEL = "17";
    static final String MIN_JUNIT_6_SUREFIRE_VERSION = "3.0.0";

    private final MavenProject project;
    private final PomReader pom;
    private final String pluginVersion;

    ProjectValidator(PomReader pom, String pluginVersion) {
        this.project = pom.project();
        this.pom = pom;
        this.pluginVersion = pluginVersion;
    }

    /** Returns one message per configuration error, including its fix. */
    List<String> findErrors(List<GeneratedSpec> specs) {
        List<String> errors = new ArrayList<>();
        if (specs.isEmpty()) {
            return errors;
        }
        List<String> tests = specs.stream()
                .filter(GeneratedSpec::hasTests)
                .map(GeneratedSpec::firstTestClass)
                .toList();
        if (tests.stream().anyMatch(test -> test.endsWith("IT"))) {
            Plugin failsafe = project.getPlugin(PomReader.FAILSAFE);
            if (failsafe == null
                    || failsafe.getExecutions().stream()
                                    .flatMap(execution -> execution.getGoals().stream())
                                    .filter(Set.of("integration-test", "verify")::contains)
                                    .distinct()
                                    .count()
                            < 2) {
                errors.add(
                        "The setting runner is failsafe, but the pom does not run maven-failsafe-plugin with both its goals, integration-test and verify. Without them, no failed replay would fail the build.");
            }
        }
        Optional<Artifact> runtime = findArtifact("dev.quintmbt", "quint-junit");
        if (runtime.isEmpty() || !runtime.get().getBaseVersion().equals(pluginVersion)) {
            errors.add(runtime.map(runtimeArtifact -> "The plugin is version " + pluginVersion + " but quint-junit is "
                                    + runtimeArtifact.getBaseVersion() + ", and they must be the same.")
                            .orElse("The generated tests need quint-junit.")
                    + " Put this in <dependencies>:\n<dependency>\n  <groupId>dev.quintmbt</groupId>\n  <artifactId>quint-junit</artifactId>\n  <version>"
                    + pluginVersion + "</version>\n  <scope>test</scope>\n</dependency>");
        }
        Plugin surefire = project.getPlugin(
                tests.stream().allMatch(test -> test.endsWith("IT")) && !tests.isEmpty()
                        ? PomReader.FAILSAFE
                        : PomReader.SUREFIRE);
        String junitVersion = findArtifact("org.junit.jupiter", "junit-jupiter-api")
                .map(Artifact::getBaseVersion)
                .orElse("6");
        boolean isJunit5 = junitVersion.startsWith("5.");
        if (surefire != null
                && surefire.getVersion() != null
                && isOlder(surefire.getVersion(), isJunit5 ? "2.22.0" : MIN_JUNIT_6_SUREFIRE_VERSION)) {
            errors.add(
                    surefire.getArtifactId() + " " + surefire.getVersion() + " cannot run JUnit " + (isJunit5 ? 5 : 6)
                            + ", and may report \"Tests run: 0\" and pass. Set its version to 3.7.0 or later.");
        }
        findJunitConflict().ifPresent(errors::add);
        pom.findTestJavaLevel()
                .or(this::findDefaultJavaLevel)
                .filter(level -> isOlder(level, MIN_TEST_JAVA_LEVEL))
                .ifPresent(level ->
                        errors.add("The generated tests need Java 17 or later, but tests are compiled for Java " + level
                                + ". Set the property maven.compiler.testRelease to 25."));
        return errors;
    }

    /** Maven's nearest-wins mediation can pair the JUnit API of quint-junit with an engine of another major version. */
    private Optional<String> findJunitConflict() {
        return findArtifact("org.junit.jupiter", "junit-jupiter-api")
                .filter(api -> api.getDependencyTrail() != null
                        && api.getDependencyTrail().stream().anyMatch(id -> id.startsWith("dev.quintmbt:")))
                .flatMap(api -> findArtifact("org.junit.jupiter", "junit-jupiter-engine")
                        .map(Artifact::getBaseVersion)
                        .filter(version ->
                                version.charAt(0) != api.getBaseVersion().charAt(0)))
                .map(version -> "An indirect dependency brings JUnit " + version
                        + ", and quint-junit the API of another version. Choose the version in <dependencies>:"
                        + "\n<dependency>\n  <groupId>org.junit.jupiter</groupId>\n  <artifactId>junit-jupiter</artifactId>\n  <version>"
                        + version + "</version>\n  <scope>test</scope>\n</dependency>");
    }

    /** Known only for a compiler plugin with no configuration, since its arguments can set the level too. */
    private Optional<String> findDefaultJavaLevel() {
        return Optional.ofNullable(project.getPlugin(PomReader.COMPILER))
                .filter(compiler -> compiler.getVersion() != null
                        && compiler.getVersion().startsWith("3.")
                        && !isOlder(compiler.getVersion(), "3.11.0")
                        && compiler.getConfiguration() == null
                        && compiler.getExecutions().stream()
                                .allMatch(execution -> execution.getConfiguration() == null))
                .map(compiler -> "8");
    }

    private Optional<Artifact> findArtifact(String groupId, String artifactId) {
        return project.getArtifacts().stream()
                .filter(artifact -> artifact.getGroupId().equals(groupId)
                        && artifact.getArtifactId().equals(artifactId))
                .findFirst();
    }
}
