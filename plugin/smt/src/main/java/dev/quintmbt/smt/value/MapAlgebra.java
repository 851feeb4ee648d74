package dev.quintmbt.smt.value;

import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import dev.quintmbt.smt.value.SymbolicValue.Entry;
import dev.quintmbt.smt.value.SymbolicValue.Guarded;
import dev.quintmbt.smt.value.SymbolicValue.Mapping;
import java.util.List;
import java.util.Map;

/** Operations on symbolic maps. */
public final class MapAlgebra {
    private final ValueAlgebra values;
    private final ExprFactory factory;

    public MapAlgebra(ValueAlgebra values) {
        this.values = values;
        this.factory = values.getFactory();
    }

    /** Returns each value that {@code key} can have, guarded by its entry being the key's. */
    public List<Guarded> findValues(Mapping map, SymbolicValue key) {
        return map.entries().stream()
                .map(entry -> new Guarded(factory.and(entry.guard(), values.equal(entry.key(), key)), entry.value()))
                .filter(match -> !match.guard().isFalse())
                .toList();
    }

    /** Replaces the value of {@code key}, if it is present. */
    public Mapping replaceValue(Mapping map, SymbolicValue key, SymbolicValue value) {
        return new Mapping(map.entries().stream()
                .map(entry -> new Entry(
                        entry.guard(), entry.key(), values.merge(values.equal(entry.key(), key), value, entry.value())))
                .toList());
    }

    /** Adds or replaces {@code entry}, if its guard holds. */
    public Mapping putEntry(Mapping map, Entry entry) {
        Map<SymbolicValue, Guarded> result = ValueAlgebra.indexByKey(map);
        for (Guarded key : CaseSplitter.splitValue(values, entry.key())) {
            Expr guard = factory.and(entry.guard(), key.guard());
            Guarded previous = result.getOrDefault(key.value(), new Guarded(factory.of(false), entry.value()));
            result.replaceAll((otherKey, other) -> new Guarded(
                    factory.and(other.guard(), factory.not(factory.and(guard, values.equal(otherKey, key.value())))),
                    other.value()));
            result.put(
                    key.value(),
                    new Guarded(
                            factory.or(previous.guard(), guard), values.merge(guard, entry.value(), previous.value())));
        }
        return ValueAlgebra.toMapping(result);
    }
}
