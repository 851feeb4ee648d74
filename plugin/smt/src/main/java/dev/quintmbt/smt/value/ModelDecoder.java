package dev.quintmbt.smt.value;

import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.FunctionSet;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.PowerSet;
import dev.quintmbt.core.value.ProductSet;
import dev.quintmbt.core.value.RangeSet;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.TupleValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;
import dev.quintmbt.smt.formula.Assignment;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.value.SymbolicValue.Guarded;
import java.util.Map;
import java.util.stream.Stream;

/** Converts symbolic values to concrete ones under a model. */
public final class ModelDecoder {
    private final ValueAlgebra values;
    private final Assignment model;

    public ModelDecoder(ValueAlgebra values, Assignment model) {
        this.values = values;
        this.model = model;
    }

    /** A value that is computed after a run-time error is meaningless, but can be decoded. */
    public Value decode(SymbolicValue value) {
        return switch (value) {
            case SymbolicValue.Concrete(Value concrete) -> concrete;
            case SymbolicValue.Scalar(Expr expr) ->
                expr.isBoolean() ? BoolValue.of(model.satisfies(expr)) : decodeInteger(expr);
            case SymbolicValue.Text(Expr index) -> values.getString(model.evaluate(index));
            case SymbolicValue.Struct struct ->
                struct.names().isEmpty()
                        ? new TupleValue(decodeAll(struct.items().stream()))
                        : new RecordValue(RecordValue.sortNames(struct.names()), decodeAll(struct.items().stream()));
            case SymbolicValue.Variant variant -> {
                Map.Entry<String, Guarded> selected = variant.payloads().entrySet().stream()
                        .filter(entry -> model.satisfies(entry.getValue().guard()))
                        .findFirst()
                        .orElse(variant.payloads().firstEntry());
                yield VariantValue.of(
                        selected.getKey(), decode(selected.getValue().value()));
            }
            case SymbolicValue.Sequence list ->
                new ListValue(decodeAll(list.items().stream()
                        .limit(Math.max(0, decodeInteger(list.length()).toClampedLong()))));
            case SymbolicValue.Mapping map ->
                MapValue.ofPairs(map.entries().stream()
                        .filter(entry -> model.satisfies(entry.guard()))
                        .map(entry -> new TupleValue(decode(entry.key()), decode(entry.value())))
                        .toArray(Value[]::new));
            case SymbolicValue.Members set ->
                EnumeratedSet.of(decodeAll(set.members().stream()
                        .filter(member -> model.satisfies(member.guard()))
                        .map(Guarded::value)));
            case SymbolicValue.Range range -> new RangeSet(decodeInteger(range.first()), decodeInteger(range.last()));
            case SymbolicValue.Conditional set ->
                decode(model.satisfies(set.condition()) ? set.then() : set.otherwise());
            case SymbolicValue.Comprehension set -> {
                Value[] operands = decodeAll(set.operands().stream());
                yield switch (set.operator()) {
                    case TUPLES -> new ProductSet(operands);
                    case POWERSET -> new PowerSet((SetValue) operands[0]);
                    default -> new FunctionSet((SetValue) operands[0], (SetValue) operands[1]);
                };
            }
            case SymbolicValue.Opaque _ ->
                throw new IllegalArgumentException("An opaque value occurs only in induction");
        };
    }

    private IntValue decodeInteger(Expr expr) {
        return IntValue.of(model.evaluate(expr));
    }

    private Value[] decodeAll(Stream<SymbolicValue> parts) {
        return parts.map(this::decode).toArray(Value[]::new);
    }
}
