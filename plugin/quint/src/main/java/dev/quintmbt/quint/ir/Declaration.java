package dev.quintmbt.quint.ir;

import dev.quintmbt.core.type.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A declaration in Quint's IR. */
public sealed interface Declaration {
    int id();

    /** A declaration that expressions can reference by name. */
    sealed interface Named extends Declaration {
        String name();

        /** The doc comment; empty if there is none. */
        String doc();
    }

    record Var(int id, String name, String doc) implements Named {}

    record Const(int id, String name, String doc) implements Named {}

    record Definition(int id, String name, String doc, Qualifier qualifier, Expr body) implements Named {
        public List<Expr.Parameter> parameters() {
            return body instanceof Expr.Lambda lambda ? lambda.parameters() : List.of();
        }

        /** Whether it is one of the constructors that Quint derives from a sum type. */
        public boolean isConstructor() {
            Expr result = body instanceof Expr.Lambda lambda ? lambda.body() : body;
            return result instanceof Expr.Apply apply && apply.operator().name().equals("variant");
        }
    }

    record Assumption(int id, String name, Expr condition) implements Declaration {}

    record TypeDeclaration(int id, String name, String doc, List<String> parameters, Type type)
            implements Declaration {}

    /**
     * An import, or an export, which also makes the names visible to importers.
     *
     * @param qualifier the prefix of the imported names, or null for none
     * @param importedName the single imported name, or null for all names
     */
    record Import(
            int id,
            String module,
            @Nullable String qualifier,
            @Nullable String importedName,
            boolean exported) implements Declaration {}

    record Instance(int id, String module, @Nullable String qualifier, Map<String, Expr> overrides)
            implements Declaration {}

    enum Qualifier {
        PUREVAL,
        PUREDEF,
        VAL,
        DEF,
        NONDET,
        ACTION,
        RUN,
        TEMPORAL,
        INVARIANT,
        OBSERVATION
    }
}
