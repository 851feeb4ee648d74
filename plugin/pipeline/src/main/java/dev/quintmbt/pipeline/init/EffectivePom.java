package dev.quintmbt.pipeline.init;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a module's pom declares, together with its parents, imported BOMs and active profiles.
 *
 * @param version the version of this plugin that the pom declares or manages, or else the one that is running
 * @param goalsByExecution the goals of each declared or managed execution of this plugin, by execution id
 * @param dependencies the {@code groupId:artifactId} of each direct dependency
 * @param needsTestRelease whether the tests are compiled for a Java that is too old for the generated code
 */
public record EffectivePom(
        Path file,
        String packaging,
        String version,
        boolean declaresPlugin,
        boolean managesPlugin,
        Map<String, List<String>> goalsByExecution,
        Set<String> dependencies,
        boolean managesRuntime,
        boolean needsTestRelease,
        String surefireVersion,
        SurefireSupport surefireSupport) {
    /** What the module's version of Surefire runs once JUnit 6 is on the class path. */
    public enum SurefireSupport {
        NO_JUNIT_6,
        NO_TESTNG_BESIDE_JUNIT,
        ALL_FRAMEWORKS
    }
}
