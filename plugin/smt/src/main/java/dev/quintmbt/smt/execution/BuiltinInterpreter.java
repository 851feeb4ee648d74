package dev.quintmbt.smt.execution;

import dev.quintmbt.core.eval.ConstantFolder;
import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.smt.formula.Assignment;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import dev.quintmbt.smt.value.ListAlgebra;
import dev.quintmbt.smt.value.MapAlgebra;
import dev.quintmbt.smt.value.ModelDecoder;
import dev.quintmbt.smt.value.SetAlgebra;
import dev.quintmbt.smt.value.SymbolicValue;
import dev.quintmbt.smt.value.SymbolicValue.Comprehension;
import dev.quintmbt.smt.value.SymbolicValue.Concrete;
import dev.quintmbt.smt.value.SymbolicValue.Entry;
import dev.quintmbt.smt.value.SymbolicValue.Guarded;
import dev.quintmbt.smt.value.SymbolicValue.Mapping;
import dev.quintmbt.smt.value.SymbolicValue.Opaque;
import dev.quintmbt.smt.value.SymbolicValue.Range;
import dev.quintmbt.smt.value.SymbolicValue.Sequence;
import dev.quintmbt.smt.value.SymbolicValue.Struct;
import dev.quintmbt.smt.value.UnsupportedException;
import dev.quintmbt.smt.value.ValueAlgebra;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Applies the builtins whose operands are all evaluated first. The concrete evaluator handles concrete operands. */
final class BuiltinInterpreter {
    private static final Set<Operator> COMPREHENSIONS =
            Set.of(Operator.TUPLES, Operator.SET_OF_MAPS, Operator.POWERSET);

    /** These cannot fail, so an opaque collection can be their operand. */
    private static final Set<Operator> EXTENSIONS =
            Set.of(Operator.APPEND, Operator.CONCAT, Operator.UNION, Operator.PUT);

    private final ValueAlgebra values;
    private final ExprFactory factory;
    private final PathContext path;
    private final SetAlgebra sets;
    private final ListAlgebra lists;
    private final MapAlgebra maps;
    private final IntegerInterpreter integers;

    BuiltinInterpreter(ValueAlgebra values, PathContext path) {
        this.values = values;
        this.factory = values.getFactory();
        this.path = path;
        this.sets = values.getSets();
        this.lists = new ListAlgebra(values);
        this.maps = new MapAlgebra(values);
        this.integers = new IntegerInterpreter(factory, path);
    }

    SymbolicValue apply(Term.Builtin term, List<SymbolicValue> operands, long callPath) {
        Operator operator = term.operator();
        if (COMPREHENSIONS.contains(operator)) {
            return new Comprehension(operator, operands);
        }
        if (operands.stream().allMatch(BuiltinInterpreter::isConcrete)) {
            ModelDecoder decoder = new ModelDecoder(values, new Assignment(Map.of()));
            List<Term> literals = operands.stream()
                    .<Term>map(operand -> new Term.Literal(term.id(), decoder.decode(operand)))
                    .toList();
            return new Concrete(ConstantFolder.evaluateConstant(new Term.Builtin(term.id(), operator, literals))
                    .orElseThrow(path::failPath));
        }
        SymbolicValue a = operands.getFirst();
        SymbolicValue b = operands.getLast();
        if (EXTENSIONS.contains(operator) && operands.stream().anyMatch(Opaque.class::isInstance)) {
            return new Opaque();
        }
        return switch (operator) {
            case EQUAL, NOT_EQUAL, IFF -> {
                if (values.expand(a) instanceof SymbolicValue.Scalar(Expr left) && !left.isBoolean()) {
                    yield values.toValue(integers.apply(callPath, term.id(), operator, left, values.toExpr(b)));
                }
                yield values.toValue(
                        operator == Operator.NOT_EQUAL ? factory.not(values.equal(a, b)) : values.equal(a, b));
            }
            case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO, POWER ->
                values.toValue(integers.apply(callPath, term.id(), operator, values.toExpr(a), values.toExpr(b)));
            case NEGATE ->
                values.toValue(integers.apply(callPath, term.id(), Operator.SUBTRACT, factory.of(0), values.toExpr(a)));
            case NOT -> values.toValue(factory.not(values.toExpr(a)));
            case ASSERT -> {
                path.require(values.toExpr(a));
                yield new Concrete(BoolValue.TRUE);
            }
            case DEBUG -> b;
            case IN -> values.toValue(testMembership(callPath, term.id(), b, a));
            case CONTAINS -> values.toValue(testMembership(callPath, term.id(), a, b));
            case TUPLE, RECORD, FIELD, ITEM, WITH, FIELD_NAMES, VARIANT -> applyToRow(operator, operands);
            case MAP, SET_TO_MAP, KEYS, GET, PUT, REPLACE -> applyToMap(operator, operands);
            case LIST -> new Sequence(factory.of(operands.size()), operands);
            case RANGE -> lists.createRange(values.toExpr(a), values.toExpr(b));
            case LENGTH, HEAD, TAIL, NTH, INDICES, APPEND, CONCAT, SLICE, REPLACE_AT ->
                applyToList(operator, values.expand(a, Sequence.class), operands);
            default -> applyToSet(operator, operands);
        };
    }

