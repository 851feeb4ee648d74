package dev.quintmbt.pipeline.init;

import static dev.quintmbt.pipeline.init.PomEditor.formatParent;

import dev.quintmbt.core.Shell;
import dev.quintmbt.core.SpecException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Adds to a pom what the generated tests need and its effective model lacks. It changes no existing value. */
final class PomUpdater {
    private static final String GROUP_ID = "dev.quintmbt";
    private static final String PLUGIN = "quint-maven-plugin";
    private static final String RUNTIME = "quint-junit";
    private static final String SUREFIRE = "maven-surefire-plugin";
    private static final String SUREFIRE_VERSION = "3.7.0";
    private static final String PLUGIN_PATH = "build/plugins/plugin=" + PLUGIN;

    private final EffectivePom pom;
    private final PomEditor editor;
    private final List<String> additions = new ArrayList<>();

    PomUpdater(EffectivePom pom, PomEditor editor) {
        this.pom = pom;
        this.editor = editor;
    }

    /** Returns a description of each addition. */
    List<String> addMissingElements() {
        rejectInactiveProfile();
        if (pom.needsTestRelease()) {
            addTestRelease();
        }
        if (!pom.dependencies().contains(GROUP_ID + ":" + RUNTIME)) {
            findSurefireDefect().ifPresent(this::addSurefireVersion);
            addRuntime();
        }
        addPlugin();
        return additions;
    }

    /** A second declaration would run the plugin in the builds that the profile leaves out on purpose. */
    private void rejectInactiveProfile() {
        for (XmlElement profile : editor.findAll(editor.getRoot(), "profiles/profile")) {
            if (!pom.declaresPlugin() && !editor.findAll(profile, PLUGIN_PATH).isEmpty()) {
                String id = editor.findText(profile, "id").orElse("default");
                throw new SpecException("The pom declares " + PLUGIN + " in the profile " + id
                        + ", which is not active. Run init again with " + Shell.quote("-P" + id) + ".");
            }
        }
    }

    /** Returns what would go wrong if the runtime brought JUnit 6 to a module that is not on the JUnit Platform yet. */
    private Optional<String> findSurefireDefect() {
        if (pom.dependencies().stream().anyMatch(dependency -> dependency.startsWith("org.junit."))) {
            return Optional.empty();
        }
        return switch (pom.surefireSupport()) {
            case NO_JUNIT_6 -> Optional.of("cannot run JUnit 6");
            case NO_TESTNG_BESIDE_JUNIT ->
                pom.dependencies().contains("org.testng:testng")
                        ? Optional.of("would skip the TestNG tests beside JUnit 6")
                        : Optional.empty();
            case ALL_FRAMEWORKS -> Optional.empty();
        };
    }

    /** Overrides a version that comes from a parent, an extension or Maven itself. */
    private void addSurefireVersion(String defect) {
        String path = "build/plugins/plugin=" + SUREFIRE;
        String reason = SUREFIRE + " " + pom.surefireVersion() + " " + defect;
        if (findVersionText(SUREFIRE).isPresent()) {
            throw new SpecException(
                    reason + ". Set its version in the pom to " + SUREFIRE_VERSION + " or later, and run init again.");
        }
        if (editor.findAll(editor.getRoot(), path).isEmpty()) {
            editor.addElement("build/plugins", formatParent("plugin", List.of(formatLeaf("artifactId", SUREFIRE))));
        }
        editor.addElement(path, formatLeaf("version", SUREFIRE_VERSION));
        additions.add("Surefire " + SUREFIRE_VERSION + ", because " + reason);
    }

    /** The main code keeps its Java level, and an explicit level for the tests is left for {@code generate} to report. */
    private void addTestRelease() {
        String property = "maven.compiler.testRelease";
        if (editor.findAll(editor.getRoot(), "properties/" + property).isEmpty()) {
            editor.addElement("properties", formatLeaf(property, "25"));
            additions.add("the property " + property);
        }
    }

    private void addRuntime() {
        List<String> children = listCoordinates(RUNTIME, !pom.managesRuntime());
        children.add(formatLeaf("scope", "test"));
        editor.addElement("dependencies", formatParent("dependency", children));
        additions.add("the dependency " + RUNTIME);
    }

    private void addPlugin() {
        List<String> goals = Stream.of("generate", "report")
                .filter(goal -> pom.goalsByExecution().values().stream().noneMatch(bound -> bound.contains(goal)))
                .toList();
        if (editor.findAll(editor.getRoot(), PLUGIN_PATH).isEmpty() && !(pom.declaresPlugin() && goals.isEmpty())) {
            // A declaration in a parent or a profile has a version, and Maven merges this one with it.
            editor.addElement(
                    "build/plugins",
                    formatParent("plugin", listCoordinates(PLUGIN, !pom.declaresPlugin() && !pom.managesPlugin())));
            additions.add("the plugin " + PLUGIN);
        }
        if (!goals.isEmpty()) {
            editor.addElement(PLUGIN_PATH + "/executions", formatExecution(goals));
            additions.add("an execution of " + String.join(" and ", goals));
        }
    }

    private String formatExecution(List<String> goals) {
        String id = "quint";
        for (int suffix = 2; pom.goalsByExecution().containsKey(id); suffix++) {
            id = "quint-" + suffix;
        }
        return formatParent(
                "execution",
                List.of(
                        formatLeaf("id", id),
                        formatParent(
                                "goals",
                                goals.stream()
                                        .map(goal -> formatLeaf("goal", goal))
                                        .toList())));
    }

    private List<String> listCoordinates(String artifactId, boolean needsVersion) {
        List<String> elements =
                new ArrayList<>(List.of(formatLeaf("groupId", GROUP_ID), formatLeaf("artifactId", artifactId)));
        if (needsVersion) {
            // If the plugin's version is a property, that serves both artifacts.
            elements.add(formatLeaf("version", findVersionText(PLUGIN).orElse(pom.version())));
        }
        return elements;
    }

    /** Returns the version of the plugin {@code artifactId} as this pom spells it. */
    private Optional<String> findVersionText(String artifactId) {
        String path = "plugins/plugin=" + artifactId + "/version";
        return editor.findText(editor.getRoot(), "build/" + path)
                .or(() -> editor.findText(editor.getRoot(), "build/pluginManagement/" + path));
    }

    private static String formatLeaf(String name, String content) {
        return "<" + name + ">" + content + "</" + name + ">";
    }
}
