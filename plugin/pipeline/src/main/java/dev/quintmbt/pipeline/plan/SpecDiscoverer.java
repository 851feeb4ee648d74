package dev.quintmbt.pipeline.plan;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.pipeline.settings.JavaSettings;
import dev.quintmbt.pipeline.spec.SpecContext;
import dev.quintmbt.quint.ir.Declaration;
import dev.quintmbt.quint.ir.Program;
import dev.quintmbt.quint.ir.QuintModule;
import dev.quintmbt.quint.link.LinkedSpec;
import dev.quintmbt.quint.link.ModelOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the specs in a loaded file. */
public final class SpecDiscoverer {
    private final CompilationUnit unit;
    private final Program program;
    private final List<SpecContext> specs = new ArrayList<>();

    private final List<String> libraries = new ArrayList<>();

    private final Predicate<String> hasAdapter;
    private final Map<String, Boolean> adapterLookups = new TreeMap<>();

    /** @param hasAdapter whether the project implements the adapter of the generated class with that simple name */
    public SpecDiscoverer(CompilationUnit unit, Program program, Predicate<String> hasAdapter) {
        this.hasAdapter = hasAdapter;
        this.unit = unit;
        this.program = program;
        if (unit.discover()) {
            program.listRootFileModules().forEach(this::discoverModule);
        } else {
            specs.add(SpecContext.of(unit.file(), linkEntryModule(), unit.settings()));
        }
    }

    public List<SpecContext> getSpecs() {
        return specs;
    }

    /** The modules that would be models if their constants had values. */
    public List<String> getLibraries() {
        return libraries;
    }

    public CheckCoverage findCoverage() {
        return PendingCheckResolver.computeCoverage(unit, program, specs, adapterLookups);
    }

    private void discoverModule(QuintModule module) {
        if (unit.settings().selection().ignore().contains(module.name())) {
            return;
        }
        LinkedSpec linked = linkModule(module.name());
        Model model = linked.model();
        if (isLibrary(linked)) {
            if (model.hasStateMachine()) {
                libraries.add(module.name());
            }
        } else if (model.hasStateMachine() && reimportsModel(linked)) {
            // The imported model has the adapter. The checks that this module adds are still evaluated.
            SpecContext spec =
                    SpecContext.of(unit.file(), linked, unit.settings().withoutReplay());
            boolean addsChecks = !module.listDeclarations(Declaration.Assumption.class)
                            .isEmpty()
                    || Stream.of(
                                    model.tests(),
                                    spec.model().requireStateMachine().invariants(),
                                    model.requireStateMachine().observations(),
                                    model.requireStateMachine().temporalProperties().stream()
                                            .map(Model.TemporalProperty::formula)
                                            .toList())
                            .flatMap(List::stream)
                            .anyMatch(namedTerm -> getSourceSymbol(namedTerm).instance() == 0);
            if (addsChecks) {
                specs.add(spec);
            }
        } else if (model.hasStateMachine()
                || !model.tests().isEmpty()
                || !model.assumptions().isEmpty()) {
            specs.add(SpecContext.of(unit.file(), linked, unit.settings()));
        }
    }

    private LinkedSpec linkEntryModule() {
        String main = unit.settings().selection().main();
        LinkedSpec linked = linkModule(main.isEmpty() ? inferMainModule() : main);
        Model model = linked.model();
        if (!linked.unboundConstants().isEmpty()) {
            throw new SpecException("Module " + linked.options().main() + " has constants without a value: "
                    + Strings.formatList(linked.unboundConstants())
                    + ". Set main to a module that gives them one, as in: import "
                    + linked.options().main() + "("
                    + linked.unboundConstants().iterator().next() + " = ...).*");
        }
        if (!model.hasStateMachine()
                && model.tests().isEmpty()
                && !linked.options().supplementsOtherSpecs()) {
            throw new SpecException(
                    "Module " + linked.options().main()
                            + " has no actions init and step, and no tests, so there is nothing to check. Name its actions in the settings init and step, or set main to another module.");
        }
        return linked;
    }

    private String inferMainModule() {
        List<String> modules =
                program.listRootFileModules().stream().map(QuintModule::name).toList();
        if (modules.size() == 1) {
            return modules.get(0);
        }
        ModelOptions options = unit.settings().selection();
        List<String> models = modules.stream()
                .filter(name -> {
                    LinkedSpec linked = LinkedSpec.link(program, ModelOptions.of(name));
                    return !isLibrary(linked)
                            && linked.getMainScope()
                                    .getVisibleMembers()
                                    .keySet()
                                    .containsAll(List.of(
                                            Objects.requireNonNullElse(options.init(), "init"),
                                            Objects.requireNonNullElse(options.step(), "step")));
                })
                .toList();
        return (models.isEmpty() ? modules : models)
                .stream()
                        .filter(name -> models.size() == 1 || ("/" + unit.file()).endsWith("/" + name + ".qnt"))
                        .findFirst()
                        .orElseThrow(() -> new SpecException(
                                "Cannot tell which module of " + unit.file() + " to run. Set main to one of: "
                                        + Strings.formatList(models.isEmpty() ? modules : models) + "."));
    }

    private LinkedSpec linkModule(String main) {
        ModelOptions options = unit.settings().selection().withMain(main);
        return (unit.settings().isReplayEnabled()
                        ? LinkedSpec.linkScenarios(program, options)
                        : Optional.<LinkedSpec>empty())
                .filter(linked -> !isLibrary(linked) && hasScenarioAdapter(linked))
                .orElseGet(() -> LinkedSpec.link(program, options));
    }

    /** A module without a step may be meant for its tests alone, so it does not demand an adapter. */
    private boolean hasScenarioAdapter(LinkedSpec linked) {
        JavaSettings java = unit.settings().java();
        return java.adapter() != null
                || java.baseClass() != null
                || adapterLookups.computeIfAbsent(
                        SpecContext.deriveAdapterHostName(linked, unit.settings()), hasAdapter::test);
    }

    private static boolean isLibrary(LinkedSpec linked) {
        return !linked.getMainScope()
                        .getModule()
                        .listDeclarations(Declaration.Const.class)
                        .isEmpty()
                || !linked.unboundConstants().isEmpty();
    }

    private static boolean reimportsModel(LinkedSpec linked) {
        Symbol init = getSourceSymbol(linked.model().requireStateMachine().init());
        Symbol step = getSourceSymbol(linked.model().requireStateMachine().step());
        return init.instance() == step.instance()
                && init.instance() != 0
                && linked.getQuintNamespaces(init).isEmpty();
    }

    private static Symbol getSourceSymbol(Model.NamedTerm namedTerm) {
        return requireNonNull(((Term.Call) namedTerm.term()).routine().getSource());
    }
}
