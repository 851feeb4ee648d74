package dev.quintmbt.quint.link;

import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.model.SpecConstant;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.quint.ir.Program;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A model with the metadata of the Quint front end.
 *
 * @param hasStep false if the model has no state machine, or one that {@link #linkScenarios} derived from its tests
 * @param scopes indexed by {@link Symbol#instance}
 * @param unboundConstants the constants that the model uses but no instance binds
 * @param evaluatedChecks the declared checks that the model evaluates
 * @param ignoredNames the entries of the setting {@code ignore} that excluded a check
 */
public record LinkedSpec(
        Model model,
        boolean hasStep,
        Program program,
        ModelOptions options,
        List<Scope> scopes,
        Set<String> unboundConstants,
        Set<DeclaredCheck> evaluatedChecks,
        Set<String> ignoredNames) {
    /** @throws dev.quintmbt.core.SpecException if {@code options} has a name that {@code program} does not declare */
    public static LinkedSpec link(Program program, ModelOptions options) {
        return new ModelBuilder(program, options).link();
    }

    /**
     * Links a module that has an initial action and runs, but no step action. The model's step is a choice among the
     * calls in the runs. Returns empty for any other module.
     */
    public static Optional<LinkedSpec> linkScenarios(Program program, ModelOptions options) {
        return new ModelBuilder(program, options).linkScenarios();
    }

    /** Returns the outermost instantiated module that has all of the state variables, if there is one. */
    public Optional<Symbol> findInstantiatedModule() {
        List<Scope> owners = model.getStateVariables().stream()
                .map(variable -> scopes.get(variable.symbol().instance()))
                .toList();
        return model.symbols().stream()
                .filter(symbol -> symbol.kind() == Symbol.Kind.MODULE
                        && !getQuintNamespaces(symbol).isEmpty()
                        && scopes.get(symbol.instance()).getReachableScopes().containsAll(owners))
                .findFirst();
    }

    /** Links the constants of {@code module} and its imports. Thread-safe. */
    public List<SpecConstant> linkConstants(Symbol module) {
        return new ConstantLinker(program, getMainScope()).linkConstants(scopes.get(module.instance()));
    }

    public Scope getMainScope() {
        return scopes.getFirst();
    }

    /** Returns Quint's namespaces for the innermost instance enclosing {@code symbol}; empty outside any instance. */
    public List<String> getQuintNamespaces(Symbol symbol) {
        return scopes.get(symbol.instance()).getQuintNamespaces();
    }
}
