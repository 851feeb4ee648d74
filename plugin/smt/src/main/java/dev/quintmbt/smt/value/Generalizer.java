package dev.quintmbt.smt.value;

import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import dev.quintmbt.smt.formula.Interval;
import dev.quintmbt.smt.value.SymbolicValue.Concrete;
import dev.quintmbt.smt.value.SymbolicValue.Entry;
import dev.quintmbt.smt.value.SymbolicValue.Guarded;
import dev.quintmbt.smt.value.SymbolicValue.Opaque;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Over-approximates values by ones of the same shape over new, independent variables. It keeps constants, small sets
 * of constants, signs, and the possible keys and members of collections.
 */
public final class Generalizer {
    private static final int MAX_LIST_LENGTH = 6;

    private final ValueAlgebra values;
    private final ExprFactory factory;
    private final ElementPicker picker;
    private final List<Object> shape = new ArrayList<>();

    public Generalizer(ValueAlgebra values) {
        this.values = values;
        this.factory = values.getFactory();
        this.picker = new ElementPicker(values);
    }

    /** Describes the results so far. If two generalizers have equal shapes, their results have the same instances. */
    public List<Object> getShape() {
        return shape;
    }

    public SymbolicValue generalize(SymbolicValue value) {
        shape.add(value.getClass());
        return switch (value) {
            case Opaque _ -> new Opaque();
            case Concrete _ -> {
                shape.add(value);
                yield value;
            }
            case SymbolicValue.Scalar(Expr expr) -> values.toValue(generalizeExpr(expr));
            case SymbolicValue.Text(Expr index) ->
                index.getLeafValues() == null ? new Opaque() : new SymbolicValue.Text(generalizeExpr(index));
            case SymbolicValue.Struct struct -> new SymbolicValue.Struct(struct.names(), generalizeAll(struct.items()));
            case SymbolicValue.Variant variant -> generalizeVariant(variant);
            case SymbolicValue.Sequence list ->
                list.items().size() > MAX_LIST_LENGTH ? new Opaque() : generalizeList(list);
            case SymbolicValue.Mapping map -> generalizeMap(map);
            case SymbolicValue.Members _, SymbolicValue.Range _ -> generalizeSet(value);
            case SymbolicValue.Comprehension _, SymbolicValue.Conditional _ -> new Opaque();
        };
    }

    private Expr generalizeExpr(Expr expr) {
        if (expr.isBoolean()) {
            shape.add(expr.isConstant() ? expr : Boolean.class);
            return expr.isConstant() ? expr : factory.newBoolean();
        }
        if (expr.getLeafValues() == null) {
            Interval bounds = expr.getBounds().isNonNegative() ? Interval.NATURALS : Interval.ALL;
            shape.add(bounds);
            return factory.newInteger(bounds);
        }
        List<BigInteger> leaves = List.copyOf(expr.getLeafValues());
        shape.add(leaves);
        List<Expr> selector = picker.createSelector(leaves.size());
        Expr result = factory.of(leaves.getFirst());
        for (int i = 1; i < leaves.size(); i++) {
            result = factory.ite(selector.get(i), factory.of(leaves.get(i)), result);
        }
        return result;
    }

    private List<SymbolicValue> generalizeAll(List<SymbolicValue> items) {
        shape.add(items.size());
        return items.stream().map(this::generalize).toList();
    }

    private SymbolicValue generalizeVariant(SymbolicValue.Variant variant) {
        shape.add(List.copyOf(variant.payloads().keySet()));
        List<Expr> selector = picker.createSelector(variant.payloads().size());
        SortedMap<String, Guarded> payloads = new TreeMap<>();
        variant.payloads()
                .forEach((label, payload) ->
                        payloads.put(label, new Guarded(selector.get(payloads.size()), generalize(payload.value()))));
        return new SymbolicValue.Variant(payloads);
    }

    private SymbolicValue generalizeList(SymbolicValue.Sequence list) {
        long capacity = list.items().size();
        Interval lengths = Interval.of(list.length().equals(factory.of(capacity)) ? capacity : 0, capacity);
        shape.add(lengths);
        return new SymbolicValue.Sequence(factory.newInteger(lengths), generalizeAll(list.items()));
    }

    private SymbolicValue generalizeMap(SymbolicValue.Mapping map) {
        if (!map.entries().stream().allMatch(entry -> entry.key() instanceof Concrete)) {
            return new Opaque();
        }
        List<Entry> entries = map.entries().stream()
                .sorted(Comparator.comparing(entry -> ((Concrete) entry.key()).value()))
                .toList();
        shape.add(entries.stream().map(Entry::key).toList());
        return new SymbolicValue.Mapping(entries.stream()
                .map(entry -> new Entry(generalizeExpr(entry.guard()), entry.key(), generalize(entry.value())))
                .toList());
    }

    private SymbolicValue generalizeSet(SymbolicValue set) {
        if (!values.getSets().isEnumerated(set)) {
            return new Opaque();
        }
        List<Guarded> members = values.getSets().listMembers(set);
        if (!members.stream().allMatch(member -> member.value() instanceof Concrete)) {
            return new Opaque();
        }
        shape.add(members.stream().map(Guarded::value).toList());
        return new SymbolicValue.Members(members.stream()
                .map(member -> new Guarded(generalizeExpr(member.guard()), member.value()))
                .toList());
    }
}
