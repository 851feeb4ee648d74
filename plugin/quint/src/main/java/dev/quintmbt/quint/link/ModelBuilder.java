package dev.quintmbt.quint.link;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.model.Model.NamedTerm;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.QualifiedName;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.type.Type;
import dev.quintmbt.quint.ir.Declaration;
import dev.quintmbt.quint.ir.Declaration.Definition;
import dev.quintmbt.quint.ir.Declaration.Qualifier;
import dev.quintmbt.quint.ir.Program;
import dev.quintmbt.quint.ir.QuintModule;
import dev.quintmbt.quint.link.Scope.Member;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the definitions that {@link ModelOptions} select, and links them into a model. */
final class ModelBuilder {
    private static final Set<Qualifier> NON_VALUE_QUALIFIERS =
            EnumSet.of(Qualifier.ACTION, Qualifier.RUN, Qualifier.TEMPORAL);

    private static final String STEP_PATTERN = "(?i)step|next";

    private final Program program;
    private final ModelOptions options;
    private final Scope scope;
    private final SymbolTable symbols;
    private final Linker linker;
    private final EffectAnalysis analysis = new EffectAnalysis();
    private final Set<DeclaredCheck> evaluatedChecks = new LinkedHashSet<>();
    private final Set<String> ignoredNames = new TreeSet<>();
    /** The number of variables that the init and step actions reference. */
    private int stateVariableCount;

    ModelBuilder(Program program, ModelOptions options) {
        this.program = program;
        this.options = options;
        QuintModule main = program.modules().get(options.main());
        if (main == null) {
            throw new SpecException("The setting main names " + options.main() + ", but there is no such module. "
                    + Strings.formatSuggestion(options.main(), program.modules().keySet()));
        }
        this.scope = Scope.createMain(program, main);
        this.symbols = new SymbolTable(scope);
        this.linker = new Linker(program, scope, symbols);
    }

    LinkedSpec link() {
        Model.TransitionSystem system =
                options.supplementsOtherSpecs() ? linkSupplementarySystem() : linkConfiguredSystem();
        return link(system, system != null);
    }

    Optional<LinkedSpec> linkScenarios() {
        String initName = Objects.requireNonNullElse(options.init(), "init");
        List<String> actions = listVisibleNames(this::isAction);
        if (needsStep()
                || options.supplementsOtherSpecs()
                || !actions.contains(initName)
                || actions.stream().anyMatch(name -> name.matches(STEP_PATTERN))) {
            return Optional.empty();
        }
        NamedTerm init = linkNamedTerm(requireMember("init", initName, this::isAction, "an action"));
        stateVariableCount = linker.getVariables().size();
        return new ScenarioStepBuilder(init.term())
                .buildStep(linkTests(), symbols.toModuleSymbol(scope))
                .map(step -> link(linkProperties(init, step, false), false));
    }

    /** Whether the options name a step action, or a property that only a search of the states can decide. */
    private boolean needsStep() {
        return options.step() != null
                || !options.observations().isEmpty()
                || options.expectViolation() != null
                || !options.temporal().isEmpty();
    }

    private LinkedSpec link(Model.@Nullable TransitionSystem system, boolean hasStep) {
        List<NamedTerm> tests = linkTests();
        List<NamedTerm> assumptions = linkAssumptions();
        Model model = new Model(
                symbols.toModuleSymbol(scope),
                system,
                tests,
                assumptions,
                linker.getVariables(),
                options.methods(),
                symbols.listSymbols(),
                symbols.listTypeDefinitions(),
                program.sourceMap());
        return new LinkedSpec(
                TypeResolver.resolve(model, linker.getUnifier(), symbols),
                hasStep,
                program,
                options,
                symbols.getScopes(),
                linker.getUnboundConstants(),
                evaluatedChecks,
                ignoredNames);
    }

    private Model.@Nullable TransitionSystem linkConfiguredSystem() {
        boolean isRequested = options.init() != null
                || needsStep()
                || !options.invariants().isEmpty()
                || listVisibleNames(this::isAction).containsAll(List.of("init", "step"));
        return !isRequested
                ? null
                : linkTransitionSystem(
                        requireMember(
                                "init",
                                Objects.requireNonNullElse(options.init(), "init"),
                                this::isAction,
                                "an action"),
                        requireMember(
                                "step",
                                Objects.requireNonNullElse(options.step(), "step"),
                                this::isAction,
                                "an action"));
    }

    /** A module of properties may import the actions under a qualifier, or not at all. */
    private Model.@Nullable TransitionSystem linkSupplementarySystem() {
        boolean isNeeded = listMembers()
                        .anyMatch(member ->
                                (hasQualifier(member, Qualifier.INVARIANT) || hasQualifier(member, Qualifier.TEMPORAL))
                                        && isRequested(member))
                || checksWholeModel();
        Optional<Member> init = findReachableAction(options.init()).or(() -> findReachableAction("init"));
        Optional<Member> step = findReachableAction(options.step()).or(() -> findReachableAction("step"));
        return isNeeded && init.isPresent() && step.isPresent() ? linkTransitionSystem(init.get(), step.get()) : null;
    }

