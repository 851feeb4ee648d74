package dev.quintmbt.core.action;

import dev.quintmbt.core.action.MethodRegistry.Input;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds action calls that take the result of a pure call on the state, as in {@code apply(state.transfer(n))}. */
final class PureCallFinder {

    private final Map<Binder, Term> letValues = new HashMap<>();

    /** @param inputs the non-state arguments of {@code call}, followed by the action's other arguments */
    record PureCall(Term.Call call, List<Input> inputs) {}

    PureCallFinder(Model model) {

        List<Term> roots =
                new ArrayList<>(List.of(model.requireStateMachine().step().term()));
        model.tests().forEach(test -> roots.add(test.term()));
        for (Term term : Terms.listSubterms(roots)) {
            if (term instanceof Term.Let let) {
                letValues.put(let.binder(), let.value());
            }
        }
    }

    @Nullable
    PureCall findPureCall(Term.Call action) {
        List<Input> arguments = Input.of(action);
        for (Input argument : arguments) {
            if (resolveLocal(argument.value()) instanceof Term.Call call
                    && call.routine().getSource() != null
                    && call.routine().getSource().isDefinition()
                    && call.routine().getSource().kind() != Symbol.Kind.CONSTRUCTOR
                    && Input.of(call).stream()
                            .anyMatch(input -> isState(input.value())
                                    && (arguments.size() == 1 || returnsState(argument, input)))) {
                List<Input> inputs = new ArrayList<>(listNonStateInputs(call));
                arguments.stream()
                        .filter(other -> !Terms.isSameInstance(other.value(), argument.value()))
                        .filter(other -> inputs.stream().noneMatch(input -> isSameLocal(input.value(), other.value())))
                        .toList()
                        .forEach(inputs::add);
                return new PureCall(call, inputs);
            }
        }
        return null;
    }

    /** Returns the arguments of {@code call} that are not derived from state variables alone. */
    List<Input> listNonStateInputs(Term.Call call) {
        return Input.of(call).stream().filter(input -> !isState(input.value())).toList();
    }

    /**
     * Returns whether the type of {@code result} contains that of {@code state}. If the action has other arguments,
     * only such a pure call becomes the method.
     */
    private boolean returnsState(Input result, Input state) {
        Type stateType = state.type().toStructuralType();
        return !(stateType instanceof Type.Basic)
                && result.type().toStructuralType().containsType(stateType::equals);
    }

    private boolean isState(Term argument) {
        Term term = resolveLocal(argument);
        if (term instanceof Term.Builtin builtin) {
            List<Term> operands = builtin.arguments().stream()
                    .filter(operand -> !(operand instanceof Term.Literal))
                    .toList();
            return Set.of(Operator.FIELD, Operator.RECORD).contains(builtin.operator())
                    && !operands.isEmpty()
                    && operands.stream().allMatch(this::isState);
        }
        return term instanceof Term.Read
                || (term instanceof Term.Call call
                        && call.arguments().isEmpty()
                        && isState(call.routine().getBody()));
    }

    private Term resolveLocal(Term term) {
        Term value = term instanceof Term.Local local ? letValues.get(local.binder()) : null;
        return value == null ? term : resolveLocal(value);
    }

    private static boolean isSameLocal(Term first, Term second) {
        return first instanceof Term.Local a && second instanceof Term.Local b && a.binder() == b.binder();
    }
}