    private static boolean isConcrete(SymbolicValue value) {
        return value instanceof Concrete
                || (value instanceof Comprehension set
                        && set.operands().stream().allMatch(BuiltinInterpreter::isConcrete));
    }

    /** Membership in a range is two comparisons, each with boundaries of its own. */
    private Expr testMembership(long callPath, int site, SymbolicValue set, SymbolicValue element) {
        if (values.expand(set) instanceof Range range) {
            Expr number = values.toExpr(element);
            return factory.and(
                    integers.apply(callPath, site, Operator.GREATER_OR_EQUAL, number, range.first()),
                    integers.apply(callPath, site, Operator.LESS_OR_EQUAL, number, range.last()));
        }
        return sets.contains(set, element);
    }

    private SymbolicValue applyToRow(Operator operator, List<SymbolicValue> operands) {
        if (operator == Operator.TUPLE) {
            return new Struct(List.of(), operands);
        }
        if (operator == Operator.VARIANT) {
            return new SymbolicValue.Variant(new TreeMap<>(
                    Map.of(getText(operands.getFirst()), new Guarded(factory.of(true), operands.getLast()))));
        }
        if (operator == Operator.RECORD) {
            Map<String, SymbolicValue> fields = new TreeMap<>();
            for (int i = 0; i < operands.size(); i += 2) {
                fields.put(getText(operands.get(i)), operands.get(i + 1));
            }
            return new Struct(List.copyOf(fields.keySet()), List.copyOf(fields.values()));
        }
        Struct struct = values.expand(operands.getFirst(), Struct.class);
        return switch (operator) {
            case ITEM ->
                struct.items().get(values.toExpr(operands.get(1)).getValue().intValueExact() - 1);
            case FIELD -> struct.items().get(struct.names().indexOf(getText(operands.get(1))));
            case WITH -> {
                List<SymbolicValue> items = new ArrayList<>(struct.items());
                items.set(struct.names().indexOf(getText(operands.get(1))), operands.get(2));
                yield new Struct(struct.names(), items);
            }
            default ->
                new Concrete(EnumeratedSet.of(
                        struct.names().stream().map(StrValue::of).toArray(Value[]::new)));
        };
    }

    private static String getText(SymbolicValue literal) {
        return ((StrValue) ((Concrete) literal).value()).getText();
    }

    private SymbolicValue applyToMap(Operator operator, List<SymbolicValue> operands) {
        if (operator == Operator.MAP) {
            return createMap(listUnguarded(operands));
        }
        if (operator == Operator.SET_TO_MAP) {
            List<Guarded> pairs = sets.listMembers(operands.getFirst());
            // The last of two pairs with one key applies, and only concrete pairs have a known order.
            long keyCount = pairs.stream()
                    .map(pair ->
                            values.expand(pair.value(), Struct.class).items().getFirst())
                    .filter(Concrete.class::isInstance)
                    .distinct()
                    .count();
            if (keyCount < pairs.size() && !areConcrete(pairs)) {
                throw new UnsupportedException("setToMap of symbolic pairs whose keys may be equal");
            }
            return createMap(pairs);
        }
        Mapping map = values.expand(operands.getFirst(), Mapping.class);
        return switch (operator) {
            case KEYS -> sets.getKeys(map);
            case GET -> getMapValue(map, operands.get(1));
            case PUT -> maps.putEntry(map, new Entry(factory.of(true), operands.get(1), operands.get(2)));
            default -> {
                path.require(values.any(maps.findValues(map, operands.get(1)), Guarded::guard));
                yield maps.replaceValue(map, operands.get(1), operands.get(2));
            }
        };
    }

