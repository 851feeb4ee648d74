package dev.quintmbt.pipeline.codegen;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.CompositeValue;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueStructure;
import dev.quintmbt.core.value.VariantValue;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes values as Java expressions. */
final class LiteralWriter {
    private static final int MAX_MAP_OF_ENTRIES = 10;
    private static final int CHARACTERS_PER_SIZE_UNIT = 16;

    private final JavaTypes types;
    private final CodeBuffer code;
    private final boolean keepsOrder;
    private final List<TypeArgument> typeArguments;

    private record TypeArgument(JavaType type, LiteralWriter context) {}

    LiteralWriter(JavaTypes types, CodeBuffer code) {
        this(types, code, false, List.of());
    }

    /** Returns a writer whose sets and maps iterate in Quint's order. That of {@code Set.of} differs between runs. */
    static LiteralWriter createOrdered(JavaTypes types, CodeBuffer code) {
        return new LiteralWriter(types, code, true, List.of());
    }

    private LiteralWriter(JavaTypes types, CodeBuffer code, boolean keepsOrder, List<TypeArgument> typeArguments) {
        this.keepsOrder = keepsOrder;
        this.types = types;
        this.code = code;
        this.typeArguments = typeArguments;
    }

    /** Estimates the code size of {@code value} as a number of expressions. */
    static int estimateSize(Value value) {
        int size = 1
                + (value instanceof StrValue string
                        ? string.getText().length() / CHARACTERS_PER_SIZE_UNIT
                        : value instanceof IntValue number
                                ? number.toBigInteger().bitLength() / 256
                                : 0);
        for (Value part : ValueStructure.getChildren(value)) {
            size += estimateSize(part);
        }
        return size;
    }

    /** @param boxed whether the target type is boxed, in which case Java does not widen an {@code int} literal */
    void writeValue(Value value, JavaType type, boolean boxed) {
        if (type instanceof JavaType.Parameter parameter) {
            TypeArgument argument = typeArguments.get(parameter.index());
            argument.context().writeValue(value, argument.type(), true);
        } else if (value instanceof IntValue number) {
            writeInteger(number, boxed);
        } else if (value instanceof StrValue string) {
            code.appendText(SourceEscaper.toStringLiteral(string.getText()));
        } else if (type instanceof JavaType.Container container && value instanceof MapValue map) {
            writeMap(map, container);
        } else if (type instanceof JavaType.Container container) {
            List<Value> items = ValueStructure.getChildren(value);
            boolean isOrderedSet = keepsOrder && container.raw() == Set.class;
            code.appendType(isOrderedSet ? ConstantsGenerator.ORDERED : container.raw())
                    .appendText(isOrderedSet ? ".setOf" : ".of")
                    .appendArguments(
                            items.size(),
                            i -> writeValue(items.get(i), container.arguments().get(0), true));
        } else if (type instanceof JavaType.Declared declared) {
            List<TypeArgument> arguments = declared.arguments().stream()
                    .map(argument -> new TypeArgument(argument, this))
                    .toList();
            new LiteralWriter(types, code, keepsOrder, arguments).writeDeclared(value, declared.declaration());
        } else {
            code.appendText(String.valueOf(BoolValue.isTrue(value)));
        }
    }

    private void writeInteger(IntValue number, boolean boxed) {
        long value = number.toClampedLong();
        String digits = value + (value != (int) value || (boxed && !types.usesBigIntegers()) ? "L" : "");
        if (!number.fitsLong()) {
            code.appendText("new ").appendType(BigInteger.class).appendText("(\"" + number.toDecimalString() + "\")");
        } else if (types.usesBigIntegers()) {
            code.appendType(BigInteger.class).appendText(".valueOf(" + digits + ")");
        } else {
            code.appendText(digits);
        }
    }

    private void writeMap(MapValue map, JavaType.Container type) {
        int size = map.getValues().length;
        if (size <= MAX_MAP_OF_ENTRIES && !keepsOrder) {
            code.appendType(Map.class).appendText(".of").appendArguments(size, i -> writeEntry(map, i, type));
            return;
        }
        code.appendType(keepsOrder ? ConstantsGenerator.ORDERED : Map.class)
                .appendText(keepsOrder ? ".mapOf" : ".ofEntries");
        code.appendArguments(size, i -> {
            code.appendType(Map.class).appendText(".entry(");
            writeEntry(map, i, type);
            code.appendText(")");
        });
    }

    private void writeEntry(MapValue map, int index, JavaType.Container type) {
        writeValue(map.getKeys().getElement(index), type.arguments().get(0), true);
        code.appendText(", ");
        writeValue(map.getValues()[index], type.arguments().get(1), true);
    }

    private void writeDeclared(Value value, TypeDeclaration declaration) {
        ClassName name = types.getClassName(declaration);
        String diamond = declaration.typeParameters.isEmpty() ? "" : "<>";
        if (value instanceof VariantValue variant) {
            String member = requireNonNull(types.assignMemberNames(declaration).get(variant.getLabel()));
            Optional<JavaType> payload = requireNonNull(declaration.members.get(variant.getLabel()));
            if (declaration.isEnum()) {
                code.appendType(name).appendText("." + member);
            } else {
                code.appendText("new ").appendType(name.nestedClass(member)).appendText(diamond + "(");
                payload.ifPresent(type -> writeValue(variant.getPayload(), type, false));
                code.appendText(")");
            }
            return;
        }
        List<String> fields = List.copyOf(declaration.members.keySet());
        code.appendText("new ").appendType(name).appendText(diamond).appendArguments(fields.size(), i -> {
            Value part = value instanceof RecordValue record
                    ? record.get(fields.get(i))
                    : ((CompositeValue) value).getItems()[i];
            writeValue(
                    requireNonNull(part),
                    requireNonNull(declaration.members.get(fields.get(i))).orElseThrow(),
                    false);
        });
    }
}
