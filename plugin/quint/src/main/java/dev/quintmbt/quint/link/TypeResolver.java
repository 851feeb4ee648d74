package dev.quintmbt.quint.link;

import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.NameAllocator;
import dev.quintmbt.core.term.OperatorDefinition;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.type.Type;
import dev.quintmbt.core.type.Unifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The last pass of linking: copies a model with its type variables resolved and its variables named. */
final class TypeResolver {
    private final Unifier unifier;
    private final List<Variable> variables = new ArrayList<>();
    private final Map<String, Type> internedTypes = new HashMap<>();
    private final IdentityHashMap<Type, Integer> typeIndices = new IdentityHashMap<>();
    private final IdentityHashMap<Type, Type> resolvedTypes = new IdentityHashMap<>();
    private final Map<Binder, Binder> binders = new HashMap<>();
    private final Map<OperatorDefinition, OperatorDefinition> operators = new HashMap<>();

    private TypeResolver(Unifier unifier) {
        this.unifier = unifier;
    }

    static Model resolve(Model model, Unifier unifier, SymbolTable symbols) {
        TypeResolver resolver = new TypeResolver(unifier);
        // Variables used only by tests must not change the names of the transition system's variables.
        int stateVariableCount =
                model.hasStateMachine() ? model.requireStateMachine().width() : 0;
        resolver.addVariables(model.variables().subList(0, stateVariableCount), symbols);
        resolver.addVariables(
                model.variables().subList(stateVariableCount, model.variables().size()), symbols);
        return model.rewriteTerms(resolver::resolve, resolver::resolve, resolver::resolve);
    }

    private void addVariables(List<Variable> unnamed, SymbolTable symbols) {
        Set<String> usedNames = variables.stream().map(Variable::name).collect(Collectors.toSet());
        Iterator<String> names = NameAllocator.allocateNames(
                        unnamed.stream()
                                .map(variable -> symbols.listNameCandidates(variable.symbol()))
                                .toList(),
                        usedNames::contains,
                        UnaryOperator.identity())
                .iterator();
        unnamed.forEach(variable -> variables.add(
                new Variable(variable.index(), names.next(), variable.symbol(), resolve(variable.type()))));
    }

    private Term resolve(Term original) {
        int id = original.id();
        if (original instanceof Term.Call call) {
            return new Term.Call(
                    id,
                    resolve(call.routine()),
                    call.arguments().stream().map(this::resolve).toList(),
                    call.types().stream().map(this::resolve).toList());
        }
        Term term = Terms.mapChildren(original, this::resolve);
        return switch (term) {
            case Term.Local local -> new Term.Local(id, resolve(local.binder()));
            case Term.Read read -> new Term.Read(id, resolve(read.variable()));
            case Term.Assign assign -> new Term.Assign(id, resolve(assign.variable()), assign.value());
            case Term.Lambda lambda -> new Term.Lambda(id, resolveAll(lambda.parameters()), lambda.body());
            case Term.Let let -> new Term.Let(id, resolve(let.binder()), let.value(), let.body());
            case Term.Nondet nondet -> new Term.Nondet(id, resolve(nondet.binder()), nondet.set(), nondet.body());
            case Term.Match match ->
                new Term.Match(
                        id,
                        match.subject(),
                        match.cases().stream()
                                .map(arm -> new Term.Case(arm.label(), resolve(arm.payload()), arm.body()))
                                .toList());
            default -> term;
        };
    }

    private OperatorDefinition resolve(OperatorDefinition operator) {
        OperatorDefinition resolved = operators.get(operator);
        if (resolved == null) {
            resolved = new OperatorDefinition(
                    operator.getSource(),
                    resolveAll(operator.getParameters()),
                    resolve(operator.getBody()),
                    operator.isShared());
            operators.put(operator, resolved);
        }
        return resolved;
    }

    private Variable resolve(Variable variable) {
        return variables.get(variable.index());
    }

    private Binder resolve(Binder binder) {
        return binders.computeIfAbsent(binder, _ -> new Binder(binder.getName(), resolve(binder.getType())));
    }

    private Type resolve(Type type) {
        return resolvedTypes.computeIfAbsent(type, _ -> intern(unifier.resolve(type)));
    }

    /**
     * Hash-conses {@code type}, so that a serialized model stores equal types once. Unlike {@code equals}, the key is
     * sensitive to field order.
     */
    private Type intern(Type type) {
        Type shared = type.mapChildren(this::intern);
        String key = shared.mapChildren(part -> new Type.Unknown("#" + typeIndices.get(part)))
                .toString();
        Type interned = internedTypes.computeIfAbsent(key, _ -> shared);
        typeIndices.putIfAbsent(interned, typeIndices.size());
        return interned;
    }

    private List<Binder> resolveAll(List<Binder> parameters) {
        return parameters.stream().map(this::resolve).toList();
    }
}
