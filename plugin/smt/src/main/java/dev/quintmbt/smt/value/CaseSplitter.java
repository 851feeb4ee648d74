package dev.quintmbt.smt.value;

import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.TupleValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import dev.quintmbt.smt.value.SymbolicValue.Concrete;
import dev.quintmbt.smt.value.SymbolicValue.Guarded;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Splits set members and map keys into their few concrete values, so that collections keep a fixed shape. */
final class CaseSplitter {
    private static final int MAX_CASES = 64;

    private CaseSplitter() {}

    /** Returns disjoint, exhaustive cases: concrete ones, or else {@code value} alone. */
    static List<Guarded> splitValue(ValueAlgebra values, SymbolicValue value) {
        List<Guarded> cases = listConcreteCases(values, value);
        return cases != null ? cases : List.of(new Guarded(values.getFactory().of(true), value));
    }

    private static @Nullable List<Guarded> listConcreteCases(ValueAlgebra values, SymbolicValue value) {
        ExprFactory factory = values.getFactory();
        return switch (value) {
            case Concrete _ -> List.of(new Guarded(factory.of(true), value));
            case SymbolicValue.Scalar(Expr expr)
            when expr.isBoolean() ->
                List.of(
                        new Guarded(factory.not(expr), new Concrete(BoolValue.FALSE)),
                        new Guarded(expr, new Concrete(BoolValue.TRUE)));
            case SymbolicValue.Scalar(Expr expr) -> splitInteger(factory, expr, IntValue::of);
            case SymbolicValue.Text(Expr index) -> splitInteger(factory, index, values::getString);
            case SymbolicValue.Struct struct -> splitStruct(values, struct);
            case SymbolicValue.Variant variant -> splitVariant(values, variant);
            default -> null;
        };
    }

    private static @Nullable List<Guarded> splitInteger(
            ExprFactory factory, Expr expr, Function<BigInteger, Value> toValue) {
        List<BigInteger> numbers = expr.listValues(MAX_CASES);
        return numbers == null
                ? null
                : numbers.stream()
                        .map(number -> new Guarded(
                                factory.equal(expr, factory.of(number)), new Concrete(toValue.apply(number))))
                        .toList();
    }

    private static @Nullable List<Guarded> splitStruct(ValueAlgebra values, SymbolicValue.Struct struct) {
        List<List<Guarded>> factors = new ArrayList<>();
        long count = 1;
        for (SymbolicValue item : struct.items()) {
            List<Guarded> cases = listConcreteCases(values, item);
            if (cases == null || count * cases.size() > MAX_CASES) {
                return null;
            }
            count *= cases.size();
            factors.add(cases);
        }
        return combineFactors(values.getFactory(), struct.names(), factors);
    }

    /** Returns the Cartesian product of {@code factors}, as records with {@code names}, or as tuples. */
    static List<Guarded> combineFactors(ExprFactory factory, List<String> names, List<List<Guarded>> factors) {
        record Row(Expr guard, List<SymbolicValue> items) {}
        List<Row> rows = List.of(new Row(factory.of(true), List.of()));
        for (List<Guarded> factor : factors) {
            rows = rows.stream()
                    .flatMap(row -> factor.stream()
                            .map(item -> new Row(
                                    factory.and(row.guard(), item.guard()),
                                    Stream.concat(row.items().stream(), Stream.of(item.value()))
                                            .toList())))
                    .toList();
        }
        return rows.stream()
                .map(row -> new Guarded(row.guard(), createStruct(names, row.items())))
                .toList();
    }

    static SymbolicValue createStruct(List<String> names, List<SymbolicValue> items) {
        if (!items.stream().allMatch(Concrete.class::isInstance)) {
            return new SymbolicValue.Struct(names, items);
        }
        Value[] fields = items.stream().map(item -> ((Concrete) item).value()).toArray(Value[]::new);
        return new Concrete(
                names.isEmpty() ? new TupleValue(fields) : new RecordValue(RecordValue.sortNames(names), fields));
    }

    private static @Nullable List<Guarded> splitVariant(ValueAlgebra values, SymbolicValue.Variant variant) {
        List<Guarded> cases = new ArrayList<>();
        for (Map.Entry<String, Guarded> entry : variant.payloads().entrySet()) {
            List<Guarded> payloads = listConcreteCases(values, entry.getValue().value());
            if (payloads == null) {
                return null;
            }
            payloads.forEach(payload -> cases.add(new Guarded(
                    values.getFactory().and(entry.getValue().guard(), payload.guard()),
                    new Concrete(VariantValue.of(entry.getKey(), ((Concrete) payload.value()).value())))));
        }
        return cases.size() <= MAX_CASES ? cases : null;
    }
}
