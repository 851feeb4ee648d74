package dev.quintmbt.core.obligation;

import dev.quintmbt.core.action.AdapterMethod;
import dev.quintmbt.core.action.CallLabeler;
import dev.quintmbt.core.eval.ConstantFolder;
import dev.quintmbt.core.obligation.BranchInstrumenter.Arm;
import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.term.OperatorDefinition;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueSizes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the arms that a step may take, by conditional constant propagation through calls. State variables, choices and
 * the parameters of lambdas are unknown, so an arm that is not found is taken in no state.
 */
final class ConstantPropagation {
    private static final long MAX_FOLDING_COST = 100_000;
    private static final int MAX_VALUE_SIZE = 10_000;
    private static final AbstractValue UNKNOWN = new AbstractValue.Unknown();
    private static final AbstractValue TRUE = new AbstractValue.Constant(BoolValue.TRUE);
    private static final AbstractValue FALSE = new AbstractValue.Constant(BoolValue.FALSE);

    private final EffectAnalysis analysis = new EffectAnalysis();
    private final IdentityHashMap<Term, String> methodsByBody = new IdentityHashMap<>();
    private final Map<String, Set<Arm>> armsByMethod = new HashMap<>();
    private final IdentityHashMap<Term, AbstractValue> constants = new IdentityHashMap<>();

    /** One map serves all scopes, since binders are unique and no operator is re-entrant. */
    private final Map<Binder, Result> bindings = new HashMap<>();

    /** The calls of shared operators. Without them, nested calls would take exponential time. */
    private final Map<CallKey, Result> calls = new HashMap<>();

    /** @param arms those that the evaluation may take */
    private record Result(AbstractValue value, Set<Arm> arms) {}

    private record CallKey(OperatorDefinition operator, List<AbstractValue> arguments) {}

    ConstantPropagation(CallLabeler labeler) {
        for (AdapterMethod method : labeler.getSignature().methods()) {
            labeler.findMethodBodies(method.name()).forEach(body -> methodsByBody.put(body, method.name()));
        }
        Set<Arm> arms = new HashSet<>();
        interpret(labeler.getMarkedStep(), arms);
        armsByMethod.put("", arms);
    }

    /** @param method empty for the whole step */
    boolean mayTake(String method, Arm arm) {
        return armsByMethod.getOrDefault(method, Set.of()).contains(arm);
    }

    /** Returns what is known of the value of {@code term}, and adds the arms that it may take to {@code arms}. */
    private AbstractValue interpret(Term term, Set<Arm> arms) {
        if (analysis.isConstant(term)) {
            return term instanceof Term.Lambda ? UNKNOWN : constants.computeIfAbsent(term, ConstantPropagation::fold);
        }
        Set<Arm> ownArms = new HashSet<>();
        AbstractValue value = interpretNonConstant(term, ownArms);
        // An action that is false is part of no transition.
        if (!value.isFalse() || !isAction(term)) {
            arms.addAll(ownArms);
            String method = methodsByBody.get(term);
            if (method != null) {
                armsByMethod.computeIfAbsent(method, _ -> new HashSet<>()).addAll(ownArms);
            }
        }
        return value;
    }

    private AbstractValue interpretNonConstant(Term term, Set<Arm> arms) {
        return switch (term) {
            case Term.Local local -> {
                Result binding = bindings.getOrDefault(local.binder(), new Result(UNKNOWN, Set.of()));
                arms.addAll(binding.arms());
                yield binding.value();
            }
            case Term.Let let -> {
                // The value is evaluated on its first use, so its arms count there.
                Set<Arm> valueArms = new HashSet<>();
                bindings.put(let.binder(), new Result(interpret(let.value(), valueArms), valueArms));
                yield interpret(let.body(), arms);
            }
            case Term.Call call -> interpretCall(call, arms);
            case Term.If conditional -> interpretIf(conditional, arms);
            case Term.Match match -> interpretMatch(match, arms);
            case Term.Any any -> interpretAny(any, arms);
            case Term.All all -> interpretJunction(all.conjuncts(), FALSE, arms);
            case Term.Builtin builtin -> interpretBuiltin(builtin, arms);
            case Term.Nondet nondet -> {
                interpret(nondet.set(), arms);
                // An empty set makes it false, whatever its body is.
                yield interpret(nondet.body(), arms).join(FALSE);
            }
            case Term.Instrumented marker -> {
                interpretAll(marker.values(), arms);
                yield interpret(marker.body(), arms);
            }
            case Term.Literal _, Term.Read _, Term.Assign _, Term.Lambda _, Term.Failure _ -> {
                interpretAll(Terms.getChildren(term), arms);
                yield UNKNOWN;
            }
        };
    }

    private List<AbstractValue> interpretAll(List<Term> terms, Set<Arm> arms) {
        return terms.stream().map(term -> interpret(term, arms)).toList();
    }

    private AbstractValue interpretCall(Term.Call call, Set<Arm> arms) {
        OperatorDefinition operator = call.routine();
        List<AbstractValue> arguments = interpretAll(call.arguments(), arms);
        CallKey key = new CallKey(operator, arguments);
        // An operator that is not shared may capture binders.
        Result result = operator.isShared() ? calls.get(key) : null;
        if (result == null) {
            for (int i = 0; i < arguments.size(); i++) {
                bind(operator.getParameters().get(i), arguments.get(i));
            }
            Set<Arm> bodyArms = new HashSet<>();
            result = new Result(interpret(operator.getBody(), bodyArms), bodyArms);
            calls.put(key, result);
        }
        arms.addAll(result.arms());
        return result.value();
    }

