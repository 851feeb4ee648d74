package dev.quintmbt.core.eval;

import dev.quintmbt.core.term.EffectAnalysis.Effect;
import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.Value;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compiles the boolean expressions that need not box their result. */
final class ConditionCompiler {
    private static final Set<Operator> OPERATORS = Set.of(
            Operator.AND,
            Operator.OR,
            Operator.NOT,
            Operator.IMPLIES,
            Operator.IFF,
            Operator.EQUAL,
            Operator.NOT_EQUAL,
            Operator.LESS,
            Operator.LESS_OR_EQUAL,
            Operator.GREATER,
            Operator.GREATER_OR_EQUAL,
            Operator.IN,
            Operator.CONTAINS,
            Operator.SUBSET,
            Operator.EXISTS,
            Operator.FORALL,
            Operator.IS_FINITE,
            Operator.ASSERT,
            Operator.INVERTIBLE);

    private final TermCompiler compiler;

    ConditionCompiler(TermCompiler compiler) {
        this.compiler = compiler;
    }

    static boolean isBoolean(Term term) {
        return term instanceof Term.All
                || term instanceof Term.Any
                || (term instanceof Term.Builtin builtin && OPERATORS.contains(builtin.operator()));
    }

    /** Returns null if {@code term} should be compiled as a value. */
    @Nullable
    Condition compile(Term term) {
        if (term instanceof Term.All all) {
            return compileConjunction(all.conjuncts());
        }
        if (term instanceof Term.Any any) {
            return canShortCircuit(any) ? compileDisjunction(any.branches()) : compileStrictDisjunction(any.branches());
        }
        if (term instanceof Term.Builtin builtin && isBoolean(term)) {
            return compileBuiltin(term.id(), builtin.operator(), builtin.arguments());
        }
        return null;
    }

    private Condition compileBuiltin(int id, Operator operator, List<Term> arguments) {
        return switch (operator) {
            case AND -> compileConjunction(arguments);
            case OR -> compileDisjunction(arguments);
            case NOT, ASSERT, IMPLIES, IFF -> compileConnective(id, operator, arguments);
            case EXISTS, FORALL -> compileQuantifier(id, operator == Operator.EXISTS, arguments);
            case INVERTIBLE -> {
                long conditionId = ((IntValue) ((Term.Literal) arguments.get(0)).value()).toClampedLong();
                Condition condition = compiler.compileCondition(arguments.get(1));
                yield f -> condition.test(f) != (f.negatedCondition == conditionId);
            }
            case IS_FINITE -> {
                Node set = compiler.compileValue(arguments.get(0));
                yield f -> ((SetValue) set.eval(f)).getCardinality() != null;
            }
            case EQUAL -> compileEquation(arguments.get(0), arguments.get(1));
            default ->
                compileRelation(
                        id, operator, compiler.compileValue(arguments.get(0)), compiler.compileValue(arguments.get(1)));
        };
    }

    private Condition compileConjunction(List<Term> terms) {
        Condition conjunction = terms.isEmpty() ? Condition.TRUE : compiler.compileCondition(terms.getLast());
        for (int i = terms.size() - 2; i >= 0; i--) {
            conjunction = createConjunction(compiler.compileCondition(terms.get(i)), conjunction);
        }
        return conjunction;
    }

    @SuppressWarnings("ReferenceEquality")
    static Condition createConjunction(Condition first, Condition second) {
        return second == Condition.TRUE ? first : f -> first.test(f) && second.test(f);
    }

    private Condition compileDisjunction(List<Term> terms) {
        Condition[] disjuncts = terms.stream().map(compiler::compileCondition).toArray(Condition[]::new);
        return f -> {
            for (Condition disjunct : disjuncts) {
                if (disjunct.test(f)) {
                    return true;
                }
            }
            return false;
        };
    }

