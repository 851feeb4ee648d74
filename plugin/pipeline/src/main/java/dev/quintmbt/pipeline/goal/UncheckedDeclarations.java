package dev.quintmbt.pipeline.goal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.Strings;
import dev.quintmbt.pipeline.cache.BuiltUnit;
import dev.quintmbt.pipeline.plan.CheckCoverage;
import dev.quintmbt.pipeline.plan.CompilationUnit;
import dev.quintmbt.quint.link.DeclaredCheck;
import dev.quintmbt.quint.link.ModelOptions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The declared checks that no compilation unit evaluates. Runnable checks get an additional unit, and the others fail
 * the build.
 */
final class UncheckedDeclarations {
    private final List<BuiltUnit> builtUnits;
    private final List<CheckCoverage.Pending> pending;

    /** @param builtUnits the configured units of all executions */
    UncheckedDeclarations(List<BuiltUnit> builtUnits) {
        this.builtUnits = builtUnits;
        Set<DeclaredCheck> evaluated = builtUnits.stream()
                .flatMap(unit -> unit.coverage().evaluated().stream())
                .collect(Collectors.toSet());
        // A file that failed to load may be the one that evaluates them.
        boolean isComplete = builtUnits.stream().allMatch(unit -> unit.failure() == null);
        this.pending = builtUnits.stream()
                .flatMap(unit -> unit.coverage().pending().stream())
                .sorted(Comparator.comparing(pendingCheck -> pendingCheck.runner() == null))
                .filter(pendingCheck -> isComplete && evaluated.add(pendingCheck.check()))
                .toList();
    }

    /** Returns a unit for each module that can evaluate pending checks, with settings from {@code templates}. */
    List<CompilationUnit> planUnits(List<CompilationUnit> templates) {
        Map<List<String>, List<CheckCoverage.Pending>> byRunner = new LinkedHashMap<>();
        for (CheckCoverage.Pending pendingCheck : pending) {
            if (pendingCheck.runner() != null) {
                byRunner.computeIfAbsent(
                                List.of(
                                        pendingCheck.file(),
                                        pendingCheck.runner().main()),
                                _ -> new ArrayList<>())
                        .add(pendingCheck);
            }
        }
        Set<String> usedNames = builtUnits.stream()
                .flatMap(unit -> unit.specs().stream())
                .map(spec -> BuildPlanValidator.normalizeName(spec.name()))
                .collect(Collectors.toSet());
        List<CompilationUnit> units = new ArrayList<>();
        for (List<CheckCoverage.Pending> group : byRunner.values()) {
            String file = group.getFirst().file();
            ModelOptions runner = requireNonNull(group.getFirst().runner());
            String name = runner.main().replace("::", "_");
            while (!usedNames.add(BuildPlanValidator.normalizeName(name))) {
                name += "-checks";
            }
            CompilationUnit template = templates.stream()
                    .filter(unit -> unit.file().equals(file))
                    .findFirst()
                    .orElse(templates.getFirst());
            units.add(template.forChecks(
                    file,
                    name,
                    runner.forChecks(
                            runner.main(),
                            group.stream().map(CheckCoverage.Pending::check).toList())));
        }
        return units;
    }

    /** Returns a message for each module with checks that cannot run, and for each unknown name in {@code ignore}. */
    List<String> findErrors() {
        List<String> errors = new ArrayList<>();
        pending.stream()
                .filter(pendingCheck ->
                        pendingCheck.runner() == null && pendingCheck.check().kind() != DeclaredCheck.Kind.ASSUMPTION)
                .collect(Collectors.groupingBy(
                        pendingCheck -> pendingCheck.check().module(), LinkedHashMap::new, Collectors.toList()))
                .forEach((module, checks) -> errors.add(formatError(module, checks)));
        Set<String> ignorableNames = builtUnits.stream()
                .flatMap(unit -> unit.coverage().ignorableNames().stream())
                .collect(Collectors.toCollection(TreeSet::new));
        builtUnits.stream()
                .flatMap(unit -> unit.coverage().ignore().stream())
                .distinct()
                .filter(name -> !ignorableNames.contains(name))
                .forEach(name -> errors.add("The setting ignore names " + name
                        + ", which is not a module, invariant, test, assumption or temporal property. "
                        + Strings.formatSuggestion(name, ignorableNames)));
        return errors;
    }

    private String formatError(String module, List<CheckCoverage.Pending> checks) {
        CheckCoverage.Pending first = checks.getFirst();
        StringBuilder message = new StringBuilder("Nothing checks "
                + Strings.formatList(checks.stream()
                        .map(CheckCoverage.Pending::check)
                        .map(check -> "the "
                                + check.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ') + " " + check.name()
                                + " (" + check.at() + ")")
                        .toList())
                + ".\nModule " + module + " " + first.reason());
        if (!first.specEntry().isEmpty()) {
            // <specs> disables discovery, so the discovered specs need entries too.
            message.append(Stream.concat(
                            builtUnits.stream().flatMap(unit -> unit.coverage().specEntries().stream()),
                            Stream.of(first.specEntry()))
                    .collect(joining(
                            "\n    ", ". Name them in the plugin's configuration:\n  <specs>\n    ", "\n  </specs>")));
        }
        return message + "\nOr leave it unchecked: <ignore>" + module + "</ignore>";
    }
}
