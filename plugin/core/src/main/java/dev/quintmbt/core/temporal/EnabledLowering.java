package dev.quintmbt.core.temporal;

import static dev.quintmbt.core.temporal.StepLowering.createBuiltin;

import dev.quintmbt.core.temporal.LevelAnalysis.Level;
import dev.quintmbt.core.temporal.StepLowering.View;
import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.type.Type;
import dev.quintmbt.core.value.BoolValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lowers {@code enabled} to a predicate on one state. As in TLC, the action is read from left to right, and the first
 * assignment or equation for a variable defines its next value, which becomes a {@code val} of the remaining terms.
 */
final class EnabledLowering {
    private final StepLowering lowering;
    private final LevelAnalysis levels;
    private final View outerView;

    /** Builds the rest of the predicate from the next values that are defined so far. */
    @FunctionalInterface
    private interface Continuation {
        Term apply(Map<Variable, Term> nextValues);
    }

    EnabledLowering(StepLowering lowering, LevelAnalysis levels, View outerView) {
        this.lowering = lowering;
        this.levels = levels;
        this.outerView = outerView;
    }

    /** @param subscript a term that the step must change; null for none */
    Term lowerEnabled(Closure action, @Nullable Closure subscript) {
        return lowerAction(
                action,
                Map.of(),
                nextValues -> subscript == null
                        ? new Term.Literal(action.term().id(), BoolValue.TRUE)
                        : lowering.lowerChange(subscript, createView(nextValues)));
    }

    private View createView(Map<Variable, Term> nextValues) {
        return new View(outerView.current(), read -> {
            String name = read.variable().symbol().declaredName();
            return nextValues.getOrDefault(
                    read.variable(),
                    new Term.Failure(
                            read.id(),
                            "Cannot decide whether an action under enabled, weakFair or strongFair is enabled, since it does not assign "
                                    + name + ". Add " + name + "' = " + name
                                    + " to the action, or leave the variable out of the fairness condition."));
        });
    }

    private Term lowerAction(Closure action, Map<Variable, Term> nextValues, Continuation continuation) {
        if (!levels.hasLevel(action, Level.ASSIGNMENT)) {
            return lowerGuard(action, nextValues, continuation);
        }
        int id = action.term().id();
        View view = createView(nextValues);
        Function<Closure, Term> lowerBranch = branch -> lowerAction(branch, nextValues, continuation);
        return switch (action.term()) {
            case Term.Assign assign
            when !nextValues.containsKey(assign.variable()) ->
                defineNextValue(assign.variable(), action.withTerm(assign.value()), nextValues, continuation);
            case Term.All _ -> lowerSequence(action.listChildren(), nextValues, continuation);
            case Term.Any _ ->
                new Term.Builtin(
                        id,
                        Operator.OR,
                        action.listChildren().stream().map(lowerBranch).toList());
            case Term.If conditional ->
                new Term.If(
                        id,
                        lowering.lower(action.withTerm(conditional.condition()), view),
                        lowerBranch.apply(action.withTerm(conditional.then())),
                        lowerBranch.apply(action.withTerm(conditional.otherwise())));
            case Term.Local _, Term.Let _, Term.Call _, Term.Nondet _, Term.Match _ ->
                lowering.lowerBinding(action, view, lowerBranch);
            case Term.Builtin builtin -> lowerBuiltin(action, builtin, nextValues, continuation);
            default -> lowerGuard(action, nextValues, continuation);
        };
    }

    private Term lowerBuiltin(
            Closure action, Term.Builtin builtin, Map<Variable, Term> nextValues, Continuation continuation) {
        int id = builtin.id();
        List<Term> arguments = builtin.arguments();
        Term equivalent = switch (builtin.operator()) {
            case AND -> new Term.All(id, arguments);
            case OR -> new Term.Any(id, arguments);
            case IMPLIES -> new Term.If(id, arguments.get(0), arguments.get(1), new Term.Literal(id, BoolValue.TRUE));
            case EXISTS -> {
                Term.Lambda lambda = (Term.Lambda) arguments.get(1);
                yield new Term.Nondet(id, lambda.parameters().getFirst(), arguments.get(0), lambda.body());
            }
            case EQUAL -> {
                Term assignment = toAssignment(action.getOperand(0), arguments.get(1));
                yield assignment != null ? assignment : toAssignment(action.getOperand(1), arguments.get(0));
            }
            case IN -> toChoice(action.getOperand(0), arguments.get(1));
            case CONTAINS -> toChoice(action.getOperand(1), arguments.get(0));
            default -> null;
        };
        if (builtin.operator() == Operator.MUST_CHANGE) {
            return lowerAction(
                    action.getOperand(0),
                    nextValues,
                    assigned -> createBuiltin(
                            id,
                            Operator.AND,
                            lowering.lowerChange(action.getOperand(1), createView(assigned)),
                            continuation.apply(assigned)));
        }
        return equivalent != null
                ? lowerAction(action.withTerm(equivalent), nextValues, continuation)
                : lowerGuard(action, nextValues, continuation);
    }

    /** Returns the assignment of {@code value} if {@code target} is {@code next} of a variable, or else null. */
    private static Term.@Nullable Assign toAssignment(Closure target, Term value) {
        Closure unfolded = target.unfold();
        return unfolded.term() instanceof Term.Builtin next
                        && next.operator() == Operator.NEXT
                        && unfolded.getOperand(0).unfold().term() instanceof Term.Read read
                ? new Term.Assign(read.id(), read.variable(), value)
                : null;
    }

    private static @Nullable Term toChoice(Closure target, Term set) {
        Binder element = new Binder("element", new Type.Unknown("element"));
        Term assignment = toAssignment(target, new Term.Local(set.id(), element));
        return assignment == null ? null : new Term.Nondet(set.id(), element, set, assignment);
    }

    private Term lowerSequence(List<Closure> conjuncts, Map<Variable, Term> nextValues, Continuation continuation) {
        return conjuncts.isEmpty()
                ? continuation.apply(nextValues)
                : lowerAction(
                        conjuncts.getFirst(),
                        nextValues,
                        assigned -> lowerSequence(conjuncts.subList(1, conjuncts.size()), assigned, continuation));
    }

    private Term lowerGuard(Closure guard, Map<Variable, Term> nextValues, Continuation continuation) {
        return createBuiltin(
                guard.term().id(),
                Operator.AND,
                lowering.lower(guard, createView(nextValues)),
                continuation.apply(nextValues));
    }

    private Term defineNextValue(
            Variable variable, Closure value, Map<Variable, Term> nextValues, Continuation continuation) {
        Term lowered = lowering.lower(value, createView(nextValues));
        Map<Variable, Term> extended = new HashMap<>(nextValues);
        if (lowered instanceof Term.Read || lowered instanceof Term.Literal) {
            extended.put(variable, lowered);
            return continuation.apply(extended);
        }
        Binder binder = new Binder(variable.name(), variable.type());
        extended.put(variable, new Term.Local(lowered.id(), binder));
        return new Term.Let(lowered.id(), binder, lowered, continuation.apply(extended));
    }
}