    private AbstractValue interpretIf(Term.If conditional, Set<Arm> arms) {
        AbstractValue condition = interpret(conditional.condition(), arms);
        List<Integer> indices = condition.isTrue() ? List.of(0) : condition.isFalse() ? List.of(1) : List.of(0, 1);
        return interpretArms(conditional, indices, arms);
    }

    private AbstractValue interpretMatch(Term.Match match, Set<Arm> arms) {
        AbstractValue.Variant subject =
                interpret(match.subject(), arms).toVariant().orElse(null);
        List<Integer> indices = new ArrayList<>();
        for (int i = 0; i < match.cases().size() && (subject == null || indices.isEmpty()); i++) {
            Term.Case arm = match.cases().get(i);
            boolean hasLabel = subject != null && subject.label().equals(arm.label());
            if (subject == null || hasLabel || arm.label().equals("_")) {
                bind(arm.payload(), subject != null && hasLabel ? subject.payload() : UNKNOWN);
                indices.add(i);
            }
        }
        return interpretArms(match, indices, arms);
    }

    private AbstractValue interpretAny(Term.Any any, Set<Arm> arms) {
        return interpretArms(
                any, IntStream.range(0, any.branches().size()).boxed().toList(), arms);
    }

    /** Interprets the arms of {@code choice} at {@code indices}, and joins their values. */
    private AbstractValue interpretArms(Term choice, List<Integer> indices, Set<Arm> arms) {
        List<Term> alternatives = Terms.getAlternatives(choice);
        List<AbstractValue> values = new ArrayList<>();
        for (int index : indices) {
            values.add(interpret(alternatives.get(index), arms));
            boolean isDisabled = values.getLast().isFalse() && (choice instanceof Term.Any || isAction(choice));
            if (!isDisabled) {
                arms.add(new Arm(choice.id(), index));
            }
        }
        return values.stream().reduce(AbstractValue::join).orElse(UNKNOWN);
    }

    /** Interprets a conjunction or disjunction, which ends at the first operand that is {@code decisive}. */
    private AbstractValue interpretJunction(List<Term> operands, AbstractValue decisive, Set<Arm> arms) {
        AbstractValue result = decisive.isTrue() ? FALSE : TRUE;
        for (Term operand : operands) {
            AbstractValue value = interpret(operand, arms);
            if (value.equals(decisive)) {
                return decisive;
            }
            result = result.join(value);
        }
        return result;
    }

    private AbstractValue interpretBuiltin(Term.Builtin builtin, Set<Arm> arms) {
        List<Term> operands = builtin.arguments();
        return switch (builtin.operator()) {
            case AND -> interpretJunction(operands, FALSE, arms);
            case OR -> interpretJunction(operands, TRUE, arms);
            case IMPLIES ->
                interpretJunction(
                        List.of(new Term.Builtin(builtin.id(), Operator.NOT, operands.subList(0, 1)), operands.get(1)),
                        TRUE,
                        arms);
            default -> {
                List<AbstractValue> values = interpretAll(operands, arms);
                yield analysis.hasActionEffect(builtin) ? UNKNOWN : applyBuiltin(builtin, values);
            }
        };
    }

    private static AbstractValue applyBuiltin(Term.Builtin builtin, List<AbstractValue> operands) {
        List<Term> literals = new ArrayList<>();
        for (AbstractValue operand : operands) {
            if (operand instanceof AbstractValue.Constant(Value value)) {
                literals.add(new Term.Literal(builtin.id(), value));
            }
        }
        if (literals.size() == operands.size() && builtin.operator() != Operator.DEBUG) {
            return fold(new Term.Builtin(builtin.id(), builtin.operator(), literals));
        }
        return switch (builtin.operator()) {
            case VARIANT -> new AbstractValue.Variant(getKey(operands.get(0)), operands.get(1));
            case FIELD, ITEM -> operands.get(0).copyFields().getOrDefault(getKey(operands.get(1)), UNKNOWN);
            case RECORD -> putFields(new HashMap<>(), operands);
            case WITH -> putFields(operands.get(0).copyFields(), operands.subList(1, 3));
            case TUPLE ->
                new AbstractValue.Composite(IntStream.range(0, operands.size())
                        .boxed()
                        .collect(Collectors.toMap(index -> String.valueOf(index + 1), operands::get)));
            default -> UNKNOWN;
        };
    }

    /** @param operands alternating names and values */
    private static AbstractValue putFields(Map<String, AbstractValue> fields, List<AbstractValue> operands) {
        for (int i = 0; i < operands.size(); i += 2) {
            fields.put(getKey(operands.get(i)), operands.get(i + 1));
        }
        return new AbstractValue.Composite(fields);
    }

    /** Returns the literal label, field name or tuple index in {@code operand}. */
    private static String getKey(AbstractValue operand) {
        Value value = ((AbstractValue.Constant) operand).value();
        return value instanceof StrValue name ? name.getText() : ((IntValue) value).toDecimalString();
    }

    private static AbstractValue fold(Term constant) {
        return ConstantFolder.evaluateConstant(constant, MAX_FOLDING_COST)
                .filter(value -> ValueSizes.isAtMost(value, MAX_VALUE_SIZE))
                .<AbstractValue>map(AbstractValue.Constant::new)
                .orElse(UNKNOWN);
    }

    private void bind(Binder binder, AbstractValue value) {
        bindings.put(binder, new Result(value, Set.of()));
    }

    private boolean isAction(Term term) {
        return analysis.hasEffect(term, EffectAnalysis.Effect.ASSIGNS);
    }
}
