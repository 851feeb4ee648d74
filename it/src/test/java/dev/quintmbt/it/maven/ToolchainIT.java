package dev.quintmbt.it.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.it.DocumentationPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the goal init, Kotlin, Maven 4 and JDK toolchains, with the samples in the docs. */
class ToolchainIT {
    private static final DocumentationPage PAGE = new DocumentationPage("docs/toolchain.md");
    private static final String PASSED_MESSAGE = "Replayed against the code: 3 passed.";
    private static final String ADAPTER_PATH = "src/test/java/com/example/counter/CounterAdapter.java";

    @TempDir
    Path tempDirectory;

    @Test
    void initializesModuleOnceAndKeepsItsJunit4Tests() throws IOException {
        String parent = """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>com.example</groupId><artifactId>all</artifactId><version>1</version>
                  <packaging>pom</packaging>
                  <modules><module>shop</module></modules>
                  <properties><maven.compiler.release>11</maven.compiler.release></properties>
                  <dependencyManagement><dependencies><dependency>
                    <groupId>org.junit</groupId><artifactId>junit-bom</artifactId><version>5.14.5</version>
                    <type>pom</type><scope>import</scope>
                  </dependency></dependencies></dependencyManagement>
                  <build><pluginManagement><plugins>
                    <plugin><artifactId>maven-surefire-plugin</artifactId><version>2.22.2</version></plugin>
                    <plugin>
                      <groupId>dev.quintmbt</groupId><artifactId>quint-maven-plugin</artifactId><version>0.1.0-SNAPSHOT</version>
                      <configuration><nTraces>1</nTraces><search>off</search><fuzzSteps>0</fuzzSteps></configuration>
                    </plugin>
                  </plugins></pluginManagement></build>
                </project>
                """;
        MavenProject project = new MavenProject(tempDirectory)
                .writeFile("pom.xml", parent)
                .writeFile("shop/pom.xml", "\uFEFF" + """
                        <project>
                        \t<modelVersion>4.0.0</modelVersion>
                        \t<parent><groupId>com.example</groupId><artifactId>all</artifactId><version>1</version></parent>
                        \t<artifactId>shop</artifactId> <!-- Müller's -->
                        \t<dependencies>
                        \t\t<dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency>
                        \t</dependencies>
                        </project>
                        """.replace("\n", "\r\n"))
                .writeFile(
                        "shop/src/test/java/LegacyTest.java",
                        "public class LegacyTest { @org.junit.Test public void runs() {} }");

        project.expectBuildSuccess("quint:init", "-pl", "shop");
        String pom = Files.readString(project.resolvePath("shop/pom.xml"));
        assertThat(pom)
                .startsWith("\uFEFF<project>")
                .contains("<!-- Müller's -->\r\n\t<properties>\r\n\t\t<maven.compiler.testRelease>")
                .contains("<version>3.7.0</version>")
                .containsOnlyOnce("0.1.0-SNAPSHOT");

        assertThat(project.expectBuildSuccess("quint:init", "verify", "-pl", "shop"))
                .contains("Kept pom.xml", "Running LegacyTest", "Replayed against the code: 2 passed.");
        assertThat(project.resolvePath("shop/pom.xml")).content(UTF_8).isEqualTo(pom);
        assertThat(project.resolvePath("pom.xml")).hasContent(parent);
    }

    @Test
    void replaysAgainstKotlinAdapter() throws IOException {
        MavenProject project = MavenProject.copyCounterExample(tempDirectory)
                .addDependency("org.jetbrains.kotlin", "kotlin-stdlib", "2.5.0")
                .insertInPomAfter("<plugins>", PAGE.findSample("kotlin-maven-plugin"))
                .writeFile("src/test/kotlin/CounterAdapter.kt", PAGE.findSample("class CounterAdapter"));
        Files.delete(project.resolvePath(ADAPTER_PATH));

        // The compiler's daemon would outlive the test.
        assertThat(project.expectBuildSuccess("verify", "-Dkotlin.compiler.daemon=false"))
                .contains(PASSED_MESSAGE);
    }

    @Test
    void passesAndReportsFailureOnMaven4() throws IOException {
        MavenProject project = MavenProject.copyCounterExample(tempDirectory)
                .withMaven4()
                // The model leaves this expression to the plugin, like a property that an earlier plugin sets.
                .editPom("counter</packageName>", "\\${project.artifact.artifactId}</packageName>");

        assertThat(project.expectBuildSuccess("--show-version", "verify", "quint:gate"))
                .contains("Apache Maven 4.", PASSED_MESSAGE, "The gate passes");
        assertThat(project.editFile(ADAPTER_PATH, "add\\(1\\)", "add(2)").expectBuildFailure("verify"))
                .contains("the code differs");
        assertThat(project.resolvePath("target/quint/report.html")).content().contains("the code differs");
    }

    @Test
    void rejectsOldJdkUntilTestsSelectNewOne() throws IOException {
        // Nothing runs this JDK, so its version and the names of its tools suffice.
        Path oldJdk = tempDirectory.resolve("jdk");
        MavenProject project = MavenProject.copyCounterExample(tempDirectory)
                .writeFile("jdk/release", "JAVA_VERSION=\"17.0.2\"\n")
                .writeFile("jdk/bin/java", "")
                .writeFile(
                        "toolchains.xml",
                        "<toolchains>" + formatToolchain(17, oldJdk)
                                + formatToolchain(25, MavenProject.getPathProperty("java.home")) + "</toolchains>")
                .writeFile(".mvn/maven.config", "--toolchains=toolchains.xml")
                .insertInPomAfter("<plugins>", """
                        <plugin>
                          <artifactId>maven-toolchains-plugin</artifactId>
                          <version>3.3.0</version>
                          <executions><execution><goals><goal>toolchain</goal></goals></execution></executions>
                          <configuration><toolchains><jdk><version>17</version></jdk></toolchains></configuration>
                        </plugin>
                        """);
        Files.move(
                project.resolvePath("src/main/java/com/example/counter/Counter.java"),
                project.resolvePath("src/test/java/com/example/counter/Counter.java"));
        String jdk = " the tests on JDK 17.0.2 (" + oldJdk.toRealPath() + "), which ";

        String log = project.expectBuildFailure("verify", "-Djvm=" + oldJdk.resolve("bin/java"));
        PAGE.assertOutputContainsSample("quint-junit needs", log);
        assertThat(log)
                .contains("maven-compiler-plugin would compile" + jdk + "maven-toolchains-plugin selects")
                .contains("maven-surefire-plugin would run" + jdk + "its parameter jvm selects");

        project.insertInPomAfter("<plugins>", PAGE.findSample("default-testCompile"));
        assertThat(project.expectBuildSuccess("verify")).contains(PASSED_MESSAGE);

        project.editPom("\\[25,\\)", "17").editPom("\\[25,\\)", "17");
        assertThat(project.expectBuildFailure("verify"))
                .contains("would compile" + jdk + "its parameter jdkToolchain selects")
                .contains("would run" + jdk + "its parameter jdkToolchain selects");
    }

    private static String formatToolchain(int version, Path home) {
        return "<toolchain><type>jdk</type><provides><version>" + version
                + "</version></provides><configuration><jdkHome>" + home + "</jdkHome></configuration></toolchain>";
    }
}
