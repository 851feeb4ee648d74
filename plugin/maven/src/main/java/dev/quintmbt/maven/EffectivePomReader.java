package dev.quintmbt.maven;

import dev.quintmbt.pipeline.init.EffectivePom;
import dev.quintmbt.pipeline.init.EffectivePom.SurefireSupport;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.DependencyManagement;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;

/** Reads from Maven's effective model what the goal {@code init} need not add. */
final class EffectivePomReader {
    private static final String PLUGIN = "dev.quintmbt:quint-maven-plugin";
    private static final String RUNTIME = "dev.quintmbt:quint-junit";

    /** From this version, Surefire runs TestNG tests on the JUnit Platform too. */
    private static final String UNIFIED_SUREFIRE_VERSION = "3.6.0";

    private EffectivePomReader() {}

    static EffectivePom read(PomReader pom, String runningVersion) {
        MavenProject project = pom.project();
        Optional<Plugin> declared = Optional.ofNullable(project.getPlugin(PLUGIN));
        Optional<Plugin> managed = Optional.ofNullable(project.getPluginManagement())
                .map(management -> management.getPluginsAsMap().get(PLUGIN));
        Optional<Plugin> plugin = declared.or(() -> managed);
        DependencyManagement dependencyManagement = project.getDependencyManagement();
        Optional<String> surefireVersion =
                Optional.ofNullable(project.getPlugin(PomReader.SUREFIRE)).map(Plugin::getVersion);
        return new EffectivePom(
                pom.listPomFiles().getFirst(),
                project.getPackaging(),
                plugin.map(Plugin::getVersion).orElse(runningVersion),
                declared.isPresent(),
                managed.map(Plugin::getVersion).isPresent(),
                plugin.stream()
                        .flatMap(found -> found.getExecutions().stream())
                        .collect(Collectors.toMap(PluginExecution::getId, PluginExecution::getGoals)),
                listKeys(project.getDependencies()),
                dependencyManagement != null
                        && listKeys(dependencyManagement.getDependencies()).contains(RUNTIME),
                pom.findTestJavaLevel()
                        .map(level -> PomReader.isOlder(level, ProjectValidator.MIN_TEST_JAVA_LEVEL))
                        .orElse(true),
                surefireVersion.orElse(""),
                surefireVersion.map(EffectivePomReader::classifySurefire).orElse(SurefireSupport.ALL_FRAMEWORKS));
    }

    private static SurefireSupport classifySurefire(String version) {
        if (PomReader.isOlder(version, ProjectValidator.MIN_JUNIT_6_SUREFIRE_VERSION)) {
            return SurefireSupport.NO_JUNIT_6;
        }
        return PomReader.isOlder(version, UNIFIED_SUREFIRE_VERSION)
                ? SurefireSupport.NO_TESTNG_BESIDE_JUNIT
                : SurefireSupport.ALL_FRAMEWORKS;
    }

    private static Set<String> listKeys(List<Dependency> dependencies) {
        return dependencies.stream()
                .map(dependency -> dependency.getGroupId() + ":" + dependency.getArtifactId())
                .collect(Collectors.toSet());
    }
}
