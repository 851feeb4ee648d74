package dev.quintmbt.quint.link;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.model.SpecConstant;
import dev.quintmbt.core.source.Sites;
import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.term.OperatorDefinition;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.type.Type;
import dev.quintmbt.core.type.Unifier;
import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.UnboundedIntSet;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.quint.ir.CanonicalPrinter;
import dev.quintmbt.quint.ir.Declaration;
import dev.quintmbt.quint.ir.Declaration.Definition;
import dev.quintmbt.quint.ir.Declaration.Qualifier;
import dev.quintmbt.quint.ir.Expr;
import dev.quintmbt.quint.ir.Program;
import dev.quintmbt.quint.link.LocalEnvironment.Binding;
import dev.quintmbt.quint.link.LocalEnvironment.Closure;
import dev.quintmbt.quint.link.LocalEnvironment.ValueBinding;
import dev.quintmbt.quint.link.Scope.Member;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lowers IR expressions to terms. Quint has no recursion, so actions and higher-order operators are specialized for
 * each call site: every copy has its own types, and no operator is re-entrant.
 */
final class Linker {
    private static final Map<String, Value> BUILTIN_VALUES =
            Map.of("Bool", EnumeratedSet.BOOLEANS, "Int", UnboundedIntSet.INT, "Nat", UnboundedIntSet.NAT);
    private static final Set<String> UNARY_ITERATORS =
            Set.of("exists", "forall", "filter", "map", "mapBy", "select", "setBy", "reps");
    private static final Map<String, Operator> OPERATORS =
            Stream.of(Operator.values()).collect(Collectors.toMap(Operator::getSymbol, Function.identity()));
    private static final Set<String> FOLDS = Set.of("fold", "foldl", "foldr");

    private final Program program;
    private final OperatorResolver resolver;
    private final Unifier unifier = new Unifier();
    private final EffectAnalysis analysis = new EffectAnalysis();
    private final Map<Member, Variable> variables = new LinkedHashMap<>();
    private final Map<Member, OperatorDefinition> sharedOperators = new HashMap<>();
    private final Map<Member, OperatorDefinition> sharedTemporalOperators = new HashMap<>();
    private final Set<String> unboundConstants = new LinkedHashSet<>();

    private final Set<Term.Failure> unboundUses = new HashSet<>();
    private final Map<Scope, Integer> instanceNumbers;

    private final SymbolTable symbols;
    private boolean allowsTemporalOperators;

    Linker(Program program, Scope main, SymbolTable symbols) {
        this.symbols = symbols;
        this.instanceNumbers = main.numberInstances();
        this.program = program;
        this.resolver = new OperatorResolver(program);
    }

    List<Variable> getVariables() {
        return List.copyOf(variables.values());
    }

    Set<String> getUnboundConstants() {
        return unboundConstants;
    }

    Unifier getUnifier() {
        return unifier;
    }

    /** Runs {@code linkAction}. Returns empty if the term uses an unbound constant, which is not recorded as used. */
    Optional<Model.NamedTerm> linkIfBound(Supplier<Model.NamedTerm> linkAction) {
        Set<String> usedBefore = Set.copyOf(unboundConstants);
        Model.NamedTerm namedTerm = linkAction.get();
        unboundConstants.retainAll(usedBefore);
        boolean isBound = Terms.listSubterms(namedTerm.term(), Term.Failure.class).stream()
                .noneMatch(unboundUses::contains);
        return isBound ? Optional.of(namedTerm) : Optional.empty();
    }

    /** Links a reference to the top-level declaration {@code member}. */
    Term link(Member member) {
        return linkReference(member.declaration().id(), member, resolver.createTopLevelEnvironment(member.scope()));
    }

    /** Like {@link #link(Member)} for a temporal property. In any other term, a temporal operator is an error. */
    Term linkTemporal(Member member) {
        allowsTemporalOperators = true;
        Term term = link(member);
        allowsTemporalOperators = false;
        return term;
    }

    /** Returns the type of the top-level value {@code member}, unified with those of the variables that it reads. */
    Type inferType(Member member) {
        Closure closure = requireNonNull(resolver.resolveMember(member));
        link(closure.expr(), closure.env());
        return instantiateType(member.declaration().id(), closure.env());
    }

