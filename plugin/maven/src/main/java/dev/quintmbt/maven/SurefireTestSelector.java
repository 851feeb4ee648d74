package dev.quintmbt.maven;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.pipeline.report.TestPatterns;
import dev.quintmbt.pipeline.report.TestSelector;
import dev.quintmbt.pipeline.report.TestTags;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the Surefire or Failsafe parameter or property that excludes a test class. Only the plugin that runs the class
 * is considered.
 */
final class SurefireTestSelector implements TestSelector, AutoCloseable {
    private final PomReader pom;
    private final URLClassLoader classLoader;
    private final TestTags tags;

    SurefireTestSelector(PomReader pom) {
        this.pom = pom;
        this.classLoader = new URLClassLoader(
                pom.listTestClassPath().stream()
                        .map(SurefireTestSelector::toUrl)
                        .toArray(URL[]::new),
                null);
        this.tags = new TestTags(classLoader);
    }

    @Override
    public Optional<String> findExclusion(String testClass) {
        boolean isFailsafe = testClass.endsWith("IT");
        String plugin = isFailsafe ? PomReader.FAILSAFE : PomReader.SUREFIRE;
        String runner = isFailsafe ? "Failsafe" : "Surefire";
        String prefix = runner.toLowerCase(Locale.ROOT) + ".";
        Predicate<String> omitsTest = patterns -> !TestPatterns.selects(patterns, testClass);
        List<Filter> filters = List.of(
                new Filter("skipTests", "skipTests", Boolean::parseBoolean),
                new Filter("skipITs", "skipITs", value -> isFailsafe && Boolean.parseBoolean(value)),
                new Filter("skip", "maven.test.skip", Boolean::parseBoolean),
                new Filter("skipExec", "maven.test.skip.exec", Boolean::parseBoolean),
                new Filter("test", isFailsafe ? "it.test" : "test", omitsTest),
                new Filter("groups", "groups", expression -> !tags.matches(expression, testClass)),
                new Filter("excludedGroups", "excludedGroups", expression -> tags.matches(expression, testClass)),
                new Filter(null, prefix + "includes", omitsTest),
                new Filter(null, prefix + "excludes", omitsTest.negate()),
                new Filter(null, prefix + "includesFile", file -> omitsTest.test(readPatterns(file))),
                new Filter(
                        null,
                        prefix + "excludesFile",
                        file -> !readPatterns(file).isBlank() && !omitsTest.test(readPatterns(file))));
        for (Filter filter : filters) {
            // As in Maven, the plugin's configuration takes precedence over the property.
            String configured = filter.parameter() == null ? null : pom.getPluginParameter(plugin, filter.parameter());
            String value = configured != null ? configured : pom.getProperty(filter.property());
            if (value != null && filter.excludes().test(value)) {
                return Optional.of(configured != null ? runner + "'s " + filter.parameter() : "-D" + filter.property());
            }
        }
        return Optional.empty();
    }

    /** @param parameter null if only {@code property} counts, since an exclusion in the pom is likely unintended */
    private record Filter(@Nullable String parameter, String property, Predicate<String> excludes) {}

    private String readPatterns(String file) {
        try {
            return Files.readAllLines(pom.project().getBasedir().toPath().resolve(file)).stream()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .collect(joining(","));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + file + " (" + e + ")", e);
        }
    }

    private static URL toUrl(Path path) {
        try {
            return path.toUri().toURL();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            classLoader.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
