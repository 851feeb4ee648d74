package dev.quintmbt.smt.execution;

import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.term.OperatorDefinition;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.value.FunctionSet;
import dev.quintmbt.core.value.PowerSet;
import dev.quintmbt.core.value.ProductSet;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import dev.quintmbt.smt.value.SymbolicValue;
import dev.quintmbt.smt.value.SymbolicValue.Concrete;
import dev.quintmbt.smt.value.SymbolicValue.Guarded;
import dev.quintmbt.smt.value.UnsupportedException;
import dev.quintmbt.smt.value.ValueAlgebra;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Evaluates terms in one symbolic state. It evaluates all arms of a branch and merges their values. */
final class Interpreter {
    final PathContext path;
    final ValueAlgebra values;
    final ExprFactory factory;
    final SymbolicExecutor executor;
    private final Map<Variable, SymbolicValue> state;
    private final BuiltinInterpreter builtins;
    private final LoopInterpreter loops;
    private final Map<OperatorDefinition, Supplier<SymbolicValue>> stateValues = new HashMap<>();

    /** An arm of a branching term, with the condition under which it is taken. */
    record Branch(Expr condition, Term body, Bindings bindings) {}

    /** The body of a {@code val}, a call or an instrumented term, with the names that are bound in it. */
    record Body(Term term, Bindings bindings) {}

    Interpreter(SymbolicExecutor executor, Map<Variable, SymbolicValue> state) {
        this.executor = executor;
        this.values = executor.getValues();
        this.factory = values.getFactory();
        this.path = new PathContext(factory);
        this.state = state;
        this.builtins = new BuiltinInterpreter(values, path);
        this.loops = new LoopInterpreter(this, builtins);
    }

    Expr evaluateCondition(Term term, Bindings bindings) {
        return values.toExpr(evaluate(term, bindings));
    }

    /** The result is arbitrary where {@code guard} is false. */
    Expr evaluateCondition(Expr guard, Term term, Bindings bindings) {
        return Objects.requireNonNullElse(
                path.evaluateUnder(guard, () -> evaluateCondition(term, bindings)), factory.of(false));
    }

    SymbolicValue evaluate(Term term, Bindings bindings) {
        try {
            executor.chargeTerm();
            if (executor.getAnalysis().hasActionEffect(term)) {
                throw new UnsupportedException("an action that is used as a value");
            }
            if (executor.getAnalysis().isConstant(term)) {
                Value constant = executor.evaluateConstant(term).orElseThrow(path::failPath);
                // A pick from one of these sets needs its operands.
                if (!(constant instanceof ProductSet || constant instanceof FunctionSet || constant instanceof PowerSet)
                        || term instanceof Term.Literal) {
                    return new Concrete(constant);
                }
            }
            return evaluateSymbolically(term, bindings);
        } catch (UnsupportedException e) {
            throw e.withDefaultSite(term.id());
        }
    }

    private SymbolicValue evaluateSymbolically(Term term, Bindings bindings) {
        return switch (term) {
            case Term.Local local -> bindings.getValue(local.binder());
            case Term.Read read ->
                Optional.ofNullable(state.get(read.variable())).orElseThrow(path::failPath);
            case Term.All all -> values.toValue(evaluateConnective(all.conjuncts(), bindings, true));
            case Term.Any any -> values.toValue(evaluateStrictDisjunction(any, bindings));
            case Term.If _, Term.Match _ -> {
                List<Guarded> arms = evaluateBranches(
                        term,
                        listBranches(term, bindings),
                        branch -> new Guarded(branch.condition(), evaluate(branch.body(), branch.bindings())));
                yield values.select(arms);
            }
            case Term.Builtin builtin -> evaluateBuiltin(builtin, bindings);
            case Term.Call call
            when call.routine().isShared()
                    && call.arguments().isEmpty()
                    && executor.getAnalysis().isClosed(call) ->
                stateValues
                        .computeIfAbsent(
                                call.routine(),
                                routine -> path.createLazy(() -> evaluate(routine.getBody(), Bindings.EMPTY)))
                        .get();
            default -> {
                Body body = enterBody(term, bindings);
                yield evaluate(body.term(), body.bindings());
            }
        };
    }

