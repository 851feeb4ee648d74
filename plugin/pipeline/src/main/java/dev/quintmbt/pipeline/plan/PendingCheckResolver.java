package dev.quintmbt.pipeline.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.quintmbt.pipeline.spec.SpecContext;
import dev.quintmbt.quint.ir.Declaration;
import dev.quintmbt.quint.ir.Program;
import dev.quintmbt.quint.ir.QuintModule;
import dev.quintmbt.quint.link.DeclaredCheck;
import dev.quintmbt.quint.link.LinkedSpec;
import dev.quintmbt.quint.link.ModelOptions;
import dev.quintmbt.quint.link.Scope;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Resolves each declared check that a unit's specs do not evaluate to a module that can, or to the reason why none can.
 */
final class PendingCheckResolver {
    private static final String INIT_PATTERN = "(?i)init.*";
    private static final String STEP_PATTERN = "(?i)(step|next).*";

    private final CompilationUnit unit;
    private final Program program;
    private final List<DeclaredCheck> checks;
    private final Map<String, Optional<LinkedSpec>> linkedSpecs = new HashMap<>();

    private PendingCheckResolver(CompilationUnit unit, Program program, List<DeclaredCheck> checks) {
        this.unit = unit;
        this.program = program;
        this.checks = checks;
    }

    static CheckCoverage computeCoverage(
            CompilationUnit unit, Program program, List<SpecContext> specs, Map<String, Boolean> adapterLookups) {
        ModelOptions options = unit.settings().selection();
        if (options.supplementsOtherSpecs()) {
            return CheckCoverage.NONE;
        }
        Set<DeclaredCheck> evaluated = new HashSet<>();
        Set<String> ignorableNames =
                options.ignore().isEmpty() ? new TreeSet<>() : DeclaredCheck.listIgnorableNames(program);
        for (SpecContext spec : specs) {
            evaluated.addAll(spec.linked().evaluatedChecks());
            ignorableNames.addAll(spec.linked().ignoredNames());
        }
        Map<Boolean, List<DeclaredCheck>> byEvaluation = DeclaredCheck.findAll(program).stream()
                .collect(Collectors.partitioningBy(check -> evaluated.contains(check)
                        || check.isNamedIn(options.ignore())
                        || (check.kind() == DeclaredCheck.Kind.TEMPORAL_PROPERTY
                                && !options.temporal().isEmpty())));
        PendingCheckResolver resolver =
                new PendingCheckResolver(unit, program, requireNonNull(byEvaluation.get(false)));
        return new CheckCoverage(
                requireNonNull(byEvaluation.get(true)),
                resolver.checks.stream().map(resolver::resolveCheck).toList(),
                options.ignore(),
                List.copyOf(ignorableNames),
                specs.stream()
                        .filter(spec -> unit.discover())
                        .map(spec -> resolver.formatEntry(
                                spec.getModelOptions().main(),
                                spec.model().hasStateMachine()
                                                && !spec.settings().isReplayEnabled()
                                        ? "<replay>false</replay>"
                                        : ""))
                        .toList(),
                adapterLookups);
    }

    private CheckCoverage.Pending resolveCheck(DeclaredCheck check) {
        List<QuintModule> candidates = program.modules().values().stream()
                .filter(module -> !unit.settings().selection().ignore().contains(module.name()))
                .filter(module -> Scope.createMain(program, module).getReachableScopes().stream()
                        .anyMatch(scope -> scope.getModule().name().equals(check.module())))
                .sorted(Comparator.comparing(
                                (QuintModule module) -> !module.name().equals(check.module()))
                        .thenComparingInt(QuintModule::id))
                .toList();
        for (QuintModule module : candidates) {
            Optional<LinkedSpec> model = linkedSpecs
                    .computeIfAbsent(module.name(), this::linkChecks)
                    .filter(linked -> linked.evaluatedChecks().contains(check));
            if (model.isPresent()) {
                return new CheckCoverage.Pending(
                        check, unit.file(), model.get().options().forChecks(module.name(), List.of()), "", "");
            }
        }
        return explainUnresolved(check, candidates);
    }

    private Optional<LinkedSpec> linkChecks(String main) {
        return Optional.of(LinkedSpec.link(program, unit.settings().selection().forChecks(main, checks)))
                .filter(model -> model.unboundConstants().isEmpty());
    }

    private CheckCoverage.Pending explainUnresolved(DeclaredCheck check, List<QuintModule> candidates) {
        QuintModule checkedModule = requireNonNull(program.modules().get(check.module()));
        // A module with an initial action of its own is not run by the actions of a module that imports it.
        boolean hasOwnInit =
                checkedModule.declarations().stream().anyMatch(declaration -> isAction(declaration, INIT_PATTERN));
        Predicate<Declaration> isCandidateAction = declaration ->
                !hasOwnInit || checkedModule.declarations().stream().anyMatch(own -> own.id() == declaration.id());
        List<Scope> instances = candidates.stream()
                .map(module -> Scope.createMain(program, module))
                .filter(scope -> scope.listUnboundConstants().isEmpty())
                .toList();
        Optional<Scope> instance = instances.stream()
                .filter(scope -> !hasOwnInit
                        || guessAction(scope, INIT_PATTERN, isCandidateAction).isPresent())
                .findFirst();
        if (instance.isEmpty()) {
            String constants = Scope.createMain(program, checkedModule).listUnboundConstants().stream()
                    .map(name -> name + " = ...")
                    .collect(joining(", "));
            return new CheckCoverage.Pending(
                    check,
                    unit.file(),
                    null,
                    (instances.isEmpty()
                                    ? "has constants that no instance gives a value"
                                    : "has no instance whose actions a main module can call")
                            + ". Add a module such as: module " + check.module() + "Instance { import " + check.module()
                            + "(" + constants + ").* }",
                    "");
        }
        Scope main = instance.get();
        String actions =
                "<init>" + guessAction(main, INIT_PATTERN, isCandidateAction).orElse("...") + "</init><step>"
                        + guessAction(main, STEP_PATTERN, isCandidateAction).orElse("...") + "</step>";
        return new CheckCoverage.Pending(
                check,
                unit.file(),
                null,
                "has no actions named init and step",
                formatEntry(main.getModule().name(), actions));
    }

    private static boolean isAction(Declaration declaration, String namePattern) {
        return declaration instanceof Declaration.Definition definition
                && definition.qualifier() == Declaration.Qualifier.ACTION
                && definition.parameters().isEmpty()
                && definition.name().matches(namePattern);
    }

    private static Optional<String> guessAction(Scope scope, String namePattern, Predicate<Declaration> isCandidate) {
        return scope.getVisibleMembers().entrySet().stream()
                .filter(entry -> isAction(entry.getValue().declaration(), namePattern)
                        && isCandidate.test(entry.getValue().declaration()))
                .map(Map.Entry::getKey)
                .min(Comparator.comparingInt(String::length));
    }

    private String formatEntry(String main, String otherSettings) {
        String file = requireNonNull(program.locationOf(
                        requireNonNull(program.modules().get(main)).id()))
                .file();
        return "<spec><file>" + file + "</file><main>" + main + "</main>" + otherSettings + "</spec>";
    }
}
