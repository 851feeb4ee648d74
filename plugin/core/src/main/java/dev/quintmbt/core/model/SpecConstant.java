package dev.quintmbt.core.model;

import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.type.Type;

/** A {@code const}, or a definition without parameters that reads no variable. {@code term} computes its value. */
public record SpecConstant(Symbol symbol, Type type, Term term) {}
