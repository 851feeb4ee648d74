package dev.quintmbt.pipeline.codegen;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.source.SourceMap;
import dev.quintmbt.core.type.Type;
import dev.quintmbt.core.type.TypeDefinition;
import dev.quintmbt.core.type.Unifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Maps Quint types to Java types and collects the required declarations, named after type definitions if possible. */
final class TypeMapper {
    private static final int MAX_COMPONENTS = 127;

    private final SourceMap sourceMap;
    private final Map<TypeDefinition, String> modulesByDefinition = new LinkedHashMap<>();
    private final Map<Object, TypeDeclaration> declarations = new LinkedHashMap<>();

    /**
     * The context in which a type is used.
     *
     * @param hint the name for the type if it is anonymous
     * @param parameters the type parameters of the enclosing generic definition
     */
    private record UseSite(String description, int site, String hint, List<String> parameters) {
        UseSite withHint(String newHint) {
            return new UseSite(description, site, newHint, parameters);
        }
    }

    TypeMapper(Model model) {
        this.sourceMap = model.sourceMap();
        // The main module comes first, so its name takes precedence among structurally equal definitions.
        model.typeDefinitions().forEach(definition -> modulesByDefinition.put(definition, definition.module()));
    }

    List<TypeDeclaration> getDeclarations() {
        return List.copyOf(declarations.values());
    }

    /** Maps {@code type}. Error messages name {@code description} and the location of the IR node {@code site}. */
    JavaType mapType(Type type, String hint, String description, int site) {
        return mapType(type, new UseSite(description, site, JavaNames.toUpperCamel(hint), List.of()));
    }

    /** Returns whether {@link #mapType} accepts {@code type}. */
    static boolean isMappable(Type type) {
        return !type.isOpen()
                && !type.containsType(part -> part.isOperator()
                        || (part instanceof Type.Row row
                                && row.kind() != Type.RowKind.SUM
                                && row.fields().size() > MAX_COMPONENTS));
    }

    void checkComponentCount(int componentCount, String description, int site) {
        if (componentCount > MAX_COMPONENTS) {
            throw new SpecException(sourceMap.formatDiagnostic(
                    site,
                    description + " has " + componentCount
                            + " components, but a Java method or record can have at most " + MAX_COMPONENTS
                            + ". Group some of them in a record."));
        }
    }

    private JavaType mapType(Type type, UseSite use) {
        return switch (type) {
            case Type.Basic.BOOL -> JavaType.Scalar.BOOLEAN;
            case Type.Basic.INT -> JavaType.Scalar.INTEGER;
            case Type.Basic _ -> JavaType.Scalar.STRING;
            case Type.Alias alias -> mapAlias(alias, use);
            case Type.Applied applied -> mapContainer(applied, use);
            case Type.Unknown(String name)
            when use.parameters().contains(name) ->
                new JavaType.Parameter(use.parameters().indexOf(name), name);
            case Type.Row row when row.rest() == null -> mapRow(row, use);
            case Type.Unknown _, Type.Row _ ->
                throw new SpecException(
                        sourceMap.formatDiagnostic(
                                use.site(),
                                use.description()
                                        + " has a type that the spec leaves open, so it has no Java type. Add a type annotation."));
        };
    }

    private JavaType mapAlias(Type.Alias alias, UseSite use) {
        Optional<TypeDefinition> definition = modulesByDefinition.keySet().stream()
                .filter(candidate -> candidate.id() == alias.definition())
                .findFirst();
        if (definition.isPresent() && alias.type() instanceof Type.Row row && !row.isOpen()) {
            return declareType(definition.get(), row, definition.get(), use);
        }
        return mapType(
                alias.type(),
                definition
                        .map(candidate -> use.withHint(getSimpleName(candidate)))
                        .orElse(use));
    }

    private JavaType mapContainer(Type.Applied applied, UseSite use) {
        List<Type> parts = applied.arguments();
        return switch (applied.constructor()) {
            case SET ->
                new JavaType.Container(Set.class, List.of(mapType(parts.get(0), use.withHint(use.hint() + "Item"))));
            case LIST ->
                new JavaType.Container(List.class, List.of(mapType(parts.get(0), use.withHint(use.hint() + "Item"))));
            case MAP ->
                new JavaType.Container(
                        Map.class,
                        List.of(
                                mapType(parts.get(0), use.withHint(use.hint() + "Key")),
                                mapType(parts.get(1), use.withHint(use.hint() + "Value"))));
            case OPERATOR ->
                throw new SpecException(sourceMap.formatDiagnostic(
                        use.site(), use.description() + " holds an operator, which a trace cannot store."));
        };
    }

