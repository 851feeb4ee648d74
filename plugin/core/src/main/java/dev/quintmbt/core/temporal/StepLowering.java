package dev.quintmbt.core.temporal;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.temporal.LevelAnalysis.Level;
import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.value.BoolValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Lowers a predicate on a step to an ordinary term over a state of twice the width, whose second half is the next
 * state. An action becomes a relation: an assignment is an equation, and a {@code nondet} is an {@code exists}. Each
 * copy of a term gets new binders, since the evaluator has one slot for a binder.
 */
final class StepLowering {
    private static final int MAX_TERM_COUNT = 2_000_000;

    private final Model model;
    private final LevelAnalysis levels;
    private final View stepView;
    private int termCount;

    /** Resolves the reads of variables in the current and the next state. */
    record View(Function<Term.Read, Term> current, Function<Term.Read, Term> next) {
        View shift() {
            return new View(next, read -> new Term.Failure(read.id(), "next cannot be applied twice"));
        }
    }

    StepLowering(Model model, LevelAnalysis levels) {
        this.model = model;
        this.levels = levels;
        int width = model.requireStateMachine().width();
        this.stepView = new View(read -> read, read -> {
            Variable variable = read.variable();
            return new Term.Read(
                    read.id(),
                    new Variable(variable.index() + width, variable.name(), variable.symbol(), variable.type()));
        });
    }

    View getStepView() {
        return stepView;
    }

    Term lower(Closure closure, View view) {
        Term term = closure.term();
        int id = term.id();
        if (++termCount > MAX_TERM_COUNT) {
            throw new EvaluationException(
                    id,
                    "The temporal properties expand to more than " + Strings.formatCount(MAX_TERM_COUNT, "term")
                            + ". Quantify over smaller sets.");
        }
        if (closure.bindings() == null) {
            return term;
        }
        Function<Closure, Term> lowerChild = child -> lower(child, view);
        return switch (term) {
            case Term.Read read -> view.current().apply(read);
            case Term.Assign assign ->
                createBuiltin(
                        id,
                        Operator.EQUAL,
                        view.next().apply(new Term.Read(id, assign.variable())),
                        lower(closure.withTerm(assign.value()), view));
            case Term.Call call
            when isReusable(call, view) ->
                new Term.Call(
                        id,
                        call.routine(),
                        call.arguments().stream()
                                .map(closure::withTerm)
                                .map(lowerChild)
                                .toList(),
                        call.types());
            case Term.Local _, Term.Let _, Term.Call _, Term.Lambda _, Term.Nondet _, Term.Match _ ->
                lowerBinding(closure, view, lowerChild);
            case Term.Any _ ->
                new Term.Builtin(
                        id,
                        Operator.OR,
                        closure.listChildren().stream().map(lowerChild).toList());
            case Term.Builtin builtin
            when builtin.operator().isTemporal() -> lowerStepOperator(closure, builtin.operator(), view);
            default -> Terms.mapChildren(term, child -> lower(closure.withTerm(child), view));
        };
    }

    private boolean isReusable(Term.Call call, View view) {
        Term body = call.routine().getBody();
        return call.routine().isShared()
                && levels.getLevel(body) == Level.STATE
                && !levels.getEffects().hasActionEffect(body)
                && (view.current().equals(stepView.current())
                        || !levels.getEffects().hasEffect(body, EffectAnalysis.Effect.READS));
    }

    /** Lowers a term that binds or refers to a name, with {@code lowerBody} for the term in the binding's scope. */
    Term lowerBinding(Closure closure, View view, Function<Closure, Term> lowerBody) {
        int id = closure.term().id();
        return switch (closure.term()) {
            case Term.Local local ->
                lowerBody.apply(
                        requireNonNull(requireNonNull(closure.bindings()).get(local.binder())));
            case Term.Let let ->
                bindValues(closure, List.of(let.binder()), List.of(let.value()), let.body(), view, lowerBody);
            case Term.Call call ->
                bindValues(
                        closure,
                        call.routine().getParameters(),
                        call.arguments(),
                        call.routine().getBody(),
                        view,
                        lowerBody);
            case Term.Lambda lambda -> copyLambda(closure, lambda.parameters(), lambda.body(), lowerBody);
            case Term.Nondet nondet ->
                createBuiltin(
                        id,
                        Operator.EXISTS,
                        lower(closure.withTerm(nondet.set()), view),
                        copyLambda(closure, List.of(nondet.binder()), nondet.body(), lowerBody));
            case Term.Match match -> {
                List<Term.Case> cases = new ArrayList<>();
                for (Term.Case arm : match.cases()) {
                    Term.Lambda copy = copyLambda(closure, List.of(arm.payload()), arm.body(), lowerBody);
                    cases.add(new Term.Case(arm.label(), copy.parameters().getFirst(), copy.body()));
                }
                yield new Term.Match(id, lower(closure.withTerm(match.subject()), view), cases);
            }
            default -> throw new IllegalArgumentException("The term at site " + id + " has no binding");
        };
    }

