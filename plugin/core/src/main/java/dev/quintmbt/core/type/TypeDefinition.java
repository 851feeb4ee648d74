package dev.quintmbt.core.type;

import java.util.List;

/** A named type. A {@link Type.Alias} refers to it by its id. */
public record TypeDefinition(int id, String module, String name, String doc, List<String> parameters, Type type) {}