    private JavaType mapRow(Type.Row row, UseSite use) {
        Type structure = row.toStructuralType();
        for (TypeDefinition definition : modulesByDefinition.keySet()) {
            if (definition.parameters().isEmpty()
                    && !row.fields().isEmpty()
                    && definition.type() instanceof Type.Row definedRow
                    && definedRow.toStructuralType().equals(structure)) {
                return declareType(definition, definedRow, definition, use);
            }
        }
        for (TypeDefinition definition : modulesByDefinition.keySet()) {
            List<Type> arguments = definition.parameters().isEmpty() ? null : inferTypeArguments(definition, row);
            if (arguments != null && definition.type() instanceof Type.Row generic) {
                if (!isExpressibleAsGeneric(generic)) {
                    return declareType(
                            structure,
                            row,
                            new TypeDefinition(
                                    definition.id(), "", definition.name(), definition.doc(), List.of(), row),
                            use);
                }
                TypeDeclaration declaration =
                        declareType(definition, generic, definition, use).declaration();
                return new JavaType.Declared(
                        declaration,
                        declaration.typeParameters.isEmpty()
                                ? List.of()
                                : arguments.stream()
                                        .map(argument -> mapType(argument, use.withHint(use.hint() + "Value")))
                                        .toList());
            }
        }
        String hint = row.fields().isEmpty() ? "Unit" : use.hint();
        JavaType.Declared anonymous =
                declareType(structure, row, new TypeDefinition(-1, "", hint, "", List.of(), row), use);
        anonymous.declaration().addNameHint(hint);
        return anonymous;
    }

    /** Whether {@code row} is closed and no row type nested in it contains a type variable. */
    private static boolean isExpressibleAsGeneric(Type.Row row) {
        return row.rest() == null
                && row.getChildren().stream()
                        .noneMatch(part -> part.containsType(inner -> inner instanceof Type.Row && inner.isOpen()));
    }

    /** Returns the type arguments that instantiate {@code definition} to {@code row}; null if unification fails. */
    private static @Nullable List<Type> inferTypeArguments(TypeDefinition definition, Type.Row row) {
        Unifier unifier = new Unifier();
        unifier.unify(definition.type(), row);
        if (!unifier.resolve(definition.type()).toStructuralType().equals(row.toStructuralType())) {
            return null;
        }
        return definition.parameters().stream()
                .map(name -> unifier.resolve(new Type.Unknown(name)))
                .map(type -> type instanceof Type.Unknown ? Type.unit() : type)
                .toList();
    }

    private JavaType.Declared declareType(Object key, Type.Row row, TypeDefinition definition, UseSite outer) {
        TypeDeclaration declaration = declarations.get(key);
        if (declaration == null) {
            String name = getSimpleName(definition);
            String module = modulesByDefinition.get(definition);
            List<String> candidates =
                    List.of(name, (module != null ? JavaNames.toUpperCamel(module) : outer.hint()) + name);
            declaration = new TypeDeclaration(
                    row.kind(), candidates, definition.doc(), row.isOpen() ? definition.parameters() : List.of());
            declarations.put(key, declaration);
            if (row.kind() != Type.RowKind.SUM) {
                checkComponentCount(row.fields().size(), "The type " + name, outer.site());
            }
            UseSite inner = new UseSite(outer.description(), outer.site(), name, definition.parameters());
            for (Map.Entry<String, Type> field : row.fields().entrySet()) {
                String hint = switch (row.kind()) {
                    case SUM -> JavaNames.toUpperCamel(field.getKey()) + "Value";
                    case RECORD -> JavaNames.toUpperCamel(field.getKey());
                    case TUPLE -> name + "Part" + (declaration.members.size() + 1);
                };
                boolean hasNoPayload = row.kind() == Type.RowKind.SUM
                        && field.getValue().toStructuralType().equals(Type.unit());
                declaration.members.put(
                        field.getKey(),
                        hasNoPayload ? Optional.empty() : Optional.of(mapType(field.getValue(), inner.withHint(hint))));
            }
        }
        return new JavaType.Declared(declaration, List.of());
    }

    private static String getSimpleName(TypeDefinition definition) {
        return definition.name().replace("::", "");
    }
}
