package dev.quintmbt.core.action;

import dev.quintmbt.core.term.QualifiedName;
import dev.quintmbt.core.type.Type;

/**
 * A state variable or view that the adapter can compare.
 *
 * @param name the name that traces use
 * @param site the id of its declaration
 */
public record StateField(String name, QualifiedName source, String doc, int site, Type type) {}
