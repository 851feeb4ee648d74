package dev.quintmbt.pipeline.init;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quintmbt.pipeline.init.EffectivePom.SurefireSupport;
import dev.quintmbt.pipeline.settings.Configuration;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.TestProject;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitGoalTest extends AbstractProjectTest {
    private static final String RUNTIME = "dev.quintmbt:quint-junit";
    private static final String PLUGIN = "<artifactId>quint-maven-plugin</artifactId>";
    private static final String ADAPTER = "src/test/java/acme/StarterAdapter.java";
    private static final String SKILL = ".agents/skills/quint-maven/SKILL.md";

    private final Map<String, String> settings = new HashMap<>();
    private String packaging = "jar";
    private boolean declaresPlugin;
    private boolean isManaged;
    private Map<String, List<String>> goalsByExecution = Map.of();
    private Set<String> dependencies = Set.of();
    private boolean needsTestRelease;
    private SurefireSupport surefireSupport = SurefireSupport.NO_TESTNG_BESIDE_JUNIT;

    @Test
    void writesStarterThatPassesTheGate() {
        runInit("");

        assertThat(project.buildAndReplay()).isEmpty();
        project.runGate();
        assertThat(String.join("\n", project.log)).contains("1 test passed", "The gate passes");
        assertThat(project.resolvePath(".agents")).doesNotExist();
    }

    @Test
    void omitsManagedVersionsAndGoals() {
        isManaged = true;
        needsTestRelease = true;
        goalsByExecution = Map.of("default", List.of("generate", "report"));

        assertThat(runInit("")).isEqualToIgnoringWhitespace("""
                <properties><maven.compiler.testRelease>25</maven.compiler.testRelease></properties>
                <dependencies><dependency>
                  <groupId>dev.quintmbt</groupId><artifactId>quint-junit</artifactId><scope>test</scope>
                </dependency></dependencies>
                <build><plugins><plugin>
                  <groupId>dev.quintmbt</groupId><artifactId>quint-maven-plugin</artifactId>
                </plugin></plugins></build>""");
    }

    @Test
    void completesDeclaredPluginWithItsVersionProperty() {
        declaresPlugin = true;
        goalsByExecution = Map.of("quint", List.of("generate"));
        String start =
                "<build><plugins><plugin>" + PLUGIN + "<version>${quint.version}</version><executions><execution/>";
        String end = "</executions></plugin></plugins></build>";

        assertThat(runInit(start + end))
                .isEqualToIgnoringWhitespace("""
                <dependencies><dependency>
                  <groupId>dev.quintmbt</groupId><artifactId>quint-junit</artifactId>
                  <version>${quint.version}</version><scope>test</scope>
                </dependency></dependencies>
                """ + start
                        + "<execution><id>quint-2</id><goals><goal>report</goal></goals></execution>" + end);
    }

    @Test
    void keepsCompletePomAndExistingFiles() {
        declaresPlugin = true;
        dependencies = Set.of(RUNTIME);
        goalsByExecution = Map.of("first", List.of("generate"), "second", List.of("report"));
        settings.put("skillsDirectory", ".agents/skills");
        List.of(ADAPTER, SKILL).forEach(file -> project.writeFile(file, "edited".getBytes(UTF_8)));

        assertThat(runInit("<parent/>")).isEqualTo("<parent/>");
        assertThat(project.log).contains("Kept pom.xml", "Kept " + ADAPTER, "Kept " + SKILL);
        assertThat(project.resolvePath(ADAPTER)).hasContent("edited");
        assertThat(project.resolvePath(SKILL)).hasContent("edited");
    }

    @Test
    void writesNoStarterBesideOtherSpecs() {
        project.writeFile(".quint/specs/m.qnt", new byte[0]);
        runInit("");

        assertThat(project.resolvePath("src")).doesNotExist();
        assertThat(project.log.getLast()).contains("quint:scaffold");
    }

    @Test
    void followsPackageNameAndSpecDirectory() {
        settings.putAll(Map.of("packageName", "com.acme.model", "specDirectory", "specs"));
        runInit("");

        assertThat(project.resolvePath("specs/starter.qnt")).exists();
        assertThat(project.resolvePath("src/test/java/com/acme/model/StarterAdapter.java"))
                .content()
                .startsWith("package com.acme.model;");
    }

    @Test
    void installsSkillWithRequiredFrontmatter() {
        settings.put("skillsDirectory", ".agents\\skills");
        runInit("");

        // The format requires the directory's name, and a description of at most 1,024 characters.
        assertThat(project.resolvePath(SKILL))
                .content()
                .containsPattern("\\A---\nname: quint-maven\ndescription: [^:#\n]{1,1024}\n(\\w+: [^:#\n]+\n)*---\n");
    }

    @Test
    void rejectsPluginInInactiveProfile() {
        assertRejected(
                "<profiles><profile><id>mbt</id><build><plugins><plugin>" + PLUGIN
                        + "</plugin></plugins></build></profile></profiles>",
                "Run init again with -Pmbt.");
    }

    @ParameterizedTest
    @CsvSource({
        "NO_TESTNG_BESIDE_JUNIT, org.testng:testng, would skip the TestNG tests",
        "NO_JUNIT_6, acme:library, cannot run JUnit 6"
    })
    void overridesUnsuitableSurefireUnlessPomSetsIt(SurefireSupport support, String dependency, String defect) {
        surefireSupport = support;
        dependencies = Set.of(dependency);
        String surefire = "<artifactId>maven-surefire-plugin</artifactId>";
        assertRejected(
                "<build><pluginManagement><plugins><plugin>" + surefire
                        + "<version>3.x</version></plugin></plugins></pluginManagement></build>",
                "maven-surefire-plugin 3.x " + defect);

        assertThat(runInit("")).containsIgnoringWhitespaces(surefire + "<version>3.7.0</version>");

        dependencies = Set.of(dependency, "org.junit.jupiter:junit-jupiter");
        assertThat(runInit("")).contains(PLUGIN).doesNotContain(surefire);
    }

    @Test
    void rejectsPomPackaging() {
        packaging = "pom";
        assertRejected("", "select that one with -pl");
    }

    @ParameterizedTest
    @CsvSource({"skillsDirectory, true", "skillsDirectory, ~/skills", "packageName, a-b"})
    void rejectsInvalidSetting(String name, String value) {
        settings.put(name, value);
        assertRejected("", "The setting " + name + " is \"" + value);
    }

    private void assertRejected(String content, String expectedMessage) {
        assertThatThrownBy(() -> runInit(content)).hasMessageContaining(expectedMessage);
        assertThat(project.resolvePath("pom.xml")).hasContent("<project>" + content + "</project>");
        assertThat(projectDirectory.toFile().list()).containsExactly("pom.xml");
    }

    /** Runs the goal on a pom whose root element has {@code content}, and returns the content afterwards. */
    private String runInit(String content) {
        project.writeFile("pom.xml", ("<project>" + content + "</project>").getBytes(UTF_8));
        Path file = project.resolvePath("pom.xml");
        new InitGoal(project.layout, project)
                .run(
                        new EffectivePom(
                                file,
                                packaging,
                                "1.2.3",
                                declaresPlugin,
                                isManaged,
                                goalsByExecution,
                                dependencies,
                                isManaged,
                                needsTestRelease,
                                "3.x",
                                surefireSupport),
                        List.of(new Configuration("default", settings, Map.of(), List.of(), Map.of())));
        return TestProject.readText(file).replaceAll("</?project>", "");
    }
}
