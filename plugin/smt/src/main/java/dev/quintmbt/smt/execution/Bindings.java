package dev.quintmbt.smt.execution;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.term.Binder;
import dev.quintmbt.smt.value.SymbolicValue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An immutable chain of local bindings.
 *
 * @param callPath a hash of the sites of the enclosing calls
 */
record Bindings(
        @Nullable Bindings outer,
        @Nullable Binder binder,
        @Nullable Supplier<SymbolicValue> value,
        long callPath) {
    static final Bindings EMPTY = new Bindings(null, null, null, 0);

    Bindings bind(Binder name, SymbolicValue bound) {
        return bindLazily(name, () -> bound);
    }

    Bindings bindLazily(Binder name, Supplier<SymbolicValue> bound) {
        return new Bindings(this, name, bound, callPath);
    }

    Bindings enterCall(int site) {
        return new Bindings(outer, binder, value, 1_000_003 * callPath + site);
    }

    SymbolicValue getValue(Binder name) {
        Bindings bindings = this;
        while (!name.equals(bindings.binder)) {
            bindings = requireNonNull(bindings.outer);
        }
        return requireNonNull(bindings.value).get();
    }
}
