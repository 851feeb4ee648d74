package dev.quintmbt.core.eval;

import dev.quintmbt.core.value.Value;

/**
 * The outcome of one {@code any} or {@code nondet}.
 *
 * @param site the id of that expression
 * @param value the chosen element, or the index of the branch
 */
public record Choice(int site, Value value) {}