    private Optional<Member> findReachableAction(@Nullable String name) {
        String simpleName =
                name == null ? "" : QualifiedName.of(List.of(), name).simple();
        return listMembers()
                .filter(member -> isAction((Definition) member.declaration())
                        && member.declaration().name().equals(simpleName))
                .findFirst();
    }

    private boolean checksWholeModel() {
        return !options.supplementsOtherSpecs()
                || scope.getReachableScopes().stream()
                        .anyMatch(reachableScope -> options.onlyChecks()
                                .contains(DeclaredCheck.ofModel(program, reachableScope.getModule())));
    }

    private Model.TransitionSystem linkTransitionSystem(Member initAction, Member stepAction) {
        NamedTerm init = linkNamedTerm(initAction);
        NamedTerm step = linkNamedTerm(stepAction);
        stateVariableCount = linker.getVariables().size();
        return linkProperties(init, step, true);
    }

    /** @param hasStep false if only the states of scenarios are checked, and so only against the invariants */
    private Model.TransitionSystem linkProperties(NamedTerm init, NamedTerm step, boolean hasStep) {
        linker.getVariables()
                .subList(0, stateVariableCount)
                .forEach(variable -> evaluatedChecks.add(DeclaredCheck.ofModel(program, getModule(variable))));
        List<String> unusedProperties = new ArrayList<>();
        Map<Member, NamedTerm> invariants =
                linkProperties(Qualifier.INVARIANT, "invariants", options.invariants(), unusedProperties);
        Map<Member, NamedTerm> observations = hasStep
                ? linkProperties(Qualifier.OBSERVATION, "observations", options.observations(), unusedProperties)
                : Map.of();
        Map<Member, NamedTerm> views = new LinkedHashMap<>();
        for (String name : options.views()) {
            Member view = requireMember("views", name, ModelBuilder::isValue, "a val");
            views.put(view, requireDeterministic(new NamedTerm(name, true, linker.link(view))));
        }
        Set<Member> configured = new HashSet<>(observations.keySet());
        configured.addAll(views.keySet());
        NamedTerm expectedViolation = null;
        Member violated = options.expectViolation() == null
                ? null
                : requireMember(
                        "expectViolation",
                        options.expectViolation(),
                        definition -> isProperty(definition) || isTemporalProperty(definition),
                        "a boolean val or temporal");
        if (violated != null && !hasQualifier(violated, Qualifier.TEMPORAL)) {
            expectedViolation = requireDeterministic(
                    new NamedTerm(requireNonNull(options.expectViolation()), true, linker.link(violated)));
            invariants.remove(violated);
            configured.add(violated);
        }
        List<Model.TemporalProperty> temporalProperties =
                hasStep ? linkTemporalProperties(violated, unusedProperties) : List.of();
        int variableCount = linker.getVariables().size();
        List<Type> viewTypes = views.keySet().stream().map(linker::inferType).toList();
        boolean infersInvariants = hasStep
                && options.invariants().isEmpty()
                && checksWholeModel()
                && listMembers()
                        .filter(member -> hasQualifier(member, Qualifier.INVARIANT))
                        .allMatch(member ->
                                unusedProperties.contains(linkNamedTerm(member).name()));
        return new Model.TransitionSystem(
                init,
                step,
                List.copyOf(invariants.values()),
                List.copyOf(observations.values()),
                expectedViolation,
                List.copyOf(views.values()),
                viewTypes,
                Terms.listSubterms(init.term(), Term.Assign.class).stream()
                        .map(Term.Assign::variable)
                        .distinct()
                        .sorted(Comparator.comparing(
                                        (Variable variable) -> symbols.getInstanceQualifiers(variable.symbol())
                                                .toString())
                                .thenComparingInt(variable -> variable.symbol().site()))
                        .toList(),
                variableCount,
                unusedProperties,
                infersInvariants ? linkInvariantCandidates(configured) : List.of(),
                temporalProperties);
    }

