package dev.quintmbt.quint.link;

import dev.quintmbt.core.term.Binder;
import dev.quintmbt.quint.ir.Expr;
import org.jspecify.annotations.Nullable;

/**
 * The lexical environment of an expression in one copy of a definition, as a linked list of bindings.
 *
 * @param copyId distinguishes the type variables of this copy from those of other copies
 */
record LocalEnvironment(
        Scope scope,
        int copyId,
        int declarationId,
        @Nullable Binding binding,
        @Nullable LocalEnvironment outer) {
    sealed interface Binding {}

    record ValueBinding(Binder binder) implements Binding {}

    /** An unlinked expression with its environment. It is linked again at each reference (call by name). */
    record Closure(Expr expr, LocalEnvironment env, Scope.@Nullable Member definition) implements Binding {}

    LocalEnvironment withBinding(int id, Binding newBinding) {
        return new LocalEnvironment(scope, copyId, id, newBinding, this);
    }

    @Nullable
    Binding findBinding(int id) {
        LocalEnvironment env = this;
        while (env != null && env.declarationId != id) {
            env = env.outer;
        }
        return env == null ? null : env.binding;
    }
}
