package dev.quintmbt.maven;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.pipeline.settings.Configuration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** Reads the plugin's configuration from the pom and the command line. */
final class ConfigurationReader {
    private static final String PROPERTY_PREFIX = "quint.";

    private final MavenProject project;
    private final MavenSession session;
    private final MojoExecution currentExecution;
    private final @Nullable Plugin plugin;
    private final PluginParameterExpressionEvaluator expressions;

    ConfigurationReader(MavenProject project, MavenSession session, MojoExecution currentExecution) {
        this.project = project;
        this.session = session;
        this.currentExecution = currentExecution;
        // It takes the session's current project, which only Maven's own thread has.
        this.expressions = new PluginParameterExpressionEvaluator(session, currentExecution);
        String key = currentExecution.getPlugin().getKey();
        Plugin declared = project.getPlugin(key);
        this.plugin = declared != null || project.getPluginManagement() == null
                ? declared
                : project.getPluginManagement().getPluginsAsMap().get(key);
    }

    /** Returns one configuration per execution of {@code goal} in the pom, except those bound to phase "none". */
    List<Configuration> readForGoal(String goal) {
        return streamExecutions()
                .filter(execution -> execution.getGoals().contains(goal) && !"none".equals(execution.getPhase()))
                .map(this::readConfiguration)
                .toList();
    }

    /**
     * Returns the configuration of the current execution. A goal invoked from the command line gets those of
     * {@code generate}, else those of {@code check}, else the plugin-level one.
     */
    List<Configuration> readForCurrentGoal() {
        Optional<PluginExecution> matchingExecution = streamExecutions()
                .filter(execution -> execution.getId().equals(currentExecution.getExecutionId()))
                .findFirst();
        if (matchingExecution.isPresent()) {
            return List.of(readConfiguration(matchingExecution.get()));
        }
        List<Configuration> declared =
                readForGoal("generate").isEmpty() ? readForGoal("check") : readForGoal("generate");
        return declared.isEmpty()
                ? List.of(readConfiguration("default", plugin == null ? null : plugin.getConfiguration()))
                : declared;
    }

    private Stream<PluginExecution> streamExecutions() {
        return plugin == null ? Stream.empty() : plugin.getExecutions().stream();
    }

    private Configuration readConfiguration(PluginExecution execution) {
        return readConfiguration(execution.getId(), execution.getConfiguration());
    }

    private Configuration readConfiguration(String id, @Nullable Object xml) {
        Map<String, String> parameters = new LinkedHashMap<>();
        List<Map<String, String>> entries = new ArrayList<>();
        for (Xpp3Dom element : xml == null ? new Xpp3Dom[0] : ((Xpp3Dom) xml).getChildren()) {
            if (element.getName().equals("specs")) {
                entries.addAll(readSpecEntries(element));
            } else {
                putSetting(parameters, element);
            }
        }
        Map<String, String> properties = readQuintProperties(project.getProperties());
        properties.putAll(readQuintProperties(session.getSystemProperties()));
        return new Configuration(id, readQuintProperties(session.getUserProperties()), parameters, entries, properties);
    }

    private List<Map<String, String>> readSpecEntries(Xpp3Dom specs) {
        if (specs.getChildCount() == 0 && !readText(specs).isBlank()) {
            throw new SpecException("<specs> contains text. Write one <spec><file>...</file></spec> for each spec.");
        }
        List<Map<String, String>> entries = new ArrayList<>();
        for (Xpp3Dom spec : specs.getChildren()) {
            if (!spec.getName().equals("spec")) {
                throw new SpecException(
                        "<specs> contains <" + spec.getName() + ">. Put each spec's settings in a <spec> element.");
            }
            Map<String, String> entry =
                    new LinkedHashMap<>(spec.getChildCount() == 0 ? Map.of("file", readText(spec)) : Map.of());
            Stream.of(spec.getChildren()).forEach(element -> putSetting(entry, element));
            entries.add(entry);
        }
        return entries;
    }

    /** Joins the values of a repeated element with commas, like those of nested elements. */
    private void putSetting(Map<String, String> settings, Xpp3Dom element) {
        settings.merge(element.getName(), readText(element), (first, second) -> first + "," + second);
    }

    private String readText(Xpp3Dom element) {
        if (element.getChildCount() > 0) {
            return Stream.of(element.getChildren()).map(this::readText).collect(joining(","));
        }
        try {
            // Properties that earlier plugins set are not in the model yet.
            return Objects.toString(expressions.evaluate(element.getValue()), Objects.toString(element.getValue(), ""));
        } catch (ExpressionEvaluationException e) {
            throw new SpecException("The setting " + element.getName() + " cannot be evaluated: " + e.getMessage(), e);
        }
    }

    private static Map<String, String> readQuintProperties(Properties properties) {
        Map<String, String> settings = new TreeMap<>();
        properties.stringPropertyNames().stream()
                .filter(name -> name.startsWith(PROPERTY_PREFIX))
                .forEach(name -> settings.put(name.substring(PROPERTY_PREFIX.length()), properties.getProperty(name)));
        return settings;
    }
}
