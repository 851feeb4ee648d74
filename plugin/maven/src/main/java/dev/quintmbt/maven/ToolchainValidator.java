package dev.quintmbt.maven;

import dev.quintmbt.pipeline.goal.GeneratedSpec;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.model.Plugin;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** Detects a JDK other than Maven's that would compile or run the tests, and cannot load quint-junit. */
final class ToolchainValidator {
    private static final String MIN_JDK_VERSION = "25";
    private static final Pattern RELEASE_VERSION = Pattern.compile("(?m)^JAVA_VERSION=\"(\\d[\\d.]*)");

    private final PomReader pom;
    private final ToolchainManager toolchains;
    private final @Nullable Toolchain buildToolchain;

    /** @param origin the configuration that selects the JDK */
    private record Jdk(Path home, String version, String origin) {}

    /** @param buildToolchain the JDK that maven-toolchains-plugin has selected for this module */
    ToolchainValidator(PomReader pom, ToolchainManager toolchains, @Nullable Toolchain buildToolchain) {
        this.buildToolchain = buildToolchain;
        this.pom = pom;
        this.toolchains = toolchains;
    }

    /** Returns one message for each plugin that uses an old JDK, including its fix. */
    List<String> findErrors(List<GeneratedSpec> specs) {
        List<String> errors = new ArrayList<>();
        if (!specs.isEmpty()) {
            findError(PomReader.COMPILER, "testCompile", "compile", this::findCompilerJdk)
                    .ifPresent(errors::add);
        }
        if (!Boolean.parseBoolean(pom.getProperty("skipTests"))) {
            specs.stream()
                    .filter(GeneratedSpec::hasTests)
                    .map(spec -> spec.firstTestClass().endsWith("IT"))
                    .distinct()
                    .map(isFailsafe -> isFailsafe
                            ? findError(PomReader.FAILSAFE, "integration-test", "run", this::findRunnerJdk)
                            : findError(PomReader.SUREFIRE, "test", "run", this::findRunnerJdk))
                    .forEach(error -> error.ifPresent(errors::add));
        }
        return errors;
    }

    /** Reports only if every execution of {@code goal} has an old JDK, since one may be meant for other tests. */
    private Optional<String> findError(
            String pluginKey, String goal, String verb, Function<Xpp3Dom, Optional<Jdk>> findJdk) {
        Plugin plugin = pom.project().getPlugin(pluginKey);
        if (plugin == null) {
            return Optional.empty();
        }
        List<Optional<Jdk>> oldJdks = plugin.getExecutions().stream()
                .filter(execution -> execution.getGoals().contains(goal) && !"none".equals(execution.getPhase()))
                .map(execution -> execution.getConfiguration() instanceof Xpp3Dom xml ? xml : new Xpp3Dom("empty"))
                .map(xml -> findJdk.apply(xml).filter(jdk -> PomReader.isOlder(jdk.version(), MIN_JDK_VERSION)))
                .toList();
        if (oldJdks.isEmpty() || oldJdks.contains(Optional.<Jdk>empty())) {
            return Optional.empty();
        }
        Jdk jdk = oldJdks.getFirst().orElseThrow();
        return Optional.of("""
                quint-junit needs JDK %1$s or later, but %2$s would %3$s the tests on JDK %4$s (%5$s), which %6$s selects.
                Remove that selection, or replace it for the goal %7$s with this configuration and list such a JDK in toolchains.xml:
                <jdkToolchain><version>[%1$s,)</version></jdkToolchain>""".formatted(
                        MIN_JDK_VERSION, plugin.getArtifactId(), verb, jdk.version(), jdk.home(), jdk.origin(), goal));
    }

    private Optional<Jdk> findCompilerJdk(Xpp3Dom configuration) {
        Optional<String> executable = findParameter(configuration, "executable", "maven.compiler.executable");
        boolean forks = findParameter(configuration, "fork", "maven.compiler.fork")
                .map(Boolean::parseBoolean)
                .orElse(false);
        return executable.isPresent() && forks
                ? readJdk(executable.get(), "its parameter executable")
                : findToolchainJdk(configuration);
    }

    private Optional<Jdk> findRunnerJdk(Xpp3Dom configuration) {
        if (findParameter(configuration, "forkCount", "forkCount").equals(Optional.of("0"))) {
            return Optional.empty();
        }
        Optional<String> jvm = findParameter(configuration, "jvm", "jvm");
        return jvm.isPresent() ? readJdk(jvm.get(), "its parameter jvm") : findToolchainJdk(configuration);
    }

    private Optional<Jdk> findToolchainJdk(Xpp3Dom configuration) {
        Xpp3Dom requirements = configuration.getChild("jdkToolchain");
        if (requirements == null) {
            return readJdk(buildToolchain, "maven-toolchains-plugin");
        }
        Map<String, String> values = new HashMap<>();
        Stream.of(requirements.getChildren())
                .forEach(child -> values.put(child.getName(), Objects.toString(child.getValue(), "")));
        return toolchains.getToolchains(pom.session(), "jdk", values).stream()
                .findFirst()
                .flatMap(toolchain -> readJdk(toolchain, "its parameter jdkToolchain"));
    }

    /** As in Maven, the configuration takes precedence over the property. */
    private Optional<String> findParameter(Xpp3Dom configuration, String name, String property) {
        return Optional.ofNullable(configuration.getChild(name))
                .map(Xpp3Dom::getValue)
                .filter(value -> !value.isBlank())
                .or(() -> Optional.ofNullable(pom.getProperty(property)));
    }

    private static Optional<Jdk> readJdk(@Nullable Toolchain toolchain, String origin) {
        return Optional.ofNullable(toolchain)
                .map(found -> found.findTool("java"))
                .flatMap(executable -> readJdk(executable, origin));
    }

    /** Reads the file {@code release} of the JDK that has {@code executable}. Empty if there is none, as for a script. */
    private static Optional<Jdk> readJdk(String executable, String origin) {
        try {
            // The executable itself may not exist: on Windows, a pom can omit the extension.
            Path file = Path.of(executable);
            Path home = (Files.exists(file) ? file.toRealPath() : file.toAbsolutePath())
                    .resolve("../..")
                    .normalize();
            return RELEASE_VERSION
                    .matcher(Files.readString(home.resolve("release"), StandardCharsets.ISO_8859_1))
                    .results()
                    .findFirst()
                    .map(version -> new Jdk(home, version.group(1), origin));
        } catch (IOException | InvalidPathException _) {
            return Optional.empty();
        }
    }
}
