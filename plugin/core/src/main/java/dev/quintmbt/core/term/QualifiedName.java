package dev.quintmbt.core.term;

import java.util.ArrayList;
import java.util.List;

/** A name with the qualifiers under which its module was imported, outermost first. */
public record QualifiedName(List<String> qualifiers, String simple) {

    /** Appends any qualifiers in {@code name} to {@code qualifiers}. */
    public static QualifiedName of(List<String> qualifiers, String name) {
        List<String> parts = new ArrayList<>(qualifiers);
        parts.addAll(List.of(name.split("::", -1)));
        return new QualifiedName(List.copyOf(parts.subList(0, parts.size() - 1)), parts.getLast());
    }

    @Override
    public String toString() {
        return qualifiers.isEmpty() ? simple : String.join("::", qualifiers) + "::" + simple;
    }
}
