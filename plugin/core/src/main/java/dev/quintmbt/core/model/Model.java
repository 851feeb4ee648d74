package dev.quintmbt.core.model;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.source.SourceMap;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.type.Type;
import dev.quintmbt.core.type.TypeDefinition;
import dev.quintmbt.core.value.Value;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A spec after linking: immutable, with resolved types, and independent of the language that it was written in.
 *
 * @param stateMachine null if the spec contains only tests
 * @param variables first those of the state machine, then those that only tests reference
 * @param symbols everything that the main module and its imports declare, the main module's first
 * @param typeDefinitions in the same order as {@code symbols}
 */
public record Model(
        Symbol mainModule,
        @Nullable TransitionSystem stateMachine,
        List<NamedTerm> tests,
        List<NamedTerm> assumptions,
        List<Variable> variables,
        MethodOptions methodOptions,
        List<Symbol> symbols,
        List<TypeDefinition> typeDefinitions,
        SourceMap sourceMap) {
    /**
     * A named term.
     *
     * @param visible whether the main module can refer to it by this name
     */
    public record NamedTerm(String name, boolean visible, Term term) {
        public NamedTerm withTerm(UnaryOperator<Term> rewrite) {
            return new NamedTerm(name, visible, rewrite.apply(term));
        }
    }

    /** A temporal property, which must hold unless {@code isExpectedViolation} is true. */
    public record TemporalProperty(NamedTerm formula, boolean isExpectedViolation) {}

    /**
     * How the adapter's methods are chosen.
     *
     * @param actions the definitions to use as methods; empty to infer them
     * @param actionVariable a path to a sum-typed component of the state whose variants are the methods
     * @param returns the variables that hold a call's result
     * @param internal the {@code nondet} names and actions that the code decides
     */
    public record MethodOptions(
            List<String> actions, @Nullable String actionVariable, List<String> returns, List<String> internal) {
        public static final MethodOptions DEFAULT = new MethodOptions(List.of(), null, List.of(), List.of());
    }

    /**
     * @param expectedViolation an invariant that must not hold, and is not in {@code invariants}
     * @param stateVariables those that {@code init} assigns, in order of declaration
     * @param width the length of the prefix of the model's variables that these terms reference
     * @param unused declared invariants and observations of instances whose variables are never assigned
     * @param invariantCandidates the plain {@code val}s that are invariants if they hold initially
     * @param temporalProperties the only terms that may contain temporal operators
     */
    public record TransitionSystem(
            NamedTerm init,
            NamedTerm step,
            List<NamedTerm> invariants,
            List<NamedTerm> observations,
            @Nullable NamedTerm expectedViolation,
            List<NamedTerm> views,
            List<Type> viewTypes,
            List<Variable> stateVariables,
            int width,
            List<String> unused,
            List<NamedTerm> invariantCandidates,
            List<TemporalProperty> temporalProperties) {
        /** Returns the actions, properties and views. */
        public List<NamedTerm> getNamedTerms() {
            return Stream.of(
                            List.of(init, step),
                            invariants,
                            observations,
                            Stream.ofNullable(expectedViolation).toList(),
                            views)
                    .flatMap(List::stream)
                    .toList();
        }

        /** Whether the invariant {@code name} is a plain {@code val} that no setting lists. */
        public boolean isInferred(String name) {
            return invariantCandidates.stream()
                    .anyMatch(candidate -> candidate.name().equals(name));
        }
    }

    public boolean hasStateMachine() {
        return stateMachine != null;
    }

    public TransitionSystem requireStateMachine() {
        return requireNonNull(stateMachine);
    }

    public List<Variable> getStateVariables() {
        return requireStateMachine().stateVariables();
    }

    /** Returns this model with the invariant that is expected to be violated as its only property. */
    public Model withOnlyExpectedViolation() {
        return withProperties(List.of(requireNonNull(requireStateMachine().expectedViolation())), List.of(), null);
    }

    public Model withoutProperties() {
        return withProperties(List.of(), List.of(), null);
    }

    public Model withInvariants(List<NamedTerm> invariants) {
        return withProperties(
                invariants,
                requireStateMachine().observations(),
                requireStateMachine().expectedViolation());
    }

    private Model withProperties(
            List<NamedTerm> invariants, List<NamedTerm> observations, @Nullable NamedTerm expectedViolation) {
        TransitionSystem original = requireStateMachine();
        TransitionSystem updated = new TransitionSystem(
                original.init,
                original.step,
                invariants,
                observations,
                expectedViolation,
                original.views,
                original.viewTypes,
                original.stateVariables,
                original.width,
                original.unused,
                original.invariantCandidates,
                original.temporalProperties);
        return new Model(
                mainModule, updated, tests, assumptions, variables, methodOptions, symbols, typeDefinitions, sourceMap);
    }

    /** Returns this model with {@code rewrite} applied to every named term. */
    public Model rewriteTerms(UnaryOperator<Term> rewrite) {
        return rewriteTerms(rewrite, UnaryOperator.identity(), UnaryOperator.identity());
    }

    /** Also applies {@code mapVariable} to the variables and {@code mapType} to the view types. */
    public Model rewriteTerms(
            UnaryOperator<Term> rewrite, UnaryOperator<Variable> mapVariable, UnaryOperator<Type> mapType) {
        UnaryOperator<List<NamedTerm>> mapTerms = namedTerms -> namedTerms.stream()
                .map(namedTerm -> namedTerm.withTerm(rewrite))
                .toList();
        TransitionSystem original = stateMachine;
        TransitionSystem updated = original == null
                ? null
                : new TransitionSystem(
                        original.init.withTerm(rewrite),
                        original.step.withTerm(rewrite),
                        mapTerms.apply(original.invariants),
                        mapTerms.apply(original.observations),
                        original.expectedViolation == null ? null : original.expectedViolation.withTerm(rewrite),
                        mapTerms.apply(original.views),
                        original.viewTypes.stream().map(mapType).toList(),
                        original.stateVariables.stream().map(mapVariable).toList(),
                        original.width,
                        original.unused,
                        mapTerms.apply(original.invariantCandidates),
                        original.temporalProperties.stream()
                                .map(property -> new TemporalProperty(
                                        property.formula().withTerm(rewrite), property.isExpectedViolation()))
                                .toList());
        return new Model(
                mainModule,
                updated,
                mapTerms.apply(tests),
                mapTerms.apply(assumptions),
                variables.stream().map(mapVariable).toList(),
                methodOptions,
                symbols,
                typeDefinitions,
                sourceMap);
    }

    /** Lists every {@code nondet} in init and step. */
    public List<Term.Nondet> listNondets() {
        return Stream.of(requireStateMachine().init(), requireStateMachine().step())
                .flatMap(namedTerm -> Terms.listSubterms(namedTerm.term(), Term.Nondet.class).stream())
                .toList();
    }

    /** Returns the assigned variables of {@code state}, by name. */
    public Map<String, Value> toValuesByName(@Nullable Value[] state) {
        Map<String, Value> valuesByName = new TreeMap<>();
        for (int i = 0; i < state.length; i++) {
            Value value = state[i];
            if (value != null) {
                valuesByName.put(variables.get(i).name(), value);
            }
        }
        return valuesByName;
    }
}
