package dev.quintmbt.pipeline.goal;

import dev.quintmbt.core.Strings;
import dev.quintmbt.pipeline.Log;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.cache.BuiltSpec;
import dev.quintmbt.pipeline.cache.BuiltUnit;
import dev.quintmbt.pipeline.codegen.JavaNames;
import dev.quintmbt.pipeline.plan.BuildPlan;
import dev.quintmbt.pipeline.plan.PinnedTraceFiles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Validates a build plan as a whole, for errors that no single compilation unit can detect. */
public final class BuildPlanValidator {
    private BuildPlanValidator() {}

    static List<String> findErrors(BuildPlan plan, Collection<BuiltUnit> builtUnits, Log log) {
        List<String> errors = builtUnits.stream()
                .flatMap(unit -> unit.listFailures().stream())
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
        if (!errors.isEmpty() || plan.skipsAll()) {
            return errors;
        }
        List<BuiltSpec> specs =
                builtUnits.stream().flatMap(unit -> unit.specs().stream()).toList();
        List<String> libraries =
                builtUnits.stream().flatMap(unit -> unit.libraries().stream()).toList();
        if (specs.stream()
                .allMatch(spec -> spec.summary() != null
                        && !spec.summary().model()
                        && spec.summary().tests().passed() == 0)) {
            errors.add("No spec found: no module in " + Strings.formatList(plan.specFiles())
                    + " has actions init and step, or a test."
                    + (libraries.isEmpty()
                            ? " If its actions have other names, give them as init and step in a <specs><spec> entry."
                            : " Module " + libraries.get(0)
                                    + " has constants without a value. Add a module that gives them one, as in: module main { import "
                                    + libraries.get(0) + "(N = 3).* }"));
        }

        warnOfUnusedFiles(plan, builtUnits, log);
        builtUnits.forEach(unit -> unit.coverage().adapterLookups().forEach((specClass, isFound) -> {
            if (!isFound) {
                log.info("No class implements " + specClass + ".Adapter, so the runs of that spec are not replayed."
                        + " To replay them, run: mvn quint:scaffold");
            }
        }));
        return errors;
    }

    /** Returns a key that is equal for spec names whose files or classes would collide. */
    static String normalizeName(String spec) {
        return JavaNames.toUpperCamel(spec).toLowerCase(Locale.ROOT);
    }

    private static void warnOfUnusedFiles(BuildPlan plan, Collection<BuiltUnit> builtUnits, Log log) {
        Set<String> unused = new TreeSet<>(plan.specFiles());
        builtUnits.forEach(unit -> unused.removeAll(unit.inputs().keySet()));
        if (!unused.isEmpty()) {
            log.warn("No <spec> entry uses, and so nothing checks: " + Strings.formatList(unused));
        }
    }

    /** Returns an error for each name in {@code only} that matches no spec, and so would pass vacuously. */
    static List<String> findUnknownNames(List<BuildPlan> plans, List<BuiltSpec> specs) {
        List<String> names = specs.stream().map(BuiltSpec::name).toList();
        return plans.stream()
                .flatMap(plan -> plan.units().stream())
                .flatMap(unit -> unit.only().stream())
                .distinct()
                .filter(requested -> names.stream().noneMatch(requested::equalsIgnoreCase))
                .map(requested -> "The setting only names " + requested + ", but there is no such spec. "
                        + Strings.formatSuggestion(requested, names))
                .toList();
    }

    /** Returns an error for each duplicate spec name, since the specs would overwrite each other's files. */
    static List<String> findNameCollisions(List<BuiltSpec> specs) {
        Map<String, BuiltSpec> specsByName = new HashMap<>();
        List<String> errors = new ArrayList<>();
        for (BuiltSpec spec : specs) {
            BuiltSpec other = specsByName.putIfAbsent(normalizeName(spec.name()), spec);
            if (other != null) {
                errors.add("Two specs are named " + spec.name() + ": " + other.origin() + ", and " + spec.origin()
                        + ". Give one another <name> in its <specs><spec> entry, or rename its module.");
            }
        }
        return errors;
    }

    /** Returns an error for each Java file that two units generate with different content, or in a different case. */
    static List<String> findSourceCollisions(List<BuiltUnit> units) {
        Map<String, Map.Entry<String, String>> outputsByPath = new HashMap<>();
        return units.stream()
                .flatMap(unit -> unit.outputs().entrySet().stream())
                .filter(output -> output.getKey().startsWith(ProjectLayout.SOURCES_DIRECTORY))
                .filter(output -> !outputsByPath
                        .computeIfAbsent(output.getKey().toLowerCase(Locale.ROOT), _ -> output)
                        .equals(output))
                .map(output -> formatSourceCollision(output.getKey()))
                .distinct()
                .toList();
    }

    static String formatSourceCollision(String path) {
        return "Two specs generate " + path.substring(path.lastIndexOf('/') + 1)
                + " with different content. Instances that share an adapter need the same methods, variables and types:"
                + " give them the same step, actions, actionVariable, returns, internal, views and integers, or set"
                + " shareAdapter to false for one. If they share no adapter, give one another <name>.";
    }

    /** Returns an error for pinned traces that belong to no spec, for example after a rename. */
    static List<String> findOrphanedPins(ProjectLayout project, BuildPlan plan, List<BuiltSpec> specs) {
        List<String> models = specs.stream()
                .filter(spec -> spec.summary() == null || spec.summary().model())
                .map(BuiltSpec::name)
                .toList();
        return PinnedTraceFiles.findOrphans(project, plan, models);
    }
}
