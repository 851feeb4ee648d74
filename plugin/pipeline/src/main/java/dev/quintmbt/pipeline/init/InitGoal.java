package dev.quintmbt.pipeline.init;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.io.AtomicFiles;
import dev.quintmbt.pipeline.Log;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.plan.BuildPlan;
import dev.quintmbt.pipeline.settings.Configuration;
import dev.quintmbt.pipeline.settings.LayeredSettings;
import dev.quintmbt.pipeline.settings.Setting;
import dev.quintmbt.pipeline.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The goal {@code init}: adds what is missing to a module. It overwrites no file, so a second run changes nothing. */
public final class InitGoal {
    private static final String SKILL_FILE = "quint-maven/SKILL.md";

    private final ProjectLayout project;
    private final Log log;

    public InitGoal(ProjectLayout project, Log log) {
        this.project = project;
        this.log = log;
    }

    /** @param configurations those of the {@code generate} executions, or else the plugin's own */
    public void run(EffectivePom pom, List<Configuration> configurations) {
        if (pom.packaging().equals("pom")) {
            throw new SpecException("The module " + project.name() + " has the packaging pom, and so no tests."
                    + " Run init in the module that has the code, or select that one with -pl.");
        }
        // Everything that can reject the input comes before the first write.
        Map<Path, String> starterFiles = planStarterFiles(configurations);
        Optional<Path> skillFile = findSkillFile(Configuration.merge(configurations));
        updatePom(pom);
        starterFiles.forEach(this::createFile);
        skillFile.ifPresent(file -> createFile(file, readResource(SKILL_FILE)));
        log.info(
                starterFiles.isEmpty()
                        ? "Next: \"mvn quint:scaffold\" writes any missing adapter, and \"mvn verify\" runs the tests."
                        : "Next: \"mvn verify\" checks the starter spec and replays it against its adapter.");
    }

    private void updatePom(EffectivePom pom) {
        PomEditor editor;
        try {
            editor = new PomEditor(Files.readAllBytes(pom.file()));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + pom.file() + " (" + e + ")", e);
        }
        List<String> additions = new PomUpdater(pom, editor).addMissingElements();
        String name = project.relativize(pom.file());
        if (additions.isEmpty()) {
            log.info("Kept " + name);
        } else {
            AtomicFiles.replaceContent(pom.file(), editor.toBytes());
            additions.forEach(addition -> log.info("Added to " + name + ": " + addition));
        }
    }

    /** Returns the text of each starter file, or none if the module has or names specs of its own. */
    private Map<Path, String> planStarterFiles(List<Configuration> configurations) {
        Map<Path, String> files = new LinkedHashMap<>();
        if (configurations.stream().noneMatch(this::hasSpecs)) {
            LayeredSettings values = configurations.getFirst().getGeneralSettings();
            String packageName =
                    Settings.read(values, project.groupId(), 0).java().packageName();
            // The spec comes last, since a run that finds one writes no starter.
            files.put(
                    project.testSources().getFirst().resolve(packageName.replace('.', '/') + "/StarterAdapter.java"),
                    readResource("StarterAdapter.java.template").replace("${packageName}", packageName));
            files.put(
                    BuildPlan.resolveSpecDirectory(project, values).resolve("starter.qnt"),
                    readResource("starter.qnt"));
        }
        return files;
    }

    private boolean hasSpecs(Configuration configuration) {
        Path directory = BuildPlan.resolveSpecDirectory(project, configuration.getGeneralSettings());
        return !configuration.entries().isEmpty()
                || !BuildPlan.specFiles(project, directory).isEmpty();
    }

    private Optional<Path> findSkillFile(LayeredSettings values) {
        String directory = values.getString(Setting.SKILLS_DIRECTORY);
        // A shell does not expand a tilde after the equals sign, and -Dname alone has the value true.
        if (directory != null && (directory.startsWith("~") || directory.equals("true"))) {
            throw values.createInvalidValueError(
                    Setting.SKILLS_DIRECTORY,
                    "an absolute path, or one relative to the project such as .agents/skills");
        }
        return Optional.ofNullable(directory)
                .map(path -> project.root().resolve(path.replace('\\', '/')).resolve(SKILL_FILE));
    }

    private void createFile(Path file, String text) {
        boolean exists = Files.exists(file, LinkOption.NOFOLLOW_LINKS);
        if (!exists) {
            AtomicFiles.write(file, text.getBytes(UTF_8));
        }
        log.info((exists ? "Kept " : "Wrote ") + project.relativize(file));
    }

    private static String readResource(String name) {
        try (InputStream resource = requireNonNull(InitGoal.class.getResourceAsStream(name))) {
            return new String(resource.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
