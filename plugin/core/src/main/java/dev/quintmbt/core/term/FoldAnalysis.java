package dev.quintmbt.core.term;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Proves, from the syntax alone, that a fold over a set gives the same result in every order. */
public final class FoldAnalysis {
    /** Operators that may take the accumulator as any argument. */
    private static final Set<Operator> COMMUTATIVE =
            Set.of(Operator.ADD, Operator.MULTIPLY, Operator.UNION, Operator.INTERSECT, Operator.AND, Operator.OR);

    private final EffectAnalysis analysis;
    private final Binder accumulator;
    private final Binder element;
    private final Set<Operator> operators = new HashSet<>();

    private FoldAnalysis(EffectAnalysis analysis, Term.Lambda operator) {
        this.analysis = analysis;
        this.accumulator = operator.parameters().get(0);
        this.element = operator.parameters().get(1);
    }

    /** Whether every path through {@code fold}'s operator updates the accumulator with one commutative operation. */
    public static boolean isOrderIndependent(Term.Builtin fold, EffectAnalysis analysis) {
        Term.Lambda operator = (Term.Lambda) fold.arguments().get(2);
        FoldAnalysis foldAnalysis = new FoldAnalysis(analysis, operator);
        return foldAnalysis.isUpdate(operator.body()) && foldAnalysis.operators.size() <= 1;
    }

    private boolean isUpdate(Term term) {
        return switch (term) {
            case Term.Local local -> local.binder() == accumulator;
            case Term.Let let -> !usesAccumulator(let.value()) && isUpdate(let.body());
            case Term.If branch ->
                !usesAccumulator(branch.condition()) && isUpdate(branch.then()) && isUpdate(branch.otherwise());
            case Term.Match match ->
                !usesAccumulator(match.subject())
                        && Terms.getAlternatives(match).stream().allMatch(this::isUpdate);
            case Term.Builtin builtin -> isUpdate(builtin);
            default -> false;
        };
    }

    private boolean isUpdate(Term.Builtin builtin) {
        List<Term> arguments = builtin.arguments();
        List<Term> updates = arguments.stream().filter(this::usesAccumulator).toList();
        if (updates.size() != 1) {
            return false;
        }
        boolean isFirst = usesAccumulator(arguments.getFirst());
        boolean commutes = switch (builtin.operator()) {
            case SUBTRACT, EXCLUDE -> isFirst;
            case PUT -> isFirst && arguments.get(1) instanceof Term.Local key && key.binder() == element;
            default -> COMMUTATIVE.contains(builtin.operator());
        };
        operators.add(builtin.operator() == Operator.SUBTRACT ? Operator.ADD : builtin.operator());
        return commutes && isUpdate(updates.getFirst());
    }

    private boolean usesAccumulator(Term term) {
        return analysis.usesBinder(term, accumulator);
    }
}
