package dev.quintmbt.pipeline.codegen;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import dev.quintmbt.core.term.QualifiedName;
import dev.quintmbt.core.type.Type;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;

/** The Java names and declarations of a spec's types. */
final class JavaTypes {
    /** Simple names that generated code and adapters use unqualified, so a generated type must not shadow them. */
    private static final Set<String> RESERVED = Set.of(
            "Adapter",
            "State",
            "Check",
            "String",
            "Object",
            "Long",
            "Boolean",
            "BigInteger",
            "Set",
            "List",
            "Map",
            "Optional",
            "Class",
            "Callable",
            "Exception",
            "Override",
            "Record",
            "Enum",
            "Replay",
            "Observation",
            "SpecAdapter",
            "SpecCheck",
            "Recorder",
            "SpecRecorder",
            "SpecBinding",
            "QuintName",
            "Test",
            "Tag");

    private final ClassName specClassName;
    private final boolean bigIntegers;
    private final Map<TypeDeclaration, ClassName> classNames = new LinkedHashMap<>();

    JavaTypes(ClassName specClassName, List<TypeDeclaration> declarations, boolean bigIntegers) {
        this.specClassName = specClassName;
        this.bigIntegers = bigIntegers;
        addDeclarations(declarations, Set.of());
    }

    /** Names those of {@code declarations} that are new. The other declarations keep their names. */
    void addDeclarations(List<TypeDeclaration> declarations, Set<String> reservedNames) {
        Set<String> reserved = listUsedNames();
        reserved.addAll(reservedNames);
        List<TypeDeclaration> added = declarations.stream()
                .filter(declaration -> !classNames.containsKey(declaration))
                .toList();
        List<String> assigned = JavaNames.assignTypeNames(
                added.stream().map(TypeDeclaration::getCandidateNames).toList(), reserved);
        for (int i = 0; i < added.size(); i++) {
            classNames.put(added.get(i), specClassName.nestedClass(assigned.get(i)));
        }
    }

    /** Returns a modifiable set of the simple names of the types that generated code uses. */
    Set<String> listUsedNames() {
        Set<String> names = new HashSet<>(RESERVED);
        names.add(specClassName.simpleName());
        classNames.values().forEach(type -> names.add(type.simpleName()));
        return names;
    }

    /** Returns {@code name}, with trailing underscores if a type of the spec has it. */
    String allocateNestedName(String name) {
        return listUsedNames().stream().anyMatch(name::equalsIgnoreCase) ? allocateNestedName(name + "_") : name;
    }

    boolean usesBigIntegers() {
        return bigIntegers;
    }

    /** Returns the JavaPoet name of {@code type}, unboxed if it is primitive. */
    TypeName toTypeName(JavaType type) {
        return switch (type) {
            case JavaType.Scalar.BOOLEAN -> TypeName.BOOLEAN;
            case JavaType.Scalar.INTEGER -> bigIntegers ? ClassName.get(BigInteger.class) : TypeName.LONG;
            case JavaType.Scalar.STRING -> ClassName.get(String.class);
            case JavaType.Container container ->
                parameterizeType(ClassName.get(container.raw()), container.arguments());
            case JavaType.Declared declared ->
                parameterizeType(getClassName(declared.declaration()), declared.arguments());
            case JavaType.Parameter parameter -> createTypeVariable(parameter.name());
        };
    }

    ClassName getClassName(TypeDeclaration declaration) {
        return requireNonNull(classNames.get(declaration));
    }

    /** Returns the Java name of each field, constant or variant of {@code declaration}, keyed by Quint name. */
    Map<String, String> assignMemberNames(TypeDeclaration declaration) {
        List<String> specNames = List.copyOf(declaration.members.keySet());
        List<String> javaNames = switch (declaration.kind) {
            case TUPLE ->
                IntStream.rangeClosed(1, specNames.size())
                        .mapToObj(ordinal -> "_" + ordinal)
                        .toList();
            case RECORD ->
                JavaNames.assignMemberNames(
                        specNames.stream()
                                .map(name -> QualifiedName.of(List.of(), name))
                                .toList(),
                        Set.of());
            case SUM ->
                declaration.isEnum()
                        ? JavaNames.assignVariableNames(specNames)
                        : JavaNames.assignTypeNames(
                                specNames.stream().map(List::of).toList(),
                                Set.of(
                                        specClassName.simpleName(),
                                        getClassName(declaration).simpleName()));
        };
        Map<String, String> byName = new LinkedHashMap<>();
        specNames.forEach(name -> byName.put(name, javaNames.get(byName.size())));
        return byName;
    }

