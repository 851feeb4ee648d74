package dev.quintmbt.pipeline.settings;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The unparsed configuration of one plugin execution.
 *
 * @param commandLine the {@code -Dquint.NAME} properties, by name
 * @param plugin the plugin's own parameters
 * @param entries the {@code <spec>} entries
 * @param properties the pom's and the system's {@code quint.NAME} properties, which every other source overrides
 */
public record Configuration(
        String id,
        Map<String, String> commandLine,
        Map<String, String> plugin,
        List<Map<String, String>> entries,
        Map<String, String> properties) {

    public static final List<String> GENERAL_KEYS = Setting.listKeys(Setting.Level.GENERAL);
    private static final List<String> GOAL_KEYS = Setting.listKeys(Setting.Level.GOAL);
    private static final List<String> SPEC_KEYS = Setting.listKeys(Setting.Level.SPEC);

    /** Rejects unknown setting names, which Maven ignores: a typo would silently disable a check. */
    public Configuration {
        plugin.keySet().stream()
                .filter(name -> !GOAL_KEYS.contains(name))
                .forEach(name -> requireGeneral(name, "<" + name + ">"));
        for (String name : commandLine.keySet()) {
            // Unrelated properties may share the prefix, such as quint.version.
            if (!GOAL_KEYS.contains(name)
                    && Strings.findNearest(name, listEntryKeys()).isPresent()) {
                requireGeneral(name, "-Dquint." + name);
            }
        }
        entries.stream()
                .flatMap(entry -> entry.keySet().stream())
                .filter(name -> !listEntryKeys().contains(name))
                .findFirst()
                .ifPresent(name -> {
                    throw new SpecException("A <spec> entry has <" + name + ">, which "
                            + (GOAL_KEYS.contains(name)
                                    ? "is the same for all specs. Move it out of <specs>."
                                    : "is not a known setting. " + Strings.formatSuggestion(name, listEntryKeys())));
                });
    }

    private static void requireGeneral(String name, String displayName) {
        if (SPEC_KEYS.contains(name)) {
            throw new SpecException(
                    displayName + " belongs to one spec. Put it in <specs><spec>, beside that spec's <file>.");
        }
        if (!GENERAL_KEYS.contains(name)) {
            throw new SpecException(
                    displayName + " is not a known setting. " + Strings.formatSuggestion(name, listAllKeys()));
        }
    }

    /** Returns the keys of the settings of all levels. */
    public static List<String> listAllKeys() {
        return Stream.concat(listEntryKeys().stream(), GOAL_KEYS.stream()).toList();
    }

    private static List<String> listEntryKeys() {
        return Stream.concat(GENERAL_KEYS.stream(), SPEC_KEYS.stream()).toList();
    }

    public boolean skipsAll() {
        return entries.isEmpty()
                ? getGeneralSettings().getBoolean(Setting.SKIP, false)
                : entries.stream().allMatch(entry -> getEntrySettings(entry).getBoolean(Setting.SKIP, false));
    }

    /** Merges the general settings of {@code configurations}. The first one that defines a setting takes precedence. */
    public static LayeredSettings merge(List<Configuration> configurations) {
        Configuration first = configurations.get(0);
        return new LayeredSettings(Stream.of(
                        Stream.of(first.commandLine),
                        configurations.stream().map(Configuration::plugin),
                        Stream.of(first.properties))
                .flatMap(layers -> layers)
                .toList());
    }

    /** Returns the settings of a spec that has no {@code <spec>} entry. */
    public LayeredSettings getGeneralSettings() {
        return getEntrySettings(Map.of());
    }

    public LayeredSettings getEntrySettings(Map<String, String> entry) {
        return new LayeredSettings(List.of(commandLine, entry, plugin, properties));
    }
}
