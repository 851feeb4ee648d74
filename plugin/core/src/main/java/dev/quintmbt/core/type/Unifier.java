package dev.quintmbt.core.type;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * First-order unification with row variables, to resolve the type variables that Quint's inference leaves. The spec is
 * already type-checked, so a mismatch is ignored.
 */
public final class Unifier {
    private final Map<String, Type> substitution = new HashMap<>();
    private final IdentityHashMap<Type, Boolean> isOpenCache = new IdentityHashMap<>();
    private int freshRowCount;

    /** Suffixes the variables of {@code type} with {@code copyId}, to instantiate it for one copy of a definition. */
    public Type renameVariables(Type type, int copyId) {
        if (!isOpenCache.computeIfAbsent(type, Type::isOpen)) {
            return type;
        }
        if (type instanceof Type.Unknown unknown) {
            return new Type.Unknown(unknown.name() + "@" + copyId);
        }
        Type renamed = type.mapChildren(child -> renameVariables(child, copyId));
        return renamed instanceof Type.Row row && row.rest() != null
                ? new Type.Row(row.kind(), row.fields(), row.rest() + "@" + copyId)
                : renamed;
    }

    @SuppressWarnings("ReferenceEquality")
    public void unify(Type first, Type second) {
        Type a = resolveHead(first);
        Type b = resolveHead(second);
        if (a == b) {
            return;
        }
        if (a instanceof Type.Unknown unknown) {
            bind(unknown.name(), b);
        } else if (b instanceof Type.Unknown unknown) {
            bind(unknown.name(), a);
        } else if (a instanceof Type.Alias || b instanceof Type.Alias) {
            unify(a.resolveAliases(), b.resolveAliases());
        } else if (a instanceof Type.Applied x && b instanceof Type.Applied y) {
            for (int i = 0; i < Math.min(x.arguments().size(), y.arguments().size()); i++) {
                unify(x.arguments().get(i), y.arguments().get(i));
            }
        } else if (a instanceof Type.Row x && b instanceof Type.Row y && x.kind() == y.kind()) {
            unifyRows(x, y);
        }
    }

    /** Applies the current substitution to {@code type} recursively. */
    public Type resolve(Type type) {
        return resolveHead(type).mapChildren(this::resolve);
    }

    private void unifyRows(Type.Row x, Type.Row y) {
        if (!Objects.equals(x.rest(), y.rest())) {
            String rest = x.rest() != null && y.rest() != null ? "#row" + freshRowCount++ : null;
            extendRow(x, y, rest);
            extendRow(y, x, rest);
        }
        x.fields().forEach((name, type) -> {
            Type other = y.fields().get(name);
            if (other != null) {
                unify(type, other);
            }
        });
    }

    private void extendRow(Type.Row row, Type.Row other, @Nullable String rest) {
        if (row.rest() != null) {
            Map<String, Type> missing = new LinkedHashMap<>(other.fields());
            missing.keySet().removeAll(row.fields().keySet());
            bind(row.rest(), new Type.Row(row.kind(), missing, rest));
        }
    }

    private void bind(String name, Type type) {
        boolean isCyclic = resolve(type)
                .containsType(child ->
                        (child instanceof Type.Unknown unknown && unknown.name().equals(name))
                                || (child instanceof Type.Row row && name.equals(row.rest())));
        if (!isCyclic) {
            substitution.putIfAbsent(name, type);
        }
    }

    /** Applies the current substitution to the outermost level of {@code type} only. */
    private Type resolveHead(Type type) {
        if (type instanceof Type.Unknown unknown) {
            Type target = substitution.get(unknown.name());
            return target == null ? type : resolveHead(target);
        }
        if (type instanceof Type.Row row && row.rest() != null) {
            Type rest = substitution.get(row.rest());
            Type target = rest == null ? null : resolveHead(rest).resolveAliases();
            if (target instanceof Type.Unknown unknown) {
                return new Type.Row(row.kind(), row.fields(), unknown.name());
            }
            if (target instanceof Type.Row extension) {
                Map<String, Type> fields = new LinkedHashMap<>(row.fields());
                fields.putAll(extension.fields());
                return new Type.Row(row.kind(), fields, extension.rest());
            }
        }
        return type;
    }
}
