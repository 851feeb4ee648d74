package dev.quintmbt.pipeline.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.Shell;
import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.pipeline.Log;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.settings.Configuration;
import dev.quintmbt.pipeline.settings.LayeredSettings;
import dev.quintmbt.pipeline.settings.Setting;
import dev.quintmbt.pipeline.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The compilation units that the configuration of one execution specifies.
 *
 * @param specFiles every file in the spec directory, relative to the project
 * @param options the command-line options that reproduce the same traces
 */
public record BuildPlan(String id, List<CompilationUnit> units, List<String> specFiles, String options) {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(5);
    private static final String SPEC_SUFFIX = ".qnt";
    private static final String DEFAULT_DIRECTORY = "src/test/quint";
    private static final String ALTERNATIVE_DIRECTORY = ".quint/specs";

    /**
     * @param randomSeed the value of the seed {@code random} in this build
     * @throws SpecException if a setting is invalid or there is no spec
     */
    public static BuildPlan of(ProjectLayout project, Configuration configuration, long randomSeed, Log log) {
        Path directory = resolveSpecDirectory(project, configuration.getGeneralSettings());
        List<String> specFiles = specFiles(project, directory);
        warnOfShadowedSpecs(project, configuration, log);
        List<CompilationUnit> units = new ArrayList<>();
        List<LayeredSettings> sources = new ArrayList<>();
        if (configuration.entries().isEmpty()) {
            sources.add(configuration.getGeneralSettings());
            specFiles.forEach(
                    file -> units.add(createUnit(project, file, file, configuration.getGeneralSettings(), randomSeed)));
        }
        for (Map<String, String> entry : configuration.entries()) {
            LayeredSettings values = configuration.getEntrySettings(entry);
            String file = resolveEntryFile(project, values);
            sources.add(values);
            units.add(createUnit(project, file + "#" + (units.size() + 1), file, values, randomSeed));
        }
        if (units.isEmpty() && !configuration.getGeneralSettings().getBoolean(Setting.SKIP, false)) {
            throw new SpecException("No spec found: there is no " + SPEC_SUFFIX + " file in "
                    + project.relativize(directory) + ". Put one there, or set specDirectory.");
        }
        Map<String, String> options = new TreeMap<>(configuration.commandLine());
        options.keySet().retainAll(Configuration.GENERAL_KEYS);
        sources.stream().filter(Settings::usesRandomSeed).findFirst().ifPresent(values -> {
            options.put(
                    "seeds",
                    String.join(",", values.getList(Setting.SEEDS))
                            .replaceAll("(?i)random", String.valueOf(randomSeed)));
            log.info("Using the random seed " + randomSeed + ". To repeat this build: "
                    + Shell.formatProperty("quint.seeds", requireNonNull(options.get("seeds"))));
        });
        String arguments = options.entrySet().stream()
                .map(option -> " " + Shell.formatProperty("quint." + option.getKey(), option.getValue()))
                .collect(joining());
        return new BuildPlan(configuration.id(), units, specFiles, arguments);
    }

    public boolean skipsAll() {
        return units.stream().allMatch(CompilationUnit::skip);
    }

    public static Path resolveSpecDirectory(ProjectLayout project, LayeredSettings values) {
        Path root = project.root();
        boolean usesAlternative = !Files.exists(root.resolve(DEFAULT_DIRECTORY))
                && Files.isDirectory(root.resolve(ALTERNATIVE_DIRECTORY));
        return root.resolve(values.getString(
                                Setting.SPEC_DIRECTORY, usesAlternative ? ALTERNATIVE_DIRECTORY : DEFAULT_DIRECTORY)
                        .replace('\\', '/'))
                .normalize();
    }

    /** Creating the default directory would otherwise end the checks of the alternative one without notice. */
    private static void warnOfShadowedSpecs(ProjectLayout project, Configuration configuration, Log log) {
        if (configuration.entries().isEmpty()
                && configuration.getGeneralSettings().getString(Setting.SPEC_DIRECTORY) == null
                && Files.exists(project.root().resolve(DEFAULT_DIRECTORY))
                && !specFiles(project, project.root().resolve(ALTERNATIVE_DIRECTORY))
                        .isEmpty()) {
            log.warn("The specs in " + ALTERNATIVE_DIRECTORY + " are not checked, because " + DEFAULT_DIRECTORY
                    + " exists. Move them there, or set specDirectory to one of the two.");
        }
    }

    public static List<String> specFiles(ProjectLayout project, Path directory) {
        // Skip the hidden files that editors and macOS create.
        return ProjectLayout.listFiles(directory).stream()
                .filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(SPEC_SUFFIX)
                        && !file.getFileName().toString().startsWith("."))
                .filter(file -> !file.startsWith(project.target()) || directory.startsWith(project.target()))
                .map(project::relativize)
                .toList();
    }

    private static String resolveEntryFile(ProjectLayout project, LayeredSettings values) {
        Path directory = resolveSpecDirectory(project, values);
        String configuredName = values.getString(
                        Setting.FILE, values.getString(Setting.MAIN, values.getString(Setting.NAME, "")))
                .replace('\\', '/');
        Optional<Path> match = Stream.of(
                        directory.resolve(configuredName),
                        directory.resolve(configuredName + SPEC_SUFFIX),
                        project.root().resolve(configuredName))
                .filter(Files::isRegularFile)
                .findFirst();
        if (match.isPresent()) {
            return project.relativize(match.get());
        }
        List<String> files = specFiles(project, directory);
        if (values.getString(Setting.FILE) == null && files.size() == 1) {
            return files.get(0);
        }
        List<String> names = files.stream()
                .map(file -> ProjectLayout.relativize(directory, project.root().resolve(file)))
                .toList();
        throw new SpecException((values.getString(Setting.FILE) == null
                        ? "A <spec> entry needs a <file>"
                        : "The setting file is " + configuredName + ", but there is no such file")
                + " in " + project.relativize(directory) + ". " + Strings.formatSuggestion(configuredName, names));
    }

    private static CompilationUnit createUnit(
            ProjectLayout project, String id, String file, LayeredSettings values, long randomSeed) {
        String node = values.getString(Setting.NODE);
        return new CompilationUnit(
                id,
                file,
                resolveSpecDirectory(project, values),
                id.equals(file),
                Settings.read(values, project.groupId(), randomSeed),
                values.getList(Setting.ONLY),
                values.getBoolean(Setting.SKIP, false),
                values.getBoolean(Setting.CACHE, true) && !Settings.usesRandomSeed(values),
                values.getDuration(Setting.TIMEOUT, DEFAULT_TIMEOUT),
                node != null && node.matches(".*[/\\\\].*")
                        ? project.root().resolve(node).toString()
                        : node);
    }
}