    Body enterBody(Term term, Bindings bindings) {
        if (term instanceof Term.Let let) {
            return new Body(
                    let.body(),
                    bindings.bindLazily(let.binder(), path.createLazy(() -> evaluate(let.value(), bindings))));
        }
        if (term instanceof Term.Instrumented instrumented) {
            instrumented.values().forEach(value -> evaluate(value, bindings));
            return new Body(instrumented.body(), bindings);
        }
        Term.Call call = (Term.Call) term;
        Bindings inner = bindings.enterCall(call.id());
        for (int i = 0; i < call.arguments().size(); i++) {
            inner = inner.bind(
                    call.routine().getParameters().get(i),
                    evaluate(call.arguments().get(i), bindings));
        }
        return new Body(call.routine().getBody(), inner);
    }

    /** Returns the arms of {@code term}, which is an {@code if} or a {@code match}. */
    List<Branch> listBranches(Term term, Bindings bindings) {
        if (term instanceof Term.If conditional) {
            Expr condition = evaluateCondition(conditional.condition(), bindings);
            return List.of(
                    new Branch(condition, conditional.then(), bindings),
                    new Branch(factory.not(condition), conditional.otherwise(), bindings));
        }
        Term.Match match = (Term.Match) term;
        Map<String, Guarded> unmatched =
                new TreeMap<>(values.expand(evaluate(match.subject(), bindings), SymbolicValue.Variant.class)
                        .payloads());
        List<Branch> branches = new ArrayList<>();
        for (Term.Case arm : match.cases()) {
            Set<String> labels = arm.label().equals("_") ? Set.copyOf(unmatched.keySet()) : Set.of(arm.label());
            List<Guarded> payloads = unmatched.entrySet().stream()
                    .filter(entry -> labels.contains(entry.getKey()))
                    .map(Map.Entry::getValue)
                    .toList();
            unmatched.keySet().removeAll(labels);
            // Quint does not let a wildcard name its payload, so at most one can be read.
            branches.add(new Branch(
                    values.any(payloads, Guarded::guard),
                    arm.body(),
                    bindings.bindLazily(arm.payload(), () -> payloads.getFirst().value())));
        }
        path.require(factory.not(values.any(unmatched.values(), Guarded::guard)));
        return List.copyOf(branches);
    }

    /** Returns the results of those of {@code branches} that can be taken without an error: at least one. */
    <T> List<T> evaluateBranches(Term term, List<Branch> branches, Function<Branch, T> evaluation) {
        List<T> results = new ArrayList<>();
        for (int i = 0; i < branches.size(); i++) {
            Branch branch = branches.get(i);
            path.recordEvent(new Event.Arm(term.id(), i), branch.condition());
            T result = path.evaluateUnder(branch.condition(), () -> evaluation.apply(branch));
            if (result != null) {
                results.add(result);
            }
        }
        if (results.isEmpty()) {
            throw path.failPath();
        }
        return results;
    }

    /** Evaluates {@code operands} with short circuit. */
    private Expr evaluateConnective(List<Term> operands, Bindings bindings, boolean isConjunction) {
        Expr isUndecided = factory.of(true);
        for (Term operand : operands) {
            Expr value = evaluateCondition(isUndecided, operand, bindings);
            isUndecided = factory.and(isUndecided, isConjunction ? value : factory.not(value));
        }
        return isConjunction ? isUndecided : factory.not(isUndecided);
    }

    /** Quint tries the branches of an {@code any} in random order, so an error in any of them surfaces. */
    private Expr evaluateStrictDisjunction(Term.Any any, Bindings bindings) {
        Expr result = factory.of(false);
        for (int i = 0; i < any.branches().size(); i++) {
            Expr value = evaluateCondition(any.branches().get(i), bindings);
            path.recordEvent(new Event.Arm(any.id(), i), value);
            result = factory.or(result, value);
        }
        return result;
    }

    private SymbolicValue evaluateBuiltin(Term.Builtin term, Bindings bindings) {
        List<Term> arguments = term.arguments();
        if (term.operator() == Operator.AND || term.operator() == Operator.OR) {
            return values.toValue(evaluateConnective(arguments, bindings, term.operator() == Operator.AND));
        }
        if (term.operator() == Operator.IMPLIES) {
            Expr premise = evaluateCondition(arguments.getFirst(), bindings);
            return values.toValue(factory.implies(premise, evaluateCondition(premise, arguments.getLast(), bindings)));
        }
        List<SymbolicValue> operands = new ArrayList<>();
        for (Term argument : arguments) {
            if (argument instanceof Term.Lambda lambda) {
                return loops.evaluateLoop(term, operands, lambda, bindings);
            }
            operands.add(evaluate(argument, bindings));
        }
        return builtins.apply(term, operands, bindings.callPath());
    }
}
