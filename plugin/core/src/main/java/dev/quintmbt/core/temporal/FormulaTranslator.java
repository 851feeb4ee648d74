package dev.quintmbt.core.temporal;

import static dev.quintmbt.core.temporal.StepLowering.createBuiltin;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.eval.ConstantFolder;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.eval.Node;
import dev.quintmbt.core.eval.TermCompiler;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.temporal.LevelAnalysis.Level;
import dev.quintmbt.core.temporal.StepLowering.View;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates temporal terms to formulas, whose atoms are the maximal subterms that refer to at most one step. */
final class FormulaTranslator {
    private static final int MAX_QUANTIFIED_ELEMENTS = 10_000;

    private final LevelAnalysis levels = new LevelAnalysis();
    private final StepLowering lowering;
    private final View view;
    private final Atoms atoms;
    /** Several properties often share a definition, such as their fairness conditions. */
    private final Map<List<Object>, Formula> translatedDefinitions = new HashMap<>();

    /**
     * @param guards the conditions under which short-circuit evaluation reaches a term, which may be undefined otherwise
     * @param isInitial whether the term is outside all temporal operators
     */
    private record Context(List<Term> guards, boolean isInitial) {
        static final Context NESTED = new Context(List.of(), false);
    }

    FormulaTranslator(Model model, Atoms atoms) {
        this.lowering = new StepLowering(model, levels);
        this.view = lowering.getStepView();
        this.atoms = atoms;
    }

    /** @throws EvaluationException if {@code property} is not a supported formula */
    Formula translateProperty(Term property) {
        return translate(Closure.ofRoot(property), new Context(List.of(), true));
    }

    private Formula translate(Closure closure, Context context) {
        if (!levels.hasLevel(closure, Level.BEHAVIOUR)) {
            return createAtom(lowerPredicate(closure, context), context);
        }
        if (closure.term() instanceof Term.Call call
                && call.routine().isShared()
                && call.arguments().isEmpty()
                && context.guards().isEmpty()) {
            List<Object> key = List.of(call.routine(), context.isInitial());
            Formula formula = translatedDefinitions.get(key);
            if (formula == null) {
                formula = translate(Closure.ofRoot(call.routine().getBody()), context);
                translatedDefinitions.put(key, formula);
            }
            return formula;
        }
        return switch (closure.term()) {
            case Term.Local _, Term.Let _, Term.Call _ -> translate(closure.unfold(), context);
            case Term.All _ -> translateJunction(closure.listChildren(), true, context);
            case Term.Any _ -> translateJunction(closure.listChildren(), false, context);
            case Term.If _ -> translateConditional(closure.listChildren(), context);

            case Term.Builtin builtin -> translateBuiltin(closure, builtin.operator(), context);
            default -> createAtom(lowering.lower(closure, view), context);
        };
    }

    /** An action that reads no variable, as in {@code init and always(...)}, describes the initial state. */
    private Term lowerPredicate(Closure closure, Context context) {
        boolean isInitialAction = context.isInitial()
                && levels.getLevel(closure.term()) == Level.ASSIGNMENT
                && !levels.getEffects().hasEffect(closure.term(), EffectAnalysis.Effect.READS);
        return lowering.lower(closure, isInitialAction ? new View(view.current(), view.current()) : view);
    }

    private Formula translateBuiltin(Closure closure, Operator operator, Context context) {
        List<Closure> operands = closure.listChildren();
        Closure first = operands.getFirst();
        Closure last = operands.getLast();
        return switch (operator) {
            case AND, OR -> translateJunction(operands, operator == Operator.AND, context);
            case NOT -> translate(first, context).negate();
            case IMPLIES ->
                Formula.or(translate(first, context).negate(), translate(last, addGuard(context, first, true)));
            case IFF, EQUAL -> select(translate(first, context), translate(last, context), null);
            case NOT_EQUAL -> select(translate(first, context).negate(), translate(last, context), null);
            case FORALL -> Formula.and(translateInstances(first, last, context));
            case EXISTS -> Formula.or(translateInstances(first, last, context));
            case ALWAYS -> Formula.always(translate(first, Context.NESTED));
            case EVENTUALLY -> Formula.eventually(translate(first, Context.NESTED));
            case LEADS_TO ->
                Formula.always(Formula.or(
                        translate(first, Context.NESTED).negate(),
                        Formula.eventually(translate(last, Context.NESTED))));
            case WEAK_FAIR, STRONG_FAIR -> translateFairness(closure, operator == Operator.STRONG_FAIR);
            // Lowering reports the temporal operand, unless it is unused.
            default -> createAtom(lowering.lower(closure, view), context);
        };
    }