    private Term bindValues(
            Closure scope,
            List<Binder> binders,
            List<Term> values,
            Term body,
            View view,
            Function<Closure, Term> lowerBody) {
        int id = scope.term().id();
        Closure bound = scope.withTerm(body);
        Map<Binder, Term> evaluatedOnce = new LinkedHashMap<>();
        for (int i = 0; i < binders.size(); i++) {
            Closure value = scope.withTerm(values.get(i));
            if (levels.getLevel(body).compareTo(Level.STEP) < 0 && !levels.hasLevel(value, Level.ASSIGNMENT)) {
                Binder copy = copyBinder(binders.get(i));
                evaluatedOnce.put(copy, lower(value, view));
                value = Closure.ofLowered(new Term.Local(id, copy));
            }
            bound = bound.withBinding(binders.get(i), value);
        }
        Term result = lowerBody.apply(bound);
        for (Map.Entry<Binder, Term> binding : evaluatedOnce.entrySet()) {
            result = new Term.Let(id, binding.getKey(), binding.getValue(), result);
        }
        return result;
    }

    private static Term.Lambda copyLambda(
            Closure scope, List<Binder> parameters, Term body, Function<Closure, Term> lowerBody) {
        int id = scope.term().id();
        List<Binder> copies = parameters.stream().map(StepLowering::copyBinder).toList();
        Closure bound = scope.withTerm(body);
        for (int i = 0; i < copies.size(); i++) {
            bound = bound.withBinding(parameters.get(i), Closure.ofLowered(new Term.Local(id, copies.get(i))));
        }
        return new Term.Lambda(id, copies, lowerBody.apply(bound));
    }

    private static Binder copyBinder(Binder binder) {
        return new Binder(binder.getName(), binder.getType());
    }

    private Term lowerStepOperator(Closure closure, Operator operator, View view) {
        int id = closure.term().id();
        return switch (operator) {
            case NEXT -> lower(closure.getOperand(0), view.shift());
            case ENABLED -> new EnabledLowering(this, levels, view).lowerEnabled(closure.getOperand(0), null);
            case MUST_CHANGE -> lowerMustChange(closure, view);
            // The action need not be defined on a step that changes nothing, so it comes second.
            case OR_KEEP ->
                createBuiltin(
                        id,
                        Operator.IMPLIES,
                        lowerChange(closure.getOperand(1), view),
                        lowerChangingAction(closure.getOperand(0), view));
            default ->
                throw new EvaluationException(
                        id,
                        operator.getSymbol()
                                + " cannot be an operand here. Combine temporal formulas only with boolean operators, if, forall and exists.");
        };
    }

    /** Lowers {@code mustChange} of the two operands of {@code closure}, which are an action and a subscript. */
    Term lowerMustChange(Closure closure, View view) {
        return createBuiltin(
                closure.term().id(),
                Operator.AND,
                lowerChange(closure.getOperand(1), view),
                lowerChangingAction(closure.getOperand(0), view));
    }

    /** Every step that changes the state is one of the step action, so its choices need not be tried again. */
    private Term lowerChangingAction(Closure action, View view) {
        boolean isStepAction = view.equals(stepView)
                && action.term() instanceof Term.Call call
                && model.requireStateMachine().step().term() instanceof Term.Call step
                && call.routine().getSource() != null
                && call.routine().getSource().equals(step.routine().getSource());
        return isStepAction ? new Term.Literal(action.term().id(), BoolValue.TRUE) : lower(action, view);
    }

    /** Returns a term that is true if {@code subscript} differs in the next state. Compares tuples by component. */
    Term lowerChange(Closure subscript, View view) {
        List<Term> changes = new ArrayList<>();
        collectChanges(subscript, view, changes);
        // A change of an assigned variable settles the result, so an unassigned one is an error only after those.
        changes.sort(Comparator.comparing(change -> Terms.getChildren(change).getLast() instanceof Term.Failure));
        return new Term.Builtin(subscript.term().id(), Operator.OR, changes);
    }

    private void collectChanges(Closure subscript, View view, List<Term> changes) {
        Closure unfolded = subscript.unfold();
        if (unfolded.term() instanceof Term.Builtin builtin
                && (builtin.operator() == Operator.TUPLE
                        || (builtin.operator() == Operator.SET
                                && builtin.arguments().size() == 1))) {
            unfolded.listChildren().forEach(component -> collectChanges(component, view, changes));
            return;
        }
        Term before = lower(unfolded.term() instanceof Term.Read ? unfolded : subscript, view);
        Term after = lower(unfolded.term() instanceof Term.Read ? unfolded : subscript, view.shift());
        if (!(before instanceof Term.Read first && after instanceof Term.Read second)
                || !first.variable().equals(second.variable())) {
            changes.add(createBuiltin(subscript.term().id(), Operator.NOT_EQUAL, before, after));
        }
    }

    static Term createBuiltin(int id, Operator operator, Term... arguments) {
        return new Term.Builtin(id, operator, List.of(arguments));
    }
}
