package dev.quintmbt.smt.value;

import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.smt.formula.Expr;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.Stream;

/** A Quint value that depends on variables of the solver. A guard is the condition under which a part exists. */
public sealed interface SymbolicValue {
    record Concrete(Value value) implements SymbolicValue {}

    /** A boolean or an integer. */
    record Scalar(Expr expr) implements SymbolicValue {}

    /** A string, as its index in the table of {@link ValueAlgebra}. */
    record Text(Expr index) implements SymbolicValue {}

    /** A record, with sorted {@code names}, or a tuple, with none. */
    record Struct(List<String> names, List<SymbolicValue> items) implements SymbolicValue {}

    /** Exactly one of the guards holds. */
    record Variant(SortedMap<String, Guarded> payloads) implements SymbolicValue {}

    /** A list: the first {@code length} of {@code items}. */
    record Sequence(Expr length, List<SymbolicValue> items) implements SymbolicValue {}

    /** A map. The keys whose guards hold are distinct. */
    record Mapping(List<Entry> entries) implements SymbolicValue {}

    /** A set. Symbolic members may be equal to others. */
    record Members(List<Guarded> members) implements SymbolicValue {}

    record Range(Expr first, Expr last) implements SymbolicValue {}

    /** The result of {@code tuples}, {@code setOfMaps} or {@code powerset}, which is not enumerated. */
    record Comprehension(Operator operator, List<SymbolicValue> operands) implements SymbolicValue {}

    /** One of two sets, at least one of which is not enumerated. */
    record Conditional(Expr condition, SymbolicValue then, SymbolicValue otherwise) implements SymbolicValue {}

    /** Any collection of unbounded size. It can be copied and extended, but not inspected. Compared by identity. */
    final class Opaque implements SymbolicValue {}

    record Guarded(Expr guard, SymbolicValue value) {}

    record Entry(Expr guard, SymbolicValue key, SymbolicValue value) {}

    /** Returns the formulas in this value, at any depth. */
    default Stream<Expr> streamExprs() {
        return switch (this) {
            case Concrete _, Opaque _ -> Stream.empty();
            case Scalar scalar -> Stream.of(scalar.expr());
            case Text text -> Stream.of(text.index());
            case Struct struct -> streamExprs(Stream.empty(), struct.items());
            case Variant variant -> streamExprs(variant.payloads().values());
            case Sequence list -> streamExprs(Stream.of(list.length()), list.items());
            case Mapping map ->
                map.entries().stream()
                        .flatMap(entry -> streamExprs(Stream.of(entry.guard()), List.of(entry.key(), entry.value())));
            case Members set -> streamExprs(set.members());
            case Range range -> Stream.of(range.first(), range.last());
            case Comprehension set -> streamExprs(Stream.empty(), set.operands());
            case Conditional set -> streamExprs(Stream.of(set.condition()), List.of(set.then(), set.otherwise()));
        };
    }

    private static Stream<Expr> streamExprs(Collection<Guarded> parts) {
        return parts.stream().flatMap(part -> streamExprs(Stream.of(part.guard()), List.of(part.value())));
    }

    private static Stream<Expr> streamExprs(Stream<Expr> own, List<SymbolicValue> parts) {
        return Stream.concat(own, parts.stream().flatMap(part -> part.streamExprs()));
    }
}
