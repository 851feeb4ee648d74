package dev.quintmbt.pipeline.codegen;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.quintmbt.core.eval.ConstantFolder;
import dev.quintmbt.core.model.SpecConstant;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueSizes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Evaluates a spec's constants, and generates a static field for each, and their interface for a shared adapter. */
final class ConstantsGenerator {
    static final ClassName ORDERED = RuntimeTypes.SPEC_ADAPTER.peerClass("Ordered");

    private static final long MAX_EVALUATION_COST = 1_000_000;
    private static final int MAX_CONSTANT_SIZE = 500;

    /** In units of {@link LiteralWriter#estimateSize}. All fields are set by one method, which is limited to 64 KB. */
    private static final int MAX_TOTAL_SIZE = 3_000;

    /** A field would obscure a class or package of the same name. */
    private static final Set<String> RESERVED =
            Set.of("BINDING", "History", "Constants", "InstanceConstants", ORDERED.simpleName(), "java", "dev");

    private final JavaTypes types;
    private final List<JavaConstant> constants = new ArrayList<>();
    private int totalSize;

    /** @param value null if it has no Java expression, for the reason {@code omission} */
    private record JavaConstant(
            Symbol symbol,
            String name,
            JavaType type,
            @Nullable Value value,
            String omission) {}

    /** Adds the declarations that only {@code specConstants} need to {@code types}. */
    ConstantsGenerator(List<SpecConstant> specConstants, TypeMapper mapper, JavaTypes types) {
        this.types = types;
        Map<SpecConstant, Optional<Value>> values = evaluateDistinct(specConstants);
        List<JavaType> javaTypes = values.keySet().stream()
                .map(constant -> mapper.mapType(
                        constant.type(),
                        suggestTypeName(constant.symbol().name().simple()),
                        "The constant " + constant.symbol().name(),
                        constant.symbol().site()))
                .toList();
        types.addDeclarations(mapper.getDeclarations(), RESERVED);
        Set<String> reserved = types.listUsedNames();
        reserved.addAll(RESERVED);
        List<String> names = JavaNames.assignMemberNames(
                values.keySet().stream()
                        .map(constant -> constant.symbol().name())
                        .toList(),
                reserved);
        values.forEach((constant, value) -> {
            int index = constants.size();
            String omission = value.map(this::reserveCodeSize)
                    .orElse("it is infinite, has more than " + MAX_CONSTANT_SIZE + " parts, or cannot be evaluated");
            constants.add(new JavaConstant(
                    constant.symbol(),
                    names.get(index),
                    javaTypes.get(index),
                    omission.isEmpty() ? value.orElseThrow() : null,
                    omission));
        });
    }

    /** Each instance has its own copy of the modules that it imports, so a constant can occur several times. */
    private static Map<SpecConstant, Optional<Value>> evaluateDistinct(List<SpecConstant> specConstants) {
        Map<SpecConstant, Optional<Value>> values = new LinkedHashMap<>();
        Set<List<Object>> keys = new HashSet<>();
        for (SpecConstant constant : specConstants) {
            if (TypeMapper.isMappable(constant.type())) {
                Optional<Value> value = ConstantFolder.evaluateConstant(constant.term(), MAX_EVALUATION_COST)
                        .filter(result -> ValueSizes.isAtMost(result, MAX_CONSTANT_SIZE));
                if (keys.add(List.of(constant.symbol().site(), constant.symbol().name(), value))) {
                    values.put(constant, value);
                }
            }
        }
        return values;
    }

    /** Returns a name for an anonymous type of the constant {@code name}, other than the name of its field. */
    private static String suggestTypeName(String name) {
        String hint = JavaNames.toUpperCamel(
                name.equals(name.toUpperCase(Locale.ROOT)) ? name.toLowerCase(Locale.ROOT) : name);
        return hint.equals(name) ? hint + "Value" : hint;
    }

    /** Returns why {@code value} gets no field, or an empty string if it gets one. */
    private String reserveCodeSize(Value value) {
        if (!types.usesBigIntegers() && IntegerWidths.findLongOverflow(value).isPresent()) {
            return "it does not fit a long, and the setting integers is not big";
        }
        // The compiler stores a number or a boolean in the constant pool, without code.
        boolean isPrimitive = value instanceof BoolValue || (value instanceof IntValue && !types.usesBigIntegers());
        int size = isPrimitive ? 0 : LiteralWriter.estimateSize(value);
        if (totalSize + size > MAX_TOTAL_SIZE) {
            return "the constants together are too large for one class";
        }
        totalSize += size;
        return "";
    }

    List<FieldSpec> generateFields() {
        List<FieldSpec> fields = new ArrayList<>();
        for (JavaConstant constant : constants) {
            if (constant.value() != null) {
                CodeBuffer code = new CodeBuffer();
                LiteralWriter.createOrdered(types, code).writeValue(constant.value(), constant.type(), false);
                fields.add(FieldSpec.builder(types.toTypeName(constant.type()), constant.name())
                        .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                        .addJavadoc(SourceEscaper.toJavadoc(constant.symbol().doc()))
                        .initializer(code.toCodeBlock())
                        .build());
            }
        }
        return fields;
    }

    /** Returns a paragraph of documentation for each constant that has no field. */
    String describeOmissions() {
        return constants.stream()
                .filter(constant -> constant.value() == null)
                .map(constant -> "\n\n" + describeOmission(constant))
                .collect(joining());
    }

    private static String describeOmission(JavaConstant constant) {
        return "The constant " + constant.symbol().name() + " has no Java value, since " + constant.omission() + ".";
    }

    /** Generates the interface {@code name}. It depends on the types of the constants, and not on their values. */
    TypeSpec generateInterface(ClassName name) {
        TypeSpec.Builder type = TypeSpec.interfaceBuilder(name)
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc("The constants of the instance that an adapter is run for.\n");
        constants.forEach(constant -> type.addMethod(createAccessorBuilder(constant)
                .addModifiers(Modifier.ABSTRACT)
                .addJavadoc(SourceEscaper.toJavadoc(constant.symbol().doc()))
                .build()));
        return type.build();
    }

    /** Generates the class {@code name}, which implements {@code superinterface} with the static fields. */
    TypeSpec generateImplementation(ClassName name, ClassName superinterface) {
        TypeSpec.Builder type = TypeSpec.classBuilder(name)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .addSuperinterface(superinterface);
        constants.forEach(constant -> type.addMethod(createAccessorBuilder(constant)
                .addAnnotation(Override.class)
                .addStatement(
                        constant.value() == null
                                ? CodeBlock.of(
                                        "throw new $T($S)",
                                        UnsupportedOperationException.class,
                                        describeOmission(constant))
                                : CodeBlock.of("return $N", constant.name()))
                .build()));
        return type.build();
    }

    private MethodSpec.Builder createAccessorBuilder(JavaConstant constant) {
        return MethodSpec.methodBuilder(constant.name())
                .addModifiers(Modifier.PUBLIC)
                .returns(types.toTypeName(constant.type()));
    }
}
