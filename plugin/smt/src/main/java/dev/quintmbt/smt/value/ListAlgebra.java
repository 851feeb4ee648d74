package dev.quintmbt.smt.value;

import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import dev.quintmbt.smt.value.SymbolicValue.Guarded;
import dev.quintmbt.smt.value.SymbolicValue.Sequence;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Operations on symbolic lists. The caller checks that indexes are in range. */
public final class ListAlgebra {
    private static final int MAX_RANGE_LENGTH = 256;

    private final ValueAlgebra values;
    private final ExprFactory factory;

    public ListAlgebra(ValueAlgebra values) {
        this.values = values;
        this.factory = values.getFactory();
    }

    /** Returns each item, guarded by its index being less than the length. */
    public List<Guarded> listItems(Sequence list) {
        return IntStream.range(0, list.items().size())
                .mapToObj(i -> new Guarded(
                        factory.less(factory.of(i), list.length()), list.items().get(i)))
                .toList();
    }

    /** Requires that {@code list} has items. */
    public SymbolicValue getItem(Sequence list, Expr index) {
        return values.select(IntStream.range(0, list.items().size())
                .mapToObj(i -> new Guarded(
                        factory.equal(index, factory.of(i)), list.items().get(i)))
                .toList());
    }

    public Sequence replaceItem(Sequence list, Expr index, SymbolicValue item) {
        return createList(
                list.length(),
                list.items().size(),
                i -> values.merge(
                        factory.equal(index, factory.of(i)), item, list.items().get(i)));
    }

    /** Appends those of {@code items} whose guards hold. */
    public Sequence appendAll(Sequence list, List<Guarded> items) {
        Sequence result = list;
        for (Guarded item : items) {
            List<SymbolicValue> extended = new ArrayList<>(
                    replaceItem(result, result.length(), item.value()).items());
            extended.add(item.value());
            result = createList(
                    factory.add(result.length(), factory.ite(item.guard(), factory.of(1), factory.of(0))),
                    extended.size(),
                    extended::get);
        }
        return result;
    }

    public Sequence slice(Sequence list, Expr start, Expr end) {
        int skippedCount = start.getBounds()
                .getSmallest()
                .max(BigInteger.ZERO)
                .min(BigInteger.valueOf(list.items().size()))
                .intValueExact();
        return createList(
                factory.subtract(end, start),
                list.items().size() - skippedCount,
                i -> getItem(list, factory.add(start, factory.of(i))));
    }

    /** As in Quint, the integers descend if {@code end} is less than {@code start}. */
    public Sequence createRange(Expr start, Expr end) {
        Expr length = factory.abs(factory.subtract(end, start));
        BigInteger maxLength = length.getBounds().max();
        if (maxLength == null || maxLength.compareTo(BigInteger.valueOf(MAX_RANGE_LENGTH)) > 0) {
            throw new UnsupportedException("a range that can be long");
        }
        return createList(
                length,
                MAX_RANGE_LENGTH,
                i -> values.toValue(factory.add(
                        start, factory.ite(factory.lessOrEqual(start, end), factory.of(i), factory.of(-i)))));
    }

    private static Sequence createList(Expr length, int capacity, IntFunction<SymbolicValue> getItem) {
        BigInteger limit = BigInteger.valueOf(capacity);
        int count = Objects.requireNonNullElse(length.getBounds().max(), limit)
                .min(limit)
                .max(BigInteger.ZERO)
                .intValueExact();
        return new Sequence(length, IntStream.range(0, count).mapToObj(getItem).toList());
    }
}
