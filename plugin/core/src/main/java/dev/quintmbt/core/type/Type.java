package dev.quintmbt.core.type;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A Quint type. */
public sealed interface Type {
    static Row unit() {
        return new Row(RowKind.TUPLE, Map.of(), null);
    }

    /** Expands the outermost aliases only. */
    default Type resolveAliases() {
        return this instanceof Alias alias ? alias.type().resolveAliases() : this;
    }

    /** Returns the direct component types. */
    default List<Type> getChildren() {
        if (this instanceof Applied applied) {
            return applied.arguments();
        }
        if (this instanceof Row row) {
            return List.copyOf(row.fields().values());
        }
        return this instanceof Alias alias ? List.of(alias.type()) : List.of();
    }

    /** Returns this type with {@code mapper} applied to each direct component type. */
    default Type mapChildren(UnaryOperator<Type> mapper) {
        if (this instanceof Applied applied) {
            return new Applied(
                    applied.constructor(),
                    applied.arguments().stream().map(mapper).toList());
        }
        if (this instanceof Row row) {
            Map<String, Type> fields = new LinkedHashMap<>();
            row.fields().forEach((name, type) -> fields.put(name, mapper.apply(type)));
            return new Row(row.kind(), fields, row.rest());
        }
        return this instanceof Alias alias ? new Alias(alias.definition(), mapper.apply(alias.type())) : this;
    }

    /** Expands all aliases recursively, so that {@code equals} is structural equality. */
    default Type toStructuralType() {
        return resolveAliases().mapChildren(Type::toStructuralType);
    }

    /** Returns this type with unit for each type variable, and no further fields in any row. */
    default Type withDefaults() {
        return switch (this instanceof Unknown ? unit() : mapChildren(Type::withDefaults)) {
            case Row row -> new Row(row.kind(), row.fields(), null);
            case Type other -> other;
        };
    }

    default boolean containsType(Predicate<Type> predicate) {
        return predicate.test(this) || getChildren().stream().anyMatch(child -> child.containsType(predicate));
    }

    default boolean isOperator() {
        return resolveAliases() instanceof Applied applied && applied.constructor() == Constructor.OPERATOR;
    }

    /** Whether this type contains a type variable or a row variable. */
    default boolean isOpen() {
        return containsType(type -> type instanceof Unknown || (type instanceof Row row && row.rest() != null));
    }

    /** A primitive type. {@code OPAQUE} is one that the spec declares but does not define. */
    enum Basic implements Type {
        BOOL,
        INT,
        STR,
        OPAQUE
    }

    enum Constructor {
        SET,
        LIST,
        MAP,
        OPERATOR
    }

    enum RowKind {
        TUPLE,
        RECORD,
        SUM
    }

    /** A map's arguments are key and value; an operator's are its parameters, then its result. */
    record Applied(Constructor constructor, List<Type> arguments) implements Type {}

    /**
     * A tuple, whose fields are named from "0", a record or a sum type.
     *
     * @param rest the row variable; null if the row is closed
     */
    record Row(
            RowKind kind,
            Map<String, Type> fields,
            @Nullable String rest) implements Type {}

    /** A type variable. */
    record Unknown(String name) implements Type {}

    /** A reference to the type definition whose id is {@code definition}, with its expansion {@code type}. */
    record Alias(int definition, Type type) implements Type {}
}
