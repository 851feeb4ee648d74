package dev.quintmbt.smt.execution;

import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.FoldAnalysis;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import dev.quintmbt.smt.value.ListAlgebra;
import dev.quintmbt.smt.value.MapAlgebra;
import dev.quintmbt.smt.value.SetAlgebra;
import dev.quintmbt.smt.value.SymbolicValue;
import dev.quintmbt.smt.value.SymbolicValue.Concrete;
import dev.quintmbt.smt.value.SymbolicValue.Guarded;
import dev.quintmbt.smt.value.SymbolicValue.Mapping;
import dev.quintmbt.smt.value.SymbolicValue.Sequence;
import dev.quintmbt.smt.value.UnsupportedException;
import dev.quintmbt.smt.value.ValueAlgebra;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Evaluates the builtins that take a lambda, which is applied to each possible element under its guard. */
final class LoopInterpreter {
    private final Interpreter interpreter;
    private final BuiltinInterpreter builtins;
    private final ValueAlgebra values;
    private final ExprFactory factory;
    private final SetAlgebra sets;
    private final ListAlgebra lists;

    LoopInterpreter(Interpreter interpreter, BuiltinInterpreter builtins) {
        this.interpreter = interpreter;
        this.builtins = builtins;
        this.values = interpreter.values;
        this.factory = values.getFactory();
        this.sets = values.getSets();
        this.lists = new ListAlgebra(values);
    }

    /** @param operands the arguments of {@code term} before {@code lambda} */
    SymbolicValue evaluateLoop(Term.Builtin term, List<SymbolicValue> operands, Term.Lambda lambda, Bindings bindings) {
        SymbolicValue collection = operands.getFirst();
        Binder parameter = lambda.parameters().getFirst();
        Function<Guarded, Expr> predicate = element -> interpreter.evaluateCondition(
                element.guard(), lambda.body(), bindings.bind(parameter, element.value()));
        Function<Guarded, Stream<SymbolicValue>> function =
                element -> Stream.ofNullable(applyLambda(element.guard(), lambda, bindings, element.value()));
        return switch (term.operator()) {
            case EXISTS ->
                values.toValue(values.any(
                        sets.listMembers(collection), member -> factory.and(member.guard(), predicate.apply(member))));
            case FORALL ->
                values.toValue(values.all(
                        sets.listMembers(collection),
                        member -> factory.implies(member.guard(), predicate.apply(member))));
            case FILTER -> sets.filter(collection, predicate);
            case IMAGE ->
                sets.createSet(sets.listMembers(collection).stream()
                        .flatMap(member -> function.apply(member).map(image -> new Guarded(member.guard(), image)))
                        .toList());
            case MAP_BY ->
                new Mapping(sets.listDistinctMembers(collection).stream()
                        .flatMap(key -> function.apply(key)
                                .map(value -> new SymbolicValue.Entry(key.guard(), key.value(), value)))
                        .toList());
            case SELECT ->
                lists.appendAll(
                        new Sequence(factory.of(0), List.of()),
                        listItems(collection).stream()
                                .map(item ->
                                        new Guarded(factory.and(item.guard(), predicate.apply(item)), item.value()))
                                .toList());
            case REPLACE_BY -> {
                Mapping map = values.expand(collection, Mapping.class);
                SymbolicValue key = operands.getLast();
                SymbolicValue value =
                        interpreter.evaluate(lambda.body(), bindings.bind(parameter, builtins.getMapValue(map, key)));
                yield new MapAlgebra(values).replaceValue(map, key, value);
            }
            case FOLD -> fold(listFoldedMembers(term, collection), operands.getLast(), lambda, bindings, false);
            case FOLD_LEFT -> fold(listItems(collection), operands.getLast(), lambda, bindings, false);
            case FOLD_RIGHT -> fold(listItems(collection).reversed(), operands.getLast(), lambda, bindings, true);
            default -> throw new UnsupportedException(term.operator().getSymbol());
        };
    }

    private List<Guarded> listItems(SymbolicValue list) {
        return lists.listItems(values.expand(list, Sequence.class));
    }

    private List<Guarded> listFoldedMembers(Term.Builtin fold, SymbolicValue set) {
        List<Guarded> members = sets.listDistinctMembers(set);
        if (members.size() > 1
                && !members.stream().allMatch(member -> member.value() instanceof Concrete)
                && !FoldAnalysis.isOrderIndependent(fold, interpreter.executor.getAnalysis())) {
            throw new UnsupportedException("a fold over symbolic elements that may depend on their order");
        }
        return members;
    }

    private SymbolicValue fold(
            List<Guarded> elements,
            SymbolicValue initial,
            Term.Lambda lambda,
            Bindings bindings,
            boolean takesElementFirst) {
        SymbolicValue result = initial;
        for (Guarded element : elements) {
            SymbolicValue updated = takesElementFirst
                    ? applyLambda(element.guard(), lambda, bindings, element.value(), result)
                    : applyLambda(element.guard(), lambda, bindings, result, element.value());
            result = updated == null ? result : values.merge(element.guard(), updated, result);
        }
        return result;
    }

    private @Nullable SymbolicValue applyLambda(
            Expr guard, Term.Lambda lambda, Bindings bindings, SymbolicValue... arguments) {
        return interpreter.path.evaluateUnder(guard, () -> {
            Bindings inner = bindings;
            for (int i = 0; i < arguments.length; i++) {
                inner = inner.bind(lambda.parameters().get(i), arguments[i]);
            }
            return interpreter.evaluate(lambda.body(), inner);
        });
    }
}