    /** Quint evaluates the branches of an {@code any} in random order, so an error in any of them surfaces. */
    private Condition compileStrictDisjunction(List<Term> terms) {
        Condition[] disjuncts = terms.stream().map(compiler::compileCondition).toArray(Condition[]::new);
        return f -> {
            boolean result = false;
            for (Condition disjunct : disjuncts) {
                result |= disjunct.test(f);
            }
            return result;
        };
    }

    private boolean canShortCircuit(Term term) {
        return !compiler.getAnalysis().hasEffect(term, Effect.FAILS)
                && !compiler.getAnalysis().hasEffect(term, Effect.REPORTS);
    }

    private Condition compileConnective(int id, Operator operator, List<Term> arguments) {
        Condition a = compiler.compileCondition(arguments.get(0));
        Condition b = arguments.size() > 1 ? compiler.compileCondition(arguments.get(1)) : Condition.TRUE;
        return switch (operator) {
            case NOT -> f -> !a.test(f);
            case IMPLIES -> f -> !a.test(f) || b.test(f);
            case IFF -> f -> a.test(f) == b.test(f);
            default ->
                f -> {
                    if (!a.test(f)) {
                        throw new EvaluationException(id, "Assertion failed");
                    }
                    return true;
                };
        };
    }

    /** Specializes the forms {@code m.kind == "vote"} and {@code m.term == term}, which dominate loops over messages. */
    private Condition compileEquation(Term left, Term right) {
        Node a = compiler.compileValue(left);
        Node b = compiler.compileValue(right);
        if (a instanceof SlotNode slot && right instanceof Term.Literal(int _, Value literal)) {
            return f -> slot.eval(f).isEqualTo(literal);
        }
        if (a instanceof SlotNode first && b instanceof SlotNode second) {
            return f -> first.eval(f).isEqualTo(second.eval(f));
        }
        return f -> a.eval(f).isEqualTo(b.eval(f));
    }

    private static Condition compileRelation(int id, Operator operator, Node a, Node b) {
        return switch (operator) {
            case NOT_EQUAL -> f -> !a.eval(f).isEqualTo(b.eval(f));
            case LESS -> f -> ((IntValue) a.eval(f)).compare((IntValue) b.eval(f)) < 0;
            case LESS_OR_EQUAL -> f -> ((IntValue) a.eval(f)).compare((IntValue) b.eval(f)) <= 0;
            case GREATER -> f -> ((IntValue) a.eval(f)).compare((IntValue) b.eval(f)) > 0;
            case GREATER_OR_EQUAL -> f -> ((IntValue) a.eval(f)).compare((IntValue) b.eval(f)) >= 0;
            case CONTAINS -> f -> ((SetValue) a.eval(f)).contains(b.eval(f));
            case IN ->
                f -> {
                    Value element = a.eval(f);
                    return ((SetValue) b.eval(f)).contains(element);
                };
            default ->
                f -> {
                    SetValue subset = (SetValue) a.eval(f);
                    SetValue superset = (SetValue) b.eval(f);
                    f.site = id;
                    f.addCost(subset instanceof EnumeratedSet ? subset.getCount() : 1);
                    return subset.isSubsetOf(superset);
                };
        };
    }

    /** As in Quint, an error on any element is raised, so it short-circuits only if the predicate cannot fail. */
    private Condition compileQuantifier(int id, boolean isExistential, List<Term> arguments) {
        Node set = compiler.compileValue(arguments.get(0));
        CompiledLambda<Condition> body = compiler.compilePredicate(arguments.get(1));
        boolean shortCircuits =
                canShortCircuit(arguments.get(1)) && !compiler.hasOption(TermCompiler.Option.QUINT_COSTS);
        int slot = body.slot();
        int cost = body.cost();
        Condition predicate = body.code();
        return f -> {
            boolean result = !isExistential;
            for (Value element : LoopCompiler.evaluateElements(id, set, f)) {
                f.slots[slot] = element;
                f.addCost(cost);
                if (predicate.test(f) == isExistential) {
                    result = isExistential;
                    if (shortCircuits) {
                        break;
                    }
                }
            }
            return result;
        };
    }
}
