package dev.quintmbt.smt.value;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.RangeSet;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.TupleValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import dev.quintmbt.smt.value.SymbolicValue.Concrete;
import dev.quintmbt.smt.value.SymbolicValue.Conditional;
import dev.quintmbt.smt.value.SymbolicValue.Entry;
import dev.quintmbt.smt.value.SymbolicValue.Guarded;
import dev.quintmbt.smt.value.SymbolicValue.Mapping;
import dev.quintmbt.smt.value.SymbolicValue.Members;
import dev.quintmbt.smt.value.SymbolicValue.Opaque;
import dev.quintmbt.smt.value.SymbolicValue.Range;
import dev.quintmbt.smt.value.SymbolicValue.Scalar;
import dev.quintmbt.smt.value.SymbolicValue.Sequence;
import dev.quintmbt.smt.value.SymbolicValue.Struct;
import dev.quintmbt.smt.value.SymbolicValue.Text;
import dev.quintmbt.smt.value.SymbolicValue.Variant;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Converts, merges and compares symbolic values of any type. */
public final class ValueAlgebra {
    /** The most elements of a concrete set that are encoded one by one. */
    static final int MAX_MEMBERS = 2000;

    private final ExprFactory factory;
    private final SetAlgebra sets;
    private final List<StrValue> strings = new ArrayList<>();
    private final Map<StrValue, Integer> stringIndexes = new HashMap<>();

    public ValueAlgebra(ExprFactory factory) {
        this.factory = factory;
        this.sets = new SetAlgebra(this, factory);
    }

    public ExprFactory getFactory() {
        return factory;
    }

    public SetAlgebra getSets() {
        return sets;
    }

    public SymbolicValue toValue(Expr expr) {
        if (!expr.isConstant()) {
            return new Scalar(expr);
        }
        return new Concrete(expr.isBoolean() ? BoolValue.of(expr.isTrue()) : IntValue.of(expr.getValue()));
    }

    public Expr toExpr(SymbolicValue value) {
        return expand(value, Scalar.class).expr();
    }

    StrValue getString(BigInteger index) {
        return strings.get(index.intValueExact());
    }

    /** @throws UnsupportedException if {@code value} is opaque */
    public <T extends SymbolicValue> T expand(SymbolicValue value, Class<T> form) {
        return form.cast(expand(value));
    }

    /** Returns {@code value} with its outermost constructor in symbolic form. A large concrete set stays concrete. */
    public SymbolicValue expand(SymbolicValue value) {
        if (value instanceof Opaque) {
            throw new UnsupportedException("a collection of unbounded size");
        }
        if (!(value instanceof Concrete concrete)) {
            return value;
        }
        Expr always = factory.of(true);
        return switch (concrete.value()) {
            case BoolValue bool -> new Scalar(factory.of(BoolValue.isTrue(bool)));
            case IntValue number -> new Scalar(factory.of(number.toBigInteger()));
            case StrValue string -> new Text(factory.of(internString(string)));
            case TupleValue tuple -> new Struct(List.of(), wrapAll(tuple.getItems()));
            case RecordValue record -> new Struct(List.of(record.getNames()), wrapAll(record.getItems()));
            case ListValue list -> new Sequence(factory.of(list.getItems().length), wrapAll(list.getItems()));
            case VariantValue variant ->
                new Variant(new TreeMap<>(
                        Map.of(variant.getLabel(), new Guarded(always, new Concrete(variant.getPayload())))));
            case MapValue map ->
                new Mapping(IntStream.range(0, map.getSize())
                        .mapToObj(i -> new Entry(
                                always, new Concrete(map.getKeys().getElement(i)), new Concrete(map.getValue(i))))
                        .toList());
            case RangeSet range ->
                new Range(
                        factory.of(range.getFirst().toBigInteger()),
                        factory.of(range.getLast().toBigInteger()));
            case SetValue set ->
                set.getCount() > MAX_MEMBERS
                        ? value
                        : new Members(wrapAll(set.getElements()).stream()
                                .map(element -> new Guarded(always, element))
                                .toList());
        };
    }

    private int internString(StrValue string) {
        if (stringIndexes.putIfAbsent(string, strings.size()) == null) {
            strings.add(string);
        }
        return requireNonNull(stringIndexes.get(string));
    }

    private static List<SymbolicValue> wrapAll(Value[] values) {
        return Stream.of(values).<SymbolicValue>map(Concrete::new).toList();
    }

    /** Returns {@code a} where {@code condition} holds, and otherwise {@code b}. */
    public SymbolicValue merge(Expr condition, SymbolicValue a, SymbolicValue b) {
        if (condition.isConstant() || a.equals(b)) {
            return condition.isFalse() ? b : a;
        }
        if (a instanceof Opaque || b instanceof Opaque) {
            return new Opaque();
        }
        return switch (expand(a)) {
            case Scalar scalar -> toValue(factory.ite(condition, scalar.expr(), toExpr(b)));
            case Text text ->
                new Text(factory.ite(
                        condition, text.index(), expand(b, Text.class).index()));
            case Struct struct ->
                new Struct(
                        struct.names(),
                        mergeItems(
                                condition,
                                struct.items(),
                                expand(b, Struct.class).items()));
            case Sequence list -> {
                Sequence other = expand(b, Sequence.class);
                yield new Sequence(
                        factory.ite(condition, list.length(), other.length()),
                        mergeItems(condition, list.items(), other.items()));
            }
            case Variant variant ->
                new Variant(new TreeMap<>(mergeByKey(
                        condition, variant.payloads(), expand(b, Variant.class).payloads())));
            case Mapping map -> toMapping(mergeByKey(condition, indexByKey(map), indexByKey(expand(b, Mapping.class))));
            default -> mergeSets(condition, a, b);
        };
    }