    List<TypeSpec> generateDeclarations() {
        return classNames.keySet().stream().map(this::generateDeclaration).toList();
    }

    private TypeSpec generateDeclaration(TypeDeclaration declaration) {
        String name = getClassName(declaration).simpleName();
        TypeSpec.Builder type = declaration.isEnum()
                ? createEnumBuilder(name, declaration)
                : declaration.kind == Type.RowKind.SUM
                        ? createSealedInterfaceBuilder(name, declaration)
                        : createRecordBuilder(name, declaration);
        return type.addModifiers(Modifier.PUBLIC)
                .addJavadoc(SourceEscaper.toJavadoc(declaration.doc))
                .build();
    }

    private TypeSpec.Builder createEnumBuilder(String name, TypeDeclaration declaration) {
        TypeSpec.Builder type = TypeSpec.enumBuilder(name);
        assignMemberNames(declaration)
                .forEach((label, constant) -> type.addEnumConstant(
                        constant,
                        TypeSpec.anonymousClassBuilder("")
                                .addAnnotations(SourceEscaper.createQuintNameAnnotation(label, constant))
                                .build()));
        return type;
    }

    private TypeSpec.Builder createRecordBuilder(String name, TypeDeclaration declaration) {
        MethodSpec.Builder components = MethodSpec.constructorBuilder();
        assignMemberNames(declaration)
                .forEach((field, component) -> components.addParameter(ParameterSpec.builder(
                                toTypeName(requireNonNull(declaration.members.get(field))
                                        .orElseThrow()),
                                component)
                        .addAnnotations(
                                declaration.kind == Type.RowKind.TUPLE
                                        ? List.of()
                                        : SourceEscaper.createQuintNameAnnotation(field, component))
                        .build()));
        return TypeSpec.recordBuilder(name)
                .addTypeVariables(createTypeVariables(declaration))
                .recordConstructor(components.build());
    }

    private TypeSpec.Builder createSealedInterfaceBuilder(String name, TypeDeclaration declaration) {
        List<TypeVariableName> variables = createTypeVariables(declaration);
        TypeName self = variables.isEmpty()
                ? getClassName(declaration)
                : ParameterizedTypeName.get(getClassName(declaration), variables.toArray(TypeName[]::new));
        TypeSpec.Builder type =
                TypeSpec.interfaceBuilder(name).addModifiers(Modifier.SEALED).addTypeVariables(variables);
        assignMemberNames(declaration).forEach((label, variant) -> {
            MethodSpec.Builder components = MethodSpec.constructorBuilder();
            requireNonNull(declaration.members.get(label))
                    .ifPresent(payload -> components.addParameter(toTypeName(payload), "value"));
            type.addType(TypeSpec.recordBuilder(variant)
                    .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                    .addAnnotations(SourceEscaper.createQuintNameAnnotation(label, variant))
                    .addTypeVariables(variables)
                    .addSuperinterface(self)
                    .recordConstructor(components.build())
                    .build());
        });
        return type;
    }

    private TypeName parameterizeType(ClassName raw, List<JavaType> arguments) {
        return arguments.isEmpty()
                ? raw
                : ParameterizedTypeName.get(
                        raw,
                        arguments.stream()
                                .map(argument -> toTypeName(argument).box())
                                .toArray(TypeName[]::new));
    }

    private List<TypeVariableName> createTypeVariables(TypeDeclaration declaration) {
        return declaration.typeParameters.stream().map(this::createTypeVariable).toList();
    }

    /** Returns a type variable for {@code parameter} whose name shadows no type or variant. */
    private TypeVariableName createTypeVariable(String parameter) {
        Set<String> usedNames = new HashSet<>(RESERVED);
        classNames.forEach((declaration, name) -> {
            usedNames.add(name.simpleName());
            usedNames.addAll(declaration.members.keySet());
        });
        String name = parameter.substring(0, 1).toUpperCase(Locale.ROOT) + parameter.substring(1);
        while (usedNames.contains(name)) {
            name += "_";
        }
        return TypeVariableName.get(name);
    }
}