    /** Links the top-level value {@code member}. The type of a {@code const} is unified with that of its binding. */
    SpecConstant linkConstant(Member member) {
        LocalEnvironment env = resolver.createTopLevelEnvironment(member.scope());
        int id = member.declaration().id();
        Term term = linkReference(id, member, env);
        return new SpecConstant(symbols.toSymbol(member), unifier.resolve(instantiateType(id, env)), term);
    }

    Term link(Expr expr, Scope scope) {
        return link(expr, resolver.createTopLevelEnvironment(scope));
    }

    /** Choices and branches get one site id per instance, since traces and obligations refer to them. */
    private int toSite(int sourceId, LocalEnvironment env) {
        return Sites.of(sourceId, instanceNumbers.getOrDefault(env.scope(), 0));
    }

    private Type instantiateType(int id, LocalEnvironment env) {
        return unifier.renameVariables(program.typeOf(id), env.copyId());
    }

    private Term link(Expr expr, LocalEnvironment env) {
        return switch (expr) {
            case Expr.Literal literal -> new Term.Literal(expr.id(), literal.value());
            case Expr.Apply apply ->
                apply.operator().target() == Expr.BUILT_IN ? linkBuiltin(apply, env) : linkApplication(apply, env);
            case Expr.Let let -> linkLet(let, env);
            case Expr.Name name when resolver.resolveOperator(expr, env) == null -> linkName(name, env);
            // Quint's effect checker rejects operators in data structures, so this operator is never called.
            case Expr.Name _, Expr.Lambda _ -> new Term.Failure(expr.id(), "An operator cannot be used as a value");
        };
    }

    private Term linkName(Expr.Name name, LocalEnvironment env) {
        if (name.target() == Expr.BUILT_IN) {
            Value value = BUILTIN_VALUES.get(name.name());
            return value != null
                    ? new Term.Literal(name.id(), value)
                    : new Term.Failure(
                            name.id(), "The builtin " + name.name() + " is not a value. Wrap it in a lambda.");
        }
        Binding binding = env.findBinding(name.target());
        if (binding instanceof ValueBinding valueBinding) {
            unifier.unify(valueBinding.binder().getType(), instantiateType(name.id(), env));
            return new Term.Local(name.id(), valueBinding.binder());
        }
        if (binding instanceof Closure closure) {
            Term body = link(closure.expr(), closure.env());
            return closure.definition() == null
                    ? body
                    : createCall(name.id(), createOperator(closure.definition(), List.of(), body, false));
        }
        return linkReference(name.id(), env.scope().resolve(name), env);
    }

    private Term linkReference(int id, Member member, LocalEnvironment env) {
        if (member.declaration() instanceof Declaration.Var) {
            return new Term.Read(id, linkVariable(member, id, env));
        }
        Closure closure = resolver.resolveMember(member);
        if (closure == null) {
            String name = member.declaration().name();
            String module = member.scope().getModule().name();
            unboundConstants.add(name);
            Term.Failure failure = new Term.Failure(
                    id,
                    "The constant " + name + " has no value. Run a module that has: import " + module + "(" + name
                            + " = ...).*");
            unboundUses.add(failure);
            return failure;
        }
        unifier.unify(instantiateType(id, env), instantiateType(closure.expr().id(), closure.env()));
        return createCall(
                id,
                isAction(member)
                        ? createOperator(member, List.of(), link(closure.expr(), closure.env()), false)
                        : linkSharedOperator(member, closure));
    }

    private static Term createCall(int id, OperatorDefinition operatorDefinition) {
        return new Term.Call(id, operatorDefinition, List.of(), List.of());
    }

    private OperatorDefinition linkSharedOperator(Member member, Closure closure) {
        Map<Member, OperatorDefinition> cache = allowsTemporalOperators ? sharedTemporalOperators : sharedOperators;
        OperatorDefinition operatorDefinition = cache.get(member);
        if (operatorDefinition == null) {
            Term linked = closure.expr() instanceof Expr.Lambda lambda
                    ? linkLambda(lambda, closure.env())
                    : link(closure.expr(), closure.env());
            operatorDefinition = closure.expr() instanceof Expr.Lambda && linked instanceof Term.Lambda lambda
                    ? createOperator(member, lambda.parameters(), lambda.body(), true)
                    : createOperator(member, List.of(), linked, true);
            cache.put(member, operatorDefinition);
        }
        return operatorDefinition;
    }