    /** Merges {@code cases}, which are not empty. The first whose guard holds applies, or else the last. */
    public SymbolicValue select(List<Guarded> cases) {
        SymbolicValue result = cases.getLast().value();
        for (Guarded earlier : cases.reversed().subList(1, cases.size())) {
            result = merge(earlier.guard(), earlier.value(), result);
        }
        return result;
    }

    private List<SymbolicValue> mergeItems(Expr condition, List<SymbolicValue> a, List<SymbolicValue> b) {
        List<SymbolicValue> items = new ArrayList<>(a.size() > b.size() ? a : b);
        for (int i = 0; i < Math.min(a.size(), b.size()); i++) {
            items.set(i, merge(condition, a.get(i), b.get(i)));
        }
        return items;
    }

    private <K> Map<K, Guarded> mergeByKey(Expr condition, Map<K, Guarded> a, Map<K, Guarded> b) {
        Map<K, Guarded> merged = new LinkedHashMap<>();
        a.forEach((key, part) -> {
            Guarded other = b.getOrDefault(key, new Guarded(factory.of(false), part.value()));
            merged.put(
                    key,
                    new Guarded(
                            factory.ite(condition, part.guard(), other.guard()),
                            merge(condition, part.value(), other.value())));
        });
        b.forEach((key, part) -> merged.computeIfAbsent(
                key, _ -> new Guarded(factory.and(factory.not(condition), part.guard()), part.value())));
        return merged;
    }

    private SymbolicValue mergeSets(Expr condition, SymbolicValue a, SymbolicValue b) {
        if (!sets.isEnumerated(a) || !sets.isEnumerated(b)) {
            return new Conditional(condition, a, b);
        }
        return sets.createSet(
                mergeByKey(condition, indexByMember(a), indexByMember(b)).values());
    }

    private Map<SymbolicValue, Guarded> indexByMember(SymbolicValue set) {
        Map<SymbolicValue, Guarded> members = new LinkedHashMap<>();
        sets.listMembers(set).forEach(member -> members.put(member.value(), member));
        return members;
    }

    static Map<SymbolicValue, Guarded> indexByKey(Mapping map) {
        Map<SymbolicValue, Guarded> values = new LinkedHashMap<>();
        map.entries().forEach(entry -> values.put(entry.key(), new Guarded(entry.guard(), entry.value())));
        return values;
    }

    static Mapping toMapping(Map<SymbolicValue, Guarded> values) {
        return new Mapping(values.entrySet().stream()
                .filter(entry -> !entry.getValue().guard().isFalse())
                .map(entry -> new Entry(
                        entry.getValue().guard(),
                        entry.getKey(),
                        entry.getValue().value()))
                .toList());
    }

    public Expr equal(SymbolicValue a, SymbolicValue b) {
        if (a instanceof Concrete first && b instanceof Concrete second) {
            return factory.of(first.value().isEqualTo(second.value()));
        }
        return switch (expand(a)) {
            case Scalar scalar -> factory.equal(scalar.expr(), toExpr(b));
            case Text text -> factory.equal(text.index(), expand(b, Text.class).index());
            case Struct struct -> {
                List<SymbolicValue> others = expand(b, Struct.class).items();
                yield allIndexes(others.size(), i -> equal(struct.items().get(i), others.get(i)));
            }
            case Sequence list -> {
                Sequence other = expand(b, Sequence.class);
                yield factory.and(
                        factory.equal(list.length(), other.length()),
                        allIndexes(
                                Math.min(list.items().size(), other.items().size()),
                                i -> factory.implies(
                                        factory.less(factory.of(i), list.length()),
                                        equal(list.items().get(i), other.items().get(i)))));
            }
            case Variant variant -> {
                SortedMap<String, Guarded> others = expand(b, Variant.class).payloads();
                yield any(variant.payloads().entrySet(), entry -> {
                    Guarded other = others.get(entry.getKey());
                    return other == null
                            ? factory.of(false)
                            : factory.and(
                                    factory.and(entry.getValue().guard(), other.guard()),
                                    equal(entry.getValue().value(), other.value()));
                });
            }
            case Mapping map -> {
                Mapping other = expand(b, Mapping.class);
                yield factory.and(isSubmap(map, other), isSubmap(other, map));
            }
            default -> factory.and(sets.isSubset(a, b), sets.isSubset(b, a));
        };
    }

    private Expr isSubmap(Mapping a, Mapping b) {
        return all(
                a.entries(),
                entry -> factory.implies(entry.guard(), any(b.entries(), other -> {
                    Expr hasKey = factory.and(other.guard(), equal(entry.key(), other.key()));
                    return hasKey.isFalse() ? hasKey : factory.and(hasKey, equal(entry.value(), other.value()));
                })));
    }

    public <T> Expr all(Collection<T> items, Function<T, Expr> predicate) {
        Expr result = factory.of(true);
        for (T item : items) {
            result = factory.and(result, predicate.apply(item));
        }
        return result;
    }

    public <T> Expr any(Collection<T> items, Function<T, Expr> predicate) {
        return factory.not(all(items, item -> factory.not(predicate.apply(item))));
    }

    Expr allIndexes(int count, IntFunction<Expr> predicate) {
        return all(IntStream.range(0, count).boxed().toList(), predicate::apply);
    }
}
