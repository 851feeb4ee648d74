package dev.quintmbt.core.term;

import org.jspecify.annotations.Nullable;

/**
 * A named declaration of a spec, in one instance of its module.
 *
 * @param name with the qualifiers of its instance
 * @param instance distinguishes the instances of a module; 0 is the main module
 * @param doc the doc comment; empty if there is none
 * @param visibleName how the main module refers to it; null if it cannot
 */
public record Symbol(
        int site,
        Kind kind,
        QualifiedName name,
        String declaredName,
        String module,
        int instance,
        int parameterCount,
        String doc,
        @Nullable String visibleName) {
    public enum Kind {
        MODULE,
        TYPE,
        VARIABLE,
        CONSTANT,
        CONSTRUCTOR,
        VALUE,
        ACTION,
        RUN,
        TEMPORAL
    }

    /** Whether it has a body of its own, unlike a variable or a constant. */
    public boolean isDefinition() {
        return kind.compareTo(Kind.CONSTRUCTOR) >= 0;
    }
}
