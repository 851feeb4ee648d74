package dev.quintmbt.maven;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.pipeline.ProjectLayout;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.PlexusContainer;
import org.codehaus.plexus.classworlds.realm.ClassRealm;
import org.codehaus.plexus.component.repository.exception.ComponentLookupException;
import org.jspecify.annotations.Nullable;

/**
 * Requires the specs to be inputs of maven-build-cache-extension, which skips the whole build while its inputs are
 * unchanged. It computes them before any goal runs and exports no API, so they are read by reflection.
 */
final class BuildCacheCheck {
    private static final String CALCULATOR_CLASS_NAME = "org.apache.maven.buildcache.ProjectInputCalculator";

    private BuildCacheCheck() {}

    /** Returns an error with the properties to add, if the extension is active and its inputs omit any of the files. */
    static List<String> findErrors(PlexusContainer container, PomReader pom, ProjectLayout layout, Set<String> files) {
        Set<String> missing = new TreeSet<>(files);
        Set<String> inputs = "false".equals(pom.getProperty("maven.build.cache.enabled"))
                ? null
                : readInputs(container, pom, layout);
        if (inputs == null) {
            return List.of();
        }
        missing.removeAll(inputs);
        List<String> directories = missing.stream()
                .map(file -> file.contains("/") ? file.substring(0, file.lastIndexOf('/')) : file)
                .distinct()
                .toList();
        List<String> roots = directories.stream()
                .filter(directory -> directories.stream().noneMatch(other -> directory.startsWith(other + "/")))
                .toList();
        return missing.isEmpty()
                ? List.of()
                : List.of("maven-build-cache-extension would skip the build after a change to "
                        + Strings.formatList(missing)
                        + ". Add this to the pom's <properties>, and let the extension's glob match those files:"
                        + IntStream.range(0, roots.size())
                                .mapToObj(i ->
                                        "\n<maven.build.cache.input.quint%1$s>%2$s</maven.build.cache.input.quint%1$s>"
                                                .formatted(i == 0 ? "" : i + 1, roots.get(i)))
                                .collect(joining()));
    }

    /** Returns the extension's input files, or null if it is absent or disabled. */
    private static @Nullable Set<String> readInputs(PlexusContainer container, PomReader pom, ProjectLayout layout) {
        ClassRealm realm = container.getContainerRealm().getWorld().getRealms().stream()
                .filter(candidate -> candidate.loadClassFromSelf(CALCULATOR_CLASS_NAME) != null)
                .findFirst()
                .orElse(null);
        if (realm == null) {
            return null;
        }
        ClassLoader originalClassLoader = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(realm);
        try {
            Object config = container.lookup(realm.loadClass("org.apache.maven.buildcache.xml.CacheConfig"));
            if (invokeMethod(config, "initialize").toString().equals("DISABLED")) {
                return null;
            }
            Class<?> calculator = realm.loadClass(CALCULATOR_CLASS_NAME);
            Object info = calculator
                    .getMethod("calculateInput", MavenProject.class)
                    .invoke(container.lookup(calculator), pom.project());
            Set<String> files = new HashSet<>();
            for (Object item : (List<?>) invokeMethod(info, "getItems")) {
                if (invokeMethod(item, "getType").equals("file")) {
                    files.add(layout.relativize(
                            layout.root().resolve(invokeMethod(item, "getValue").toString())));
                }
            }
            return files;
        } catch (ReflectiveOperationException | ComponentLookupException e) {
            throw new SpecException(
                    "Cannot tell whether the specs are inputs of maven-build-cache-extension (" + e
                            + "). Use its version 1.3.0, or set the property maven.build.cache.enabled to false in this module.",
                    e);
        } finally {
            Thread.currentThread().setContextClassLoader(originalClassLoader);
        }
    }

    private static Object invokeMethod(Object target, String method) throws ReflectiveOperationException {
        return target.getClass().getMethod(method).invoke(target);
    }
}