    private Mapping createMap(List<Guarded> pairs) {
        Mapping map = new Mapping(List.of());
        for (Guarded pair : pairs) {
            List<SymbolicValue> items =
                    values.expand(pair.value(), Struct.class).items();
            map = maps.putEntry(map, new Entry(pair.guard(), items.getFirst(), items.getLast()));
        }
        return map;
    }

    SymbolicValue getMapValue(Mapping map, SymbolicValue key) {
        return selectOrFail(maps.findValues(map, key));
    }

    private SymbolicValue selectOrFail(List<Guarded> cases) {
        path.require(values.any(cases, Guarded::guard));
        return values.select(cases);
    }

    private SymbolicValue applyToList(Operator operator, Sequence list, List<SymbolicValue> operands) {
        Expr zero = factory.of(0);
        return switch (operator) {
            case LENGTH -> values.toValue(list.length());
            case INDICES -> new Range(zero, factory.subtract(list.length(), factory.of(1)));
            case HEAD -> lists.getItem(list, requireIndex(list, zero));
            case NTH -> lists.getItem(list, requireIndex(list, values.toExpr(operands.get(1))));
            case REPLACE_AT ->
                lists.replaceItem(list, requireIndex(list, values.toExpr(operands.get(1))), operands.get(2));
            case APPEND -> lists.appendAll(list, listUnguarded(operands.subList(1, 2)));
            case CONCAT -> lists.appendAll(list, lists.listItems(values.expand(operands.get(1), Sequence.class)));
            case TAIL -> sliceList(list, factory.of(1), list.length());
            default -> sliceList(list, values.toExpr(operands.get(1)), values.toExpr(operands.get(2)));
        };
    }

    private Expr requireIndex(Sequence list, Expr index) {
        path.require(
                list.items().isEmpty()
                        ? factory.of(false)
                        : factory.and(factory.lessOrEqual(factory.of(0), index), factory.less(index, list.length())));
        return index;
    }

    private Sequence sliceList(Sequence list, Expr start, Expr end) {
        path.require(
                factory.and(factory.isBetween(factory.of(0), start, end), factory.lessOrEqual(end, list.length())));
        return lists.slice(list, start, end);
    }

    private SymbolicValue applyToSet(Operator operator, List<SymbolicValue> operands) {
        SymbolicValue a = operands.getFirst();
        SymbolicValue b = operands.getLast();
        return switch (operator) {
            case SET -> sets.createSet(listUnguarded(operands));
            case TO -> new Range(values.toExpr(a), values.toExpr(b));
            case SUBSET -> values.toValue(sets.isSubset(a, b));
            case SIZE -> values.toValue(sets.getSize(a));
            case UNION -> sets.unite(listUnguarded(operands));
            case FLATTEN -> sets.unite(sets.listMembers(a));
            case INTERSECT ->
                sets.isEnumerated(a)
                        ? sets.filter(a, member -> sets.contains(b, member.value()))
                        : sets.filter(b, member -> sets.contains(a, member.value()));
            case EXCLUDE -> sets.filter(a, member -> factory.not(sets.contains(b, member.value())));
            case GET_ONLY_ELEMENT -> {
                path.require(factory.equal(sets.getSize(a), factory.of(1)));
                yield selectOrFail(sets.listMembers(a));
            }
            case CHOOSE_SOME -> {
                if (!areConcrete(sets.listMembers(a))) {
                    throw new UnsupportedException("chooseSome among symbolic elements");
                }
                yield selectOrFail(sets.listMembers(a));
            }
            default -> throw new UnsupportedException(operator.getSymbol() + " of a symbolic value");
        };
    }

    private static boolean areConcrete(List<Guarded> members) {
        return members.stream().allMatch(member -> member.value() instanceof Concrete);
    }

    private List<Guarded> listUnguarded(List<SymbolicValue> items) {
        return items.stream().map(item -> new Guarded(factory.of(true), item)).toList();
    }
}
