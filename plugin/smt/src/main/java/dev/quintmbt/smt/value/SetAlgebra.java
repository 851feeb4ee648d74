package dev.quintmbt.smt.value;

import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.UnboundedIntSet;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import dev.quintmbt.smt.formula.Interval;
import dev.quintmbt.smt.value.SymbolicValue.Comprehension;
import dev.quintmbt.smt.value.SymbolicValue.Concrete;
import dev.quintmbt.smt.value.SymbolicValue.Conditional;
import dev.quintmbt.smt.value.SymbolicValue.Guarded;
import dev.quintmbt.smt.value.SymbolicValue.Mapping;
import dev.quintmbt.smt.value.SymbolicValue.Members;
import dev.quintmbt.smt.value.SymbolicValue.Range;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Operations on symbolic sets. */
public final class SetAlgebra {
    private final ValueAlgebra values;
    private final ExprFactory factory;

    SetAlgebra(ValueAlgebra values, ExprFactory factory) {
        this.values = values;
        this.factory = factory;
    }

    /** Concrete members come first and are sorted, which is the order in which the evaluator folds. */
    public SymbolicValue createSet(Collection<Guarded> members) {
        Map<Value, Expr> concrete = new TreeMap<>();
        Map<SymbolicValue, Expr> symbolic = new LinkedHashMap<>();
        for (Guarded member : members) {
            for (Guarded part : CaseSplitter.splitValue(values, member.value())) {
                Expr guard = factory.and(member.guard(), part.guard());
                if (guard.isFalse()) {
                    continue;
                }
                if (part.value() instanceof Concrete(Value value)) {
                    concrete.merge(value, guard, factory::or);
                } else {
                    symbolic.merge(part.value(), guard, factory::or);
                }
            }
        }
        if (symbolic.isEmpty() && concrete.values().stream().allMatch(Expr::isTrue)) {
            return new Concrete(EnumeratedSet.of(concrete.keySet().toArray(Value[]::new)));
        }
        List<Guarded> result = new ArrayList<>();
        concrete.forEach((value, guard) -> result.add(new Guarded(guard, new Concrete(value))));
        symbolic.forEach((value, guard) -> result.add(new Guarded(guard, value)));
        return new Members(result);
    }

    /** Whether {@code set} is held as a short list of members. */
    public boolean isEnumerated(SymbolicValue set) {
        return set instanceof Members
                || (set instanceof Concrete(SetValue concrete) && concrete.getCount() <= ValueAlgebra.MAX_MEMBERS)
                || (set instanceof Range range && listCandidates(range) != null);
    }

    /** @throws UnsupportedException if {@code set} may be too large */
    public List<Guarded> listMembers(SymbolicValue set) {
        List<Guarded> members = switch (values.expand(set)) {
            case Members enumerated -> enumerated.members();
            case Range range -> {
                List<BigInteger> candidates = listCandidates(range);
                yield candidates == null
                        ? null
                        : candidates.stream()
                                .map(number -> new Guarded(
                                        factory.isBetween(range.first(), factory.of(number), range.last()),
                                        new Concrete(IntValue.of(number))))
                                .toList();
            }
            case Conditional(Expr condition, SymbolicValue then, SymbolicValue otherwise) ->
                listMembers(values.merge(condition, createSet(listMembers(then)), createSet(listMembers(otherwise))));
            case Comprehension comprehension -> listMembers(comprehension);
            default -> null;
        };
        if (members == null || members.size() > ValueAlgebra.MAX_MEMBERS) {
            throw new UnsupportedException("iteration over a set that can be large");
        }
        return members;
    }

    private static @Nullable List<BigInteger> listCandidates(Range range) {
        return new Interval(
                        range.first().getBounds().min(),
                        range.last().getBounds().max())
                .listValues(ValueAlgebra.MAX_MEMBERS);
    }

