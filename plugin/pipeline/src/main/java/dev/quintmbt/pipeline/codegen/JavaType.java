package dev.quintmbt.pipeline.codegen;

import java.util.List;

/** The Java representation of a Quint type. */
sealed interface JavaType {

    enum Scalar implements JavaType {
        BOOLEAN,
        INTEGER,
        STRING
    }

    /** A {@code Set}, {@code List} or {@code Map}. */
    record Container(Class<?> raw, List<JavaType> arguments) implements JavaType {}

    /** A use of a generated record, enum or sealed interface. */
    record Declared(TypeDeclaration declaration, List<JavaType> arguments) implements JavaType {}

    /** A type parameter of the enclosing generic declaration. */
    record Parameter(int index, String name) implements JavaType {}
}