    private List<Model.TemporalProperty> linkTemporalProperties(
            @Nullable Member violated, List<String> unusedProperties) {
        Set<Integer> defaultIds = TemporalDefaults.findIds(
                program,
                scope.getReachableScopes().stream().map(Scope::getModule).toList());
        Set<Member> members = new LinkedHashSet<>();
        options.temporal()
                .forEach(name ->
                        members.add(requireMember("temporal", name, this::isTemporalProperty, "a boolean temporal")));
        if (members.isEmpty()) {
            listMembers()
                    .filter(member -> defaultIds.contains(member.declaration().id()) && isRequested(member))
                    .sorted(Comparator.comparingInt(
                            member -> member.declaration().id()))
                    .forEach(members::add);
        }
        members.removeIf(this::isIgnored);
        if (violated != null && hasQualifier(violated, Qualifier.TEMPORAL)) {
            members.add(violated);
        }
        List<Model.TemporalProperty> properties = new ArrayList<>();
        for (Member member : members) {
            Optional<String> name = findVisibleName(member);
            NamedTerm formula =
                    new NamedTerm(name.orElse(member.name().toString()), name.isPresent(), linker.linkTemporal(member));
            if (member.equals(violated) || !options.temporal().isEmpty() || appliesToStateMachine(member, formula)) {
                properties.add(new Model.TemporalProperty(formula, member.equals(violated)));
                markEvaluated(member.scope(), member.declaration());
            } else {
                unusedProperties.add(formula.name());
            }
        }
        return properties;
    }

    /** A property of an imported module does not apply if it reads only variables that no action references. */
    private boolean appliesToStateMachine(Member member, NamedTerm property) {
        List<Term.Read> reads = Terms.listSubterms(property.term(), Term.Read.class);
        return member.scope() == scope || reads.isEmpty() || reads.stream().anyMatch(this::readsStateVariable);
    }

    private Map<Member, NamedTerm> linkProperties(
            Qualifier qualifier, String setting, List<String> configuredNames, List<String> unusedProperties) {
        Map<Member, NamedTerm> properties = new LinkedHashMap<>();
        for (Member member : listMembers()
                .filter(candidate -> hasQualifier(candidate, qualifier))
                .toList()) {
            boolean isSelected = qualifier == Qualifier.INVARIANT
                    ? isRequested(member)
                    : checksWholeModel() || member.scope() == scope;
            if (isSelected && !isIgnored(member)) {
                NamedTerm namedTerm = linkNamedTerm(member);
                if (appliesToStateMachine(member, namedTerm)) {
                    properties.put(member, requireDeterministic(namedTerm));
                    markEvaluated(member.scope(), member.declaration());
                } else {
                    unusedProperties.add(namedTerm.name());
                }
            }
        }
        for (String name : configuredNames) {
            Member member = requireMember(setting, name, this::isProperty, "a boolean val");
            if (!isIgnored(member)) {
                properties.putIfAbsent(member, requireDeterministic(new NamedTerm(name, true, linker.link(member))));
            }
        }
        return properties;
    }

    private List<NamedTerm> linkInvariantCandidates(Set<Member> configured) {
        List<NamedTerm> candidates = new ArrayList<>();
        for (Member member : InvariantCandidates.find(program, scope)) {
            if (!configured.contains(member) && !isIgnored(member)) {
                linker.linkIfBound(() -> linkNamedTerm(member)).ifPresent(namedTerm -> {
                    List<Term.Read> reads = Terms.listSubterms(namedTerm.term(), Term.Read.class);
                    if (!reads.isEmpty() && reads.stream().allMatch(this::readsStateVariable)) {
                        candidates.add(namedTerm);
                    }
                });
            }
        }
        return candidates;
    }

    private List<NamedTerm> linkTests() {
        Set<Member> members = new LinkedHashSet<>();
        (options.supplementsOtherSpecs()
                        ? listMembers().filter(this::isRequested)
                        : scope.getVisibleMembers().values().stream())
                .filter(member -> member.declaration() instanceof Definition definition
                        && DeclaredCheck.isTest(program, definition))
                .forEach(members::add);
        options.tests().forEach(name -> members.add(requireMember("tests", name, this::isRun, "a run")));
        members.removeIf(this::isIgnored);
        members.forEach(member -> markEvaluated(member.scope(), member.declaration()));
        List<NamedTerm> tests = members.stream()
                .map(this::linkNamedTerm)
                .sorted(Comparator.comparingInt(namedTerm -> namedTerm.term().id()))
                .toList();
        // A module with variables but no step action counts as evaluated if a test assigns one of its variables.
        linker.getVariables().stream()
                .map(this::getModule)
                .filter(module -> module.listDeclarations(Definition.class).stream()
                        .noneMatch(definition ->
                                isAction(definition) && definition.name().matches(STEP_PATTERN)))
                .filter(module -> tests.stream()
                        .flatMap(test -> Terms.listSubterms(test.term(), Term.Assign.class).stream())
                        .anyMatch(assign -> getModule(assign.variable()).id() == module.id()))
                .distinct()
                .forEach(module -> evaluatedChecks.add(DeclaredCheck.ofModel(program, module)));
        return tests;
    }

