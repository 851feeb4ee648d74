package dev.quintmbt.it.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests project layouts that the examples do not cover. */
class LayoutsIT {
    private static final String PASSED_MESSAGE = "Replayed against the code: 3 passed.";
    private static final String ADAPTER_PATH = "src/test/java/com/example/counter/CounterAdapter.java";

    @TempDir
    Path tempDirectory;

    @Test
    void failsOnlyFaultyModuleInParallelReactor() throws IOException {
        MavenProject reactor = new MavenProject(tempDirectory)
                .writeFile(
                        "pom.xml",
                        formatPom("all", "<module>specs</module><module>left</module><module>right</module>"))
                .writeFile("specs/pom.xml", formatPom("specs", ""));
        MavenProject.copyDirectory(
                Path.of("../spec-examples/counter/src/test/quint"), reactor.resolvePath("specs/quint"));
        MavenProject left = createModuleWithSharedSpecs("left");
        MavenProject right = createModuleWithSharedSpecs("right").editFile(ADAPTER_PATH, "add\\(1\\)", "add(2)");

        assertThat(reactor.expectBuildFailure("verify", "-T2", "--fail-at-end"))
                .containsPattern("left \\.+ SUCCESS")
                .containsPattern("right \\.+ FAILURE")
                .contains(PASSED_MESSAGE, "-pl :right")
                .doesNotContain("not marked as thread-safe", "not marked @threadSafe");
        assertThat(left.resolvePath("target/quint/report.html")).content().doesNotContain("the code differs");
        assertThat(right.resolvePath("target/quint/report.html")).content().contains("the code differs");
    }

    @Test
    void runsSurefireAndFailsafeExecutionsInNonAsciiPath() throws IOException {
        String name = System.getProperty("sun.jnu.encoding").equals("UTF-8") ? "mes modèles 仕様" : "my specs";
        MavenProject project =
                MavenProject.copyCounterExample(tempDirectory.resolve(name)).insertInPomAfter("</execution>", """
                <execution>
                  <id>second</id>
                  <goals><goal>generate</goal></goals>
                  <configuration>
                    <nTraces>1</nTraces>
                    <runner>failsafe</runner>
                    <specs><spec><name>tally</name></spec></specs>
                  </configuration>
                </execution>
                """);
        project.insertInPomAfter("<plugins>", """
                <plugin>
                  <artifactId>maven-failsafe-plugin</artifactId>
                  <version>3.7.0</version>
                  <executions>
                    <execution><goals><goal>integration-test</goal><goal>verify</goal></goals></execution>
                  </executions>
                </plugin>
                """);
        project.writeFile(
                ADAPTER_PATH.replace("Counter", "Tally"),
                Files.readString(project.resolvePath(ADAPTER_PATH)).replaceAll("Counter(?=Spec|Adapter)", "Tally"));

        assertThat(project.expectBuildSuccess("verify"))
                .contains(
                        "CounterCounterexampleTest",
                        "TallyCounterexampleIT",
                        PASSED_MESSAGE,
                        "Replayed against the code: 2 passed.");
    }

    @Test
    void replaysInParallelInNamedModuleWithJackson2() throws IOException {
        MavenProject project = MavenProject.copyCounterExample(tempDirectory)
                .addDependency("com.fasterxml.jackson.core", "jackson-databind", "2.17.2")
                .writeFile("src/main/java/module-info.java", "module com.example.counter {}")
                .writeFile("src/test/resources/junit-platform.properties", """
                        junit.jupiter.execution.parallel.enabled=true
                        junit.jupiter.execution.parallel.mode.default=concurrent
                        """);
        printOnInit(project, """
                getClass().getModule() + ", Jackson " + new com.fasterxml.jackson.databind.ObjectMapper().version()
                        + ", " + Thread.currentThread().getName()""");

        assertThat(project.expectBuildSuccess("verify"))
                .contains("module com.example.counter, Jackson 2.17.2, ForkJoinPool", PASSED_MESSAGE);
    }

    @Test
    void replaysOnJunit5WithOtherJackson3Version() throws IOException {
        MavenProject project = MavenProject.copyCounterExample(tempDirectory)
                .addDependency("org.junit.jupiter", "junit-jupiter-api", "5.14.5")
                .addDependency("tools.jackson.core", "jackson-databind", "3.2.4");
        printOnInit(project, """
                "JUnit " + org.junit.jupiter.api.Test.class.getPackage().getImplementationVersion()
                        + ", Jackson " + new tools.jackson.databind.ObjectMapper().version()""");

        assertThat(project.expectBuildSuccess("verify")).contains("JUnit 5.14.5, Jackson 3.2.4", PASSED_MESSAGE);
    }

    private MavenProject createModuleWithSharedSpecs(String name) throws IOException {
        MavenProject module = MavenProject.copyCounterExample(tempDirectory.resolve(name))
                .editPom("<artifactId>counter<", "<artifactId>" + name + "<")
                .insertInPomAfter("</packageName>", "<specDirectory>../specs/quint</specDirectory>");
        Files.delete(module.resolvePath("src/test/quint/counter.qnt"));
        return module;
    }

    /** Makes the adapter's {@code init} print {@code expression}, so that the log shows the runtime environment. */
    private static void printOnInit(MavenProject project, String expression) throws IOException {
        project.editFile(ADAPTER_PATH, "initial\\) \\{", "$0 System.out.println(" + expression + ");");
    }

    private static String formatPom(String artifactId, String modules) {
        return """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>com.example</groupId>
                  <artifactId>%s</artifactId>
                  <version>1.0-SNAPSHOT</version>
                  <packaging>pom</packaging>
                  <modules>%s</modules>
                </project>
                """.formatted(artifactId, modules);
    }
}
