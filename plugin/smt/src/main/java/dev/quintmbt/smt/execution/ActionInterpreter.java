package dev.quintmbt.smt.execution;

import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import dev.quintmbt.smt.value.ElementPicker;
import dev.quintmbt.smt.value.SymbolicValue;
import dev.quintmbt.smt.value.SymbolicValue.Guarded;
import dev.quintmbt.smt.value.UnsupportedException;
import dev.quintmbt.smt.value.ValueAlgebra;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Executes an action for all of its nondeterministic choices at once. */
final class ActionInterpreter {
    private final Interpreter interpreter;
    private final PathContext path;
    private final ValueAlgebra values;
    private final ExprFactory factory;
    private final ElementPicker picker;
    private int pickCount;

    /** @param assignments meaningful only where {@code enabled} holds */
    record Outcome(Expr enabled, Map<Variable, SymbolicValue> assignments) {}

    ActionInterpreter(Interpreter interpreter) {
        this.interpreter = interpreter;
        this.path = interpreter.path;
        this.values = interpreter.values;
        this.factory = interpreter.factory;
        this.picker = new ElementPicker(values);
    }

    Outcome execute(Term term, Bindings bindings) {
        if (!interpreter.executor.getAnalysis().hasActionEffect(term)) {
            return new Outcome(interpreter.evaluateCondition(term, bindings), Map.of());
        }
        try {
            return switch (term) {
                case Term.Assign assign ->
                    new Outcome(
                            factory.of(true),
                            Map.of(assign.variable(), interpreter.evaluate(assign.value(), bindings)));
                case Term.All all -> executeAll(all.conjuncts(), bindings);
                case Term.Any any -> executeAny(any, bindings);
                case Term.Nondet nondet -> executeNondet(nondet, bindings);
                case Term.If _, Term.Match _ -> executeBranches(term, interpreter.listBranches(term, bindings));
                case Term.Builtin builtin ->
                    throw new UnsupportedException(builtin.operator().getSymbol() + " of an action");
                default -> {
                    Interpreter.Body body = interpreter.enterBody(term, bindings);
                    yield execute(body.term(), body.bindings());
                }
            };
        } catch (UnsupportedException e) {
            throw e.withDefaultSite(term.id());
        }
    }

    private Outcome executeUnder(Expr guard, Term term, Bindings bindings) {
        Outcome outcome = path.evaluateUnder(guard, () -> execute(term, bindings));
        return outcome == null
                ? new Outcome(factory.of(false), Map.of())
                : new Outcome(factory.and(guard, outcome.enabled()), outcome.assignments());
    }

    private Outcome executeAll(List<Term> conjuncts, Bindings bindings) {
        Expr enabled = factory.of(true);
        Map<Variable, SymbolicValue> assignments = new LinkedHashMap<>();
        for (Term conjunct : conjuncts) {
            Outcome outcome = executeUnder(enabled, conjunct, bindings);
            enabled = outcome.enabled();
            assignments.putAll(outcome.assignments());
        }
        return new Outcome(enabled, assignments);
    }

    private Outcome executeAny(Term.Any any, Bindings bindings) {
        List<Expr> selector = picker.createSelector(any.branches().size());
        List<Interpreter.Branch> branches = new ArrayList<>();
        for (int i = 0; i < selector.size(); i++) {
            path.recordEvent(new Event.Pick(any.id(), values.toValue(factory.of(i)), pickCount++), selector.get(i));
            branches.add(new Interpreter.Branch(selector.get(i), any.branches().get(i), bindings));
        }
        return executeBranches(any, branches);
    }

    private Outcome executeNondet(Term.Nondet nondet, Bindings bindings) {
        Guarded element = picker.pickElement(interpreter.evaluate(nondet.set(), bindings));
        if (element == null) {
            return new Outcome(factory.of(false), Map.of());
        }
        path.recordEvent(new Event.Pick(nondet.id(), element.value(), pickCount++), element.guard());
        return executeUnder(element.guard(), nondet.body(), bindings.bind(nondet.binder(), element.value()));
    }

    private Outcome executeBranches(Term term, List<Interpreter.Branch> branches) {
        record Arm(Expr condition, Outcome outcome) {}
        Expr enabled = factory.of(false);
        Map<Variable, List<Guarded>> cases = new LinkedHashMap<>();
        for (Arm arm : interpreter.evaluateBranches(
                term, branches, branch -> new Arm(branch.condition(), execute(branch.body(), branch.bindings())))) {
            if (!arm.outcome().enabled().isFalse()) {
                enabled = factory.or(
                        enabled, factory.and(arm.condition(), arm.outcome().enabled()));
                arm.outcome()
                        .assignments()
                        .forEach((variable, value) -> cases.computeIfAbsent(variable, _ -> new ArrayList<>())
                                .add(new Guarded(arm.condition(), value)));
            }
        }
        Map<Variable, SymbolicValue> assignments = new LinkedHashMap<>();
        cases.forEach((variable, assigned) -> assignments.put(variable, values.select(assigned)));
        return new Outcome(enabled, assignments);
    }
}