    /** Skips assumptions that use an unbound constant: they are checked in the instances that bind it. */
    private List<NamedTerm> linkAssumptions() {
        List<NamedTerm> assumptions = new ArrayList<>();
        for (Scope reachableScope : scope.getReachableScopes()) {
            for (Declaration.Assumption assumption :
                    reachableScope.getModule().listDeclarations(Declaration.Assumption.class)) {
                String name = QualifiedName.of(reachableScope.getInstanceQualifiers(), assumption.name())
                        .toString();
                if (!isIgnored(reachableScope, assumption.name(), name)) {
                    linker.linkIfBound(() ->
                                    new NamedTerm(name, false, linker.link(assumption.condition(), reachableScope)))
                            .ifPresent(namedTerm -> {
                                assumptions.add(requireDeterministic(namedTerm));
                                markEvaluated(reachableScope, assumption);
                            });
                }
            }
        }
        return assumptions;
    }

    private NamedTerm requireDeterministic(NamedTerm property) {
        if (analysis.hasActionEffect(property.term())) {
            Term choice = Terms.listSubterms(property.term(), Term.Nondet.class).stream()
                    .<Term>map(nondet -> nondet)
                    .findFirst()
                    .orElse(property.term());
            throw new SpecException(
                    program.explain(
                            choice.id(),
                            property.name()
                                    + " is evaluated in a state, so it cannot make a choice. Replace the nondet with forall or exists."));
        }
        return property;
    }

    /** Lists the definitions of all reachable scopes, the main module's first. */
    private Stream<Member> listMembers() {
        return scope.getReachableScopes().stream()
                .flatMap(reachableScope -> reachableScope.getModule().listDeclarations(Definition.class).stream()
                        .map(definition -> new Member(definition, reachableScope)));
    }

    private boolean isRequested(Member member) {
        return !options.supplementsOtherSpecs()
                || DeclaredCheck.of(program, member.scope().getModule(), member.declaration())
                        .filter(options.onlyChecks()::contains)
                        .isPresent();
    }

    private void markEvaluated(Scope owner, Declaration declaration) {
        DeclaredCheck.of(program, owner.getModule(), declaration).ifPresent(evaluatedChecks::add);
    }

    private boolean isIgnored(Member member) {
        return isIgnored(
                member.scope(),
                member.declaration().name(),
                findVisibleName(member).orElse(member.name().toString()));
    }

    private boolean isIgnored(Scope owner, String declaredName, String qualifiedName) {
        List<String> names =
                new ArrayList<>(DeclaredCheck.listNames(owner.getModule().name(), declaredName));
        names.add(qualifiedName);
        names.retainAll(options.ignore());
        ignoredNames.addAll(names);
        return !names.isEmpty();
    }

    private boolean readsStateVariable(Term.Read read) {
        return read.variable().index() < stateVariableCount;
    }

    private NamedTerm linkNamedTerm(Member member) {
        Optional<String> name = findVisibleName(member);
        return new NamedTerm(name.orElse(member.name().toString()), name.isPresent(), linker.link(member));
    }

    private Optional<String> findVisibleName(Member member) {
        return Optional.ofNullable(symbols.toSymbol(member).visibleName());
    }

    private QuintModule getModule(Variable variable) {
        return symbols.getScopes().get(variable.symbol().instance()).getModule();
    }

    private Member requireMember(String setting, String name, Predicate<Definition> predicate, String expectedKind) {
        List<String> candidates = listVisibleNames(predicate);
        if (candidates.contains(name)) {
            return requireNonNull(scope.getVisibleMembers().get(name));
        }
        String reason = scope.getVisibleMembers().containsKey(name)
                ? "which is not " + expectedKind + " without parameters"
                : "which module " + options.main() + " does not have";
        throw new SpecException("The setting " + setting + " names " + name + ", " + reason + ". "
                + Strings.formatSuggestion(name, candidates));
    }

    private List<String> listVisibleNames(Predicate<Definition> predicate) {
        return scope.getVisibleMembers().entrySet().stream()
                .filter(entry ->
                        entry.getValue().declaration() instanceof Definition definition && predicate.test(definition))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static boolean hasQualifier(Member member, Qualifier qualifier) {
        return member.declaration() instanceof Definition definition && definition.qualifier() == qualifier;
    }

    private boolean isAction(Definition definition) {
        return definition.qualifier() == Qualifier.ACTION && DeclaredCheck.isCondition(program, definition);
    }

    private boolean isRun(Definition definition) {
        return definition.qualifier() != Qualifier.TEMPORAL && DeclaredCheck.isCondition(program, definition);
    }

    private boolean isTemporalProperty(Definition definition) {
        return DeclaredCheck.isTemporalProperty(program, definition);
    }

    private boolean isProperty(Definition definition) {
        return isValue(definition) && DeclaredCheck.isCondition(program, definition);
    }

    private static boolean isValue(Definition definition) {
        return !NON_VALUE_QUALIFIERS.contains(definition.qualifier())
                && definition.parameters().isEmpty();
    }
}