    private Formula translateJunction(List<Closure> operands, boolean isConjunction, Context context) {
        List<Formula> formulas = new ArrayList<>();
        Context guarded = context;
        for (Closure operand : operands) {
            formulas.add(translate(operand, guarded));
            guarded = addGuard(guarded, operand, isConjunction);
        }
        return isConjunction ? Formula.and(formulas) : Formula.or(formulas);
    }

    private Formula translateConditional(List<Closure> operands, Context context) {
        Closure condition = operands.getFirst();
        return select(
                translate(condition, context),
                translate(operands.get(1), addGuard(context, condition, true)),
                translate(operands.get(2), addGuard(context, condition, false)));
    }

    /** @param otherwise null for the negation of {@code then} */
    private static Formula select(Formula condition, Formula then, @Nullable Formula otherwise) {
        return Formula.or(
                Formula.and(condition, then),
                Formula.and(condition.negate(), otherwise != null ? otherwise : then.negate()));
    }

    private List<Formula> translateInstances(Closure set, Closure lambda, Context context) {
        SetValue domain = evaluateDomain(lowering.lower(set, view));
        if (domain.getCount() > MAX_QUANTIFIED_ELEMENTS) {
            throw new EvaluationException(
                    set.term().id(),
                    "A quantifier around a temporal operator may range over at most "
                            + Strings.formatCount(MAX_QUANTIFIED_ELEMENTS, "element") + ". Use a smaller set.");
        }
        return Stream.of(domain.getElements())
                .map(element ->
                        translate(lambda.applyLambda(new Term.Literal(set.term().id(), element)), context))
                .toList();
    }

    private Formula translateFairness(Closure closure, boolean isStrong) {
        int enabledAtom = atoms.addAtom(
                new EnabledLowering(lowering, levels, view).lowerEnabled(closure.getOperand(0), closure.getOperand(1)),
                Atoms.NONE);
        Formula enabled = new Formula.Literal(enabledAtom, true);
        Formula taken = new Formula.Literal(atoms.addAtom(lowering.lowerMustChange(closure, view), enabledAtom), true);
        return isStrong
                ? new Formula.StreettPair(enabled, taken, true)
                : new Formula.StreettPair(Formula.And.TRUE, Formula.or(enabled.negate(), taken), true);
    }

    private Context addGuard(Context context, Closure condition, boolean expectedValue) {
        if (levels.hasLevel(condition, Level.BEHAVIOUR)) {
            return context;
        }
        Term guard = lowerPredicate(condition, context);
        List<Term> guards = new ArrayList<>(context.guards());
        guards.add(expectedValue ? guard : createBuiltin(guard.id(), Operator.NOT, guard));
        return new Context(guards, context.isInitial());
    }

    private Formula createAtom(Term predicate, Context context) {
        if (levels.getEffects().isConstant(predicate)) {
            Optional<Value> value = ConstantFolder.evaluateConstant(predicate);
            if (value.isPresent()) {
                return BoolValue.isTrue(value.get()) ? Formula.And.TRUE : Formula.Or.FALSE;
            }
        }
        List<Term> conjuncts = new ArrayList<>(context.guards());
        conjuncts.add(predicate);
        return new Formula.Literal(atoms.addAtom(new Term.All(predicate.id(), conjuncts), Atoms.NONE), true);
    }

    private SetValue evaluateDomain(Term term) {
        if (!levels.getEffects().isConstant(term)) {
            throw new EvaluationException(
                    term.id(),
                    "A quantifier around a temporal operator needs a constant set, and this one depends on the state. Quantify over all possible elements, as in IDS.forall(id => set.contains(id) implies ...).");
        }
        TermCompiler compiler = new TermCompiler(Mode.SAMPLE, 0);
        Node node = compiler.compileValue(term);
        return (SetValue) compiler.newFrame().evaluateNode(node);
    }
}
