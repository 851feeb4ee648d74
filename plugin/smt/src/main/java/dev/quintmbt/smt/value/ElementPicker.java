package dev.quintmbt.smt.value;

import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.UnboundedIntSet;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import dev.quintmbt.smt.formula.Interval;
import dev.quintmbt.smt.value.SymbolicValue.Concrete;
import dev.quintmbt.smt.value.SymbolicValue.Guarded;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Encodes {@code oneOf}: an arbitrary element of a set, over new variables. */
public final class ElementPicker {
    private final ValueAlgebra values;
    private final SetAlgebra sets;
    private final ExprFactory factory;

    public ElementPicker(ValueAlgebra values) {
        this.values = values;
        this.sets = values.getSets();
        this.factory = values.getFactory();
    }

    /** Returns a value whose guard holds if it is in {@code set}; null if that is always empty. */
    public @Nullable Guarded pickElement(SymbolicValue set) {
        return switch (values.expand(set)) {
            case Concrete(UnboundedIntSet integers) ->
                pickInteger(set, SetAlgebra.hasNegatives(integers) ? Interval.ALL : Interval.NATURALS);
            case SymbolicValue.Range(Expr first, Expr last) ->
                factory.lessOrEqual(first, last).isFalse()
                        ? null
                        : pickInteger(
                                set,
                                new Interval(
                                        first.getBounds().min(),
                                        last.getBounds().max()));
            case SymbolicValue.Conditional choice -> pickFromEither(choice);
            case SymbolicValue.Comprehension(Operator operator, List<SymbolicValue> operands) ->
                switch (operator) {
                    case TUPLES -> pickTuple(operands);
                    case POWERSET ->
                        new Guarded(factory.of(true), sets.filter(operands.getFirst(), _ -> factory.newBoolean()));
                    default -> pickMap(operands.getFirst(), operands.getLast());
                };
            case Concrete _ -> throw new UnsupportedException("a pick from a large set that is not a range");
            default -> pickMember(sets.listMembers(set));
        };
    }

    /** Returns {@code count} conditions over a new variable, exactly one of which holds. */
    public List<Expr> createSelector(int count) {
        Expr index = factory.newInteger(Interval.of(0, count - 1L));
        return IntStream.range(0, count)
                .mapToObj(i -> factory.isBetween(factory.of(i), index, factory.of(i)))
                .toList();
    }

    private Guarded pickInteger(SymbolicValue set, Interval bounds) {
        SymbolicValue number = values.toValue(factory.newInteger(bounds));
        return new Guarded(sets.contains(set, number), number);
    }

    private @Nullable Guarded pickMember(List<Guarded> members) {
        if (members.isEmpty()) {
            return null;
        }
        // The canonical model has the least index, which must be the integer of least magnitude.
        List<Guarded> ordered = members.stream()
                .sorted(Comparator.comparing(member -> member.value() instanceof Concrete(IntValue number)
                        ? number.toBigInteger()
                                .shiftLeft(2)
                                .subtract(BigInteger.ONE)
                                .abs()
                        : BigInteger.ZERO))
                .toList();
        List<Expr> selector = createSelector(ordered.size());
        return new Guarded(
                values.allIndexes(
                        ordered.size(),
                        i -> factory.implies(selector.get(i), ordered.get(i).guard())),
                values.select(IntStream.range(0, ordered.size())
                        .mapToObj(
                                i -> new Guarded(selector.get(i), ordered.get(i).value()))
                        .toList()));
    }

    private @Nullable Guarded pickFromEither(SymbolicValue.Conditional choice) {
        Guarded then = pickElement(choice.then());
        Guarded otherwise = pickElement(choice.otherwise());
        Guarded either = then != null ? then : otherwise;
        if (either == null) {
            return null;
        }
        Guarded none = new Guarded(factory.of(false), either.value());
        Guarded first = Objects.requireNonNullElse(then, none);
        Guarded second = Objects.requireNonNullElse(otherwise, none);
        return new Guarded(
                factory.ite(choice.condition(), first.guard(), second.guard()),
                values.merge(choice.condition(), first.value(), second.value()));
    }

    private @Nullable Guarded pickTuple(List<SymbolicValue> factors) {
        List<Guarded> items = new ArrayList<>();
        for (SymbolicValue factor : factors) {
            Guarded item = pickElement(factor);
            if (item == null) {
                return null;
            }
            items.add(item);
        }
        return new Guarded(
                values.all(items, Guarded::guard),
                CaseSplitter.createStruct(
                        List.of(), items.stream().map(Guarded::value).toList()));
    }

    private Guarded pickMap(SymbolicValue domain, SymbolicValue range) {
        Expr isMember = factory.of(true);
        List<SymbolicValue.Entry> entries = new ArrayList<>();
        for (Guarded key : sets.listDistinctMembers(domain)) {
            Guarded value = pickElement(range);
            isMember = factory.and(
                    isMember, factory.implies(key.guard(), value == null ? factory.of(false) : value.guard()));
            if (value != null) {
                entries.add(new SymbolicValue.Entry(key.guard(), key.value(), value.value()));
            }
        }
        return new Guarded(isMember, new SymbolicValue.Mapping(entries));
    }
}