    private Variable linkVariable(Member member, int referenceId, LocalEnvironment env) {
        Variable variable = variables.computeIfAbsent(
                member,
                key -> new Variable(
                        variables.size(),
                        member.declaration().name(),
                        symbols.toSymbol(member),
                        instantiateType(
                                member.declaration().id(), resolver.createTopLevelEnvironment(member.scope()))));
        unifier.unify(variable.type(), instantiateType(referenceId, env));
        return variable;
    }

    private Term linkApplication(Expr.Apply apply, LocalEnvironment env) {
        return linkApplication(apply.id(), apply.operator(), apply.arguments(), env);
    }

    private Term linkApplication(int id, Expr callee, List<Expr> arguments, LocalEnvironment env) {
        Closure operator = resolver.resolveOperator(callee, env);
        if (operator == null) {
            return new Term.Failure(id, "This expression is not a callable operator. Wrap a builtin in a lambda.");
        }
        Expr.Lambda lambda = (Expr.Lambda) operator.expr();
        LocalEnvironment innerEnv = operator.env();
        List<Binder> parameters = new ArrayList<>();
        List<Term> values = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            Expr argument = arguments.get(i);
            Expr.Parameter parameter = lambda.parameters().get(i);
            Type type = instantiateType(parameter.id(), innerEnv);
            unifier.unify(type, instantiateType(argument.id(), env));
            Term value = resolver.resolveOperator(argument, env) == null ? link(argument, env) : null;
            if (value == null || analysis.hasActionEffect(value)) {
                innerEnv = innerEnv.withBinding(parameter.id(), new Closure(argument, env, null));
            } else {
                Binder binder = new Binder(parameter.name(), type);
                innerEnv = innerEnv.withBinding(parameter.id(), new ValueBinding(binder));
                parameters.add(binder);
                values.add(value);
            }
        }
        Member definition = operator.definition();
        boolean shareable = definition != null
                && operator.env().outer() == null
                && !isAction(definition)
                && values.size() == arguments.size();
        OperatorDefinition operatorDefinition = definition != null && shareable
                ? linkSharedOperator(definition, operator)
                : createOperator(definition, parameters, link(lambda.body(), innerEnv), false);
        return new Term.Call(
                id,
                operatorDefinition,
                values,
                parameters.stream().map(Binder::getType).toList());
    }

    /** Links {@code operator} as a lambda, by eta-expansion to {@code arity} parameters if it is not one. */
    private Term linkAsLambda(Expr operator, int arity, LocalEnvironment env) {
        if (operator instanceof Expr.Lambda lambda) {
            return linkLambda(lambda, env);
        }
        List<Binder> parameters = new ArrayList<>();
        List<Expr> arguments = new ArrayList<>();
        LocalEnvironment innerEnv = env;
        for (int i = 0; i < arity; i++) {
            int unusedId = Expr.BUILT_IN - resolver.allocateCopyId();
            parameters.add(new Binder("_", instantiateType(unusedId, env)));
            arguments.add(new Expr.Name(unusedId, "_", unusedId));
            innerEnv = innerEnv.withBinding(unusedId, new ValueBinding(parameters.get(i)));
        }
        return new Term.Lambda(
                operator.id(), parameters, linkApplication(operator.id(), operator, arguments, innerEnv));
    }

    private Term.Lambda linkLambda(Expr.Lambda lambda, LocalEnvironment env) {
        List<Binder> parameters = new ArrayList<>();
        LocalEnvironment innerEnv = env;
        for (Expr.Parameter parameter : lambda.parameters()) {
            Binder binder = new Binder(parameter.name(), instantiateType(parameter.id(), env));
            parameters.add(binder);
            innerEnv = innerEnv.withBinding(parameter.id(), new ValueBinding(binder));
        }
        return new Term.Lambda(lambda.id(), parameters, link(lambda.body(), innerEnv));
    }

    private Term linkLet(Expr.Let let, LocalEnvironment env) {
        Definition definition = let.definition();
        Member member = new Member(definition, env.scope());
        if (isAction(member) || resolver.resolveOperator(definition.body(), env) != null) {
            return link(let.body(), env.withBinding(definition.id(), new Closure(definition.body(), env, member)));
        }
        Binder binder =
                new Binder(definition.name(), instantiateType(definition.body().id(), env));
        LocalEnvironment innerEnv = env.withBinding(definition.id(), new ValueBinding(binder));
        if (definition.qualifier() == Qualifier.NONDET
                && definition.body() instanceof Expr.Apply choice
                && choice.operator().name().equals("oneOf")) {
            return new Term.Nondet(
                    toSite(let.id(), env), binder, link(choice.arguments().get(0), env), link(let.body(), innerEnv));
        }
        return new Term.Let(let.id(), binder, link(definition.body(), env), link(let.body(), innerEnv));
    }

    private Term linkBuiltin(Expr.Apply apply, LocalEnvironment env) {
        int id = apply.id();
        String operator = apply.operator().name();
        List<Expr> arguments = apply.arguments();
        if (UNARY_ITERATORS.contains(operator) || FOLDS.contains(operator)) {
            List<Term> linked = linkAll(arguments.subList(0, arguments.size() - 1), env);
            linked.add(linkAsLambda(arguments.getLast(), FOLDS.contains(operator) ? 2 : 1, env));
            return createBuiltin(id, operator, linked);
        }
        if (operator.equals("matchVariant")) {
            return linkMatch(apply, env);
        }
        List<Term> linked = linkAll(arguments, env);
        return switch (operator) {
            case "actionAll" -> new Term.All(id, linked);
            case "actionAny" -> new Term.Any(toSite(id, env), linked);
            case "ite" -> new Term.If(toSite(id, env), linked.get(0), linked.get(1), linked.get(2));
            case "assign" -> {
                if (!(linked.get(0) instanceof Term.Read target)) {
                    yield new Term.Failure(id, "Only a state variable can be assigned");
                }
                unifier.unify(
                        target.variable().type(),
                        instantiateType(arguments.get(1).id(), env));
                yield new Term.Assign(id, target.variable(), linked.get(1));
            }
            default -> createBuiltin(id, operator, linked);
        };
    }

    private Term createBuiltin(int id, String name, List<Term> arguments) {
        Operator operator = OPERATORS.get(CanonicalPrinter.getInfixSymbol(name));
        return operator == null || (operator.isTemporal() && !allowsTemporalOperators)
                ? new Term.Failure(id, "The operator " + name + " cannot be evaluated by a simulator")
                : new Term.Builtin(id, operator, arguments);
    }

    private OperatorDefinition createOperator(
            @Nullable Member member, List<Binder> parameters, Term body, boolean shared) {
        return new OperatorDefinition(member == null ? null : symbols.toSymbol(member), parameters, body, shared);
    }

    private Term linkMatch(Expr.Apply apply, LocalEnvironment env) {
        List<Expr> arguments = apply.arguments();
        Term scrutinee = link(arguments.get(0), env);
        List<Term.Case> cases = new ArrayList<>();
        for (int i = 1; i < arguments.size(); i += 2) {
            String label = ((StrValue) ((Expr.Literal) arguments.get(i)).value()).getText();
            Term.Lambda arm = (Term.Lambda) linkAsLambda(arguments.get(i + 1), 1, env);
            cases.add(new Term.Case(label, arm.parameters().get(0), arm.body()));
        }
        return new Term.Match(toSite(apply.id(), env), scrutinee, cases);
    }

    private List<Term> linkAll(List<Expr> exprs, LocalEnvironment env) {
        List<Term> terms = new ArrayList<>(exprs.size());
        exprs.forEach(expr -> terms.add(link(expr, env)));
        return terms;
    }

    private static boolean isAction(Member member) {
        return member.declaration() instanceof Definition definition
                && (definition.qualifier() == Qualifier.ACTION || definition.qualifier() == Qualifier.RUN);
    }
}
