package dev.quintmbt.quint.ir;

import dev.quintmbt.core.value.Value;
import java.util.List;

/** An expression. Its id is the key to its type and location in the {@link Program}. */
public sealed interface Expr {
    /** The {@link Name#target} of a builtin. */
    int BUILT_IN = -1;

    int id();

    record Literal(int id, Value value) implements Expr {}

    /** A reference to the definition or parameter whose id is {@code target}. */
    record Name(int id, String name, int target) implements Expr {}

    record Apply(int id, Name operator, List<Expr> arguments) implements Expr {}

    record Lambda(int id, List<Parameter> parameters, Expr body) implements Expr {}

    record Let(int id, Declaration.Definition definition, Expr body) implements Expr {}

    record Parameter(int id, String name) {}
}