    private @Nullable List<Guarded> listMembers(Comprehension set) {
        List<Guarded> base = listDistinctMembers(set.operands().getFirst());
        boolean isPowerSet = set.operator() == Operator.POWERSET;
        List<List<Guarded>> factors = new ArrayList<>();
        if (set.operator() == Operator.TUPLES) {
            set.operands().forEach(operand -> factors.add(listMembers(operand)));
        } else if (isPowerSet) {
            base.forEach(member -> factors.add(List.of(
                    new Guarded(factory.of(true), new Concrete(BoolValue.FALSE)),
                    new Guarded(member.guard(), new Concrete(BoolValue.TRUE)))));
        } else {
            return null;
        }
        if (factors.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * Math.max(b, 1))
                > ValueAlgebra.MAX_MEMBERS) {
            return null;
        }
        List<Guarded> tuples = CaseSplitter.combineFactors(factory, List.of(), factors);
        return listMembers(createSet(
                !isPowerSet
                        ? tuples
                        : tuples.stream()
                                .map(flags -> {
                                    List<SymbolicValue> items = values.expand(flags.value(), SymbolicValue.Struct.class)
                                            .items();
                                    return new Guarded(
                                            flags.guard(),
                                            createSet(IntStream.range(0, base.size())
                                                    .mapToObj(i -> new Guarded(
                                                            values.toExpr(items.get(i)),
                                                            base.get(i).value()))
                                                    .toList()));
                                })
                                .toList()));
    }

    /** Like {@link #listMembers}, but the members whose guards hold are distinct. */
    public List<Guarded> listDistinctMembers(SymbolicValue set) {
        List<Guarded> members = listMembers(set);
        List<Guarded> distinct = new ArrayList<>();
        for (Guarded member : members) {
            Expr isRepeated = member.value() instanceof Concrete
                    ? factory.of(false)
                    : hasMember(members.subList(0, distinct.size()), member.value());
            distinct.add(new Guarded(factory.and(member.guard(), factory.not(isRepeated)), member.value()));
        }
        return distinct;
    }

    private Expr hasMember(List<Guarded> members, SymbolicValue element) {
        return values.any(members, member -> factory.and(member.guard(), values.equal(member.value(), element)));
    }

    public Expr contains(SymbolicValue set, SymbolicValue element) {
        if (set instanceof Concrete(SetValue concrete) && element instanceof Concrete(Value value)) {
            return factory.of(concrete.contains(value));
        }
        return switch (values.expand(set)) {
            case Concrete(UnboundedIntSet integers) ->
                hasNegatives(integers) ? factory.of(true) : factory.lessOrEqual(factory.of(0), values.toExpr(element));
            case Range range -> factory.isBetween(range.first(), values.toExpr(element), range.last());
            case Conditional choice ->
                factory.ite(
                        choice.condition(), contains(choice.then(), element), contains(choice.otherwise(), element));
            case Comprehension comprehension -> contains(comprehension.operator(), comprehension.operands(), element);
            default -> hasMember(listMembers(set), element);
        };
    }

    static boolean hasNegatives(UnboundedIntSet integers) {
        return integers.contains(IntValue.of(-1));
    }

    private Expr contains(Operator operator, List<SymbolicValue> operands, SymbolicValue element) {
        if (operator == Operator.POWERSET) {
            return isSubset(element, operands.getFirst());
        }
        if (operator == Operator.TUPLES) {
            List<SymbolicValue> items =
                    values.expand(element, SymbolicValue.Struct.class).items();
            return values.allIndexes(items.size(), i -> contains(operands.get(i), items.get(i)));
        }
        Mapping map = values.expand(element, Mapping.class);
        return factory.and(
                values.equal(getKeys(map), operands.getFirst()),
                values.all(
                        map.entries(),
                        entry -> factory.implies(entry.guard(), contains(operands.getLast(), entry.value()))));
    }

    public SymbolicValue getKeys(Mapping map) {
        return createSet(map.entries().stream()
                .map(entry -> new Guarded(entry.guard(), entry.key()))
                .toList());
    }

    public Expr isSubset(SymbolicValue a, SymbolicValue b) {
        if (values.expand(a) instanceof Range range
                && (values.expand(b) instanceof Range || b instanceof Concrete(UnboundedIntSet _))) {
            return factory.implies(
                    factory.lessOrEqual(range.first(), range.last()),
                    factory.and(contains(b, values.toValue(range.first())), contains(b, values.toValue(range.last()))));
        }
        return values.all(listMembers(a), member -> factory.implies(member.guard(), contains(b, member.value())));
    }

    public Expr getSize(SymbolicValue set) {
        if (set instanceof Range(Expr first, Expr last)) {
            return factory.ite(
                    factory.lessOrEqual(first, last),
                    factory.add(factory.subtract(last, first), factory.of(1)),
                    factory.of(0));
        }
        Expr size = factory.of(0);
        for (Guarded member : listDistinctMembers(set)) {
            size = factory.add(size, factory.ite(member.guard(), factory.of(1), factory.of(0)));
        }
        return size;
    }

    public SymbolicValue filter(SymbolicValue set, Function<Guarded, Expr> predicate) {
        return createSet(listMembers(set).stream()
                .map(member -> new Guarded(factory.and(member.guard(), predicate.apply(member)), member.value()))
                .toList());
    }

    /** Returns the union of the {@code parts} whose guards hold. */
    public SymbolicValue unite(List<Guarded> parts) {
        return createSet(parts.stream()
                .flatMap(part -> listMembers(part.value()).stream()
                        .map(member -> new Guarded(factory.and(part.guard(), member.guard()), member.value())))
                .toList());
    }
}
