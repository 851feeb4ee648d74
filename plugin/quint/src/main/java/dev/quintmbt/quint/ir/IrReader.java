package dev.quintmbt.quint.ir;

import dev.quintmbt.core.source.SourceFiles;
import dev.quintmbt.core.source.SourceMap;
import dev.quintmbt.core.source.SourceRange;
import dev.quintmbt.core.type.Type;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.quint.ir.Declaration.Definition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Deserializes the bridge's JSON response to a {@code load} request into a {@link Program}. */
public final class IrReader {
    private final List<Type> typeTable = new ArrayList<>();
    private final Map<Integer, Type> types = new HashMap<>();
    private final Map<Integer, SourceRange> locations = new HashMap<>();
    private final Map<String, StrValue> internedStrings = new HashMap<>();

    private IrReader() {}

    public static Program read(JsonNode response) {
        IrReader reader = new IrReader();
        JsonNode program = response.path("program");
        program.path("types").forEach(type -> reader.typeTable.add(reader.readType(type)));
        Map<String, QuintModule> modules = new LinkedHashMap<>();
        for (JsonNode module : program.path("modules")) {
            List<Declaration> declarations = readList(module.path("declarations"), reader::readDeclaration);
            modules.put(
                    readName(module),
                    new QuintModule(reader.registerNode(module), readName(module), readDoc(module), declarations));
        }
        return new Program(modules, reader.types, new SourceMap(reader.locations, readSources(response)));
    }

    public static SourceFiles readSources(JsonNode response) {
        Map<String, String> texts = new LinkedHashMap<>();
        response.path("sources")
                .forEach(source -> texts.put(
                        source.path("path").asString(""), source.path("text").asString("")));
        return new SourceFiles(texts);
    }

    public static @Nullable SourceRange readLocation(JsonNode node) {
        if (node.size() == 0) {
            return null;
        }
        int[] coordinates =
                IntStream.rangeClosed(1, 4).map(i -> node.path(i).asInt(0) + 1).toArray();
        return new SourceRange(
                node.path(0).asString(""), coordinates[0], coordinates[1], coordinates[2], coordinates[3]);
    }

    private Declaration readDeclaration(JsonNode node) {
        int id = registerNode(node);
        String kind = node.path("kind").asString("");
        String module = node.path("protoName").asString("");
        String qualifier = node.path("qualifiedName").stringValue(null);
        return switch (kind) {
            case "var" -> new Declaration.Var(id, readName(node), readDoc(node));
            case "const" -> new Declaration.Const(id, readName(node), readDoc(node));
            case "def" -> readDefinition(node);
            case "assume" -> new Declaration.Assumption(id, readName(node), readExpr(node.path("assumption")));
            case "typedef" ->
                new Declaration.TypeDeclaration(
                        id,
                        readName(node),
                        readDoc(node),
                        readList(node.path("params"), JsonNode::asString),
                        types.getOrDefault(id, Type.Basic.OPAQUE));
            case "instance" -> {
                Map<String, Expr> overrides = new LinkedHashMap<>();
                node.path("overrides").forEach(pair -> overrides.put(readName(pair.path(0)), readExpr(pair.path(1))));
                yield new Declaration.Instance(id, module, qualifier, overrides);
            }
            case "import", "export" -> {
                String importedName = node.path("defName").stringValue(null);
                yield new Declaration.Import(
                        id,
                        module,
                        importedName != null ? null : qualifier != null ? qualifier : module,
                        "*".equals(importedName) ? null : importedName,
                        kind.equals("export"));
            }
            default -> throw new IllegalArgumentException("Unknown kind of declaration: " + kind);
        };
    }

    private Definition readDefinition(JsonNode node) {
        String qualifier = node.path("qualifier").asString("").toUpperCase(Locale.ROOT);
        return new Definition(
                registerNode(node),
                readName(node),
                readDoc(node),
                Declaration.Qualifier.valueOf(qualifier),
                readExpr(node.path("expr")));
    }

    private Expr readExpr(JsonNode node) {
        int id = registerNode(node);
        int target = node.hasNonNull("ref") ? node.path("ref").asInt(0) : Expr.BUILT_IN;
        JsonNode value = node.path("value");
        return switch (node.path("kind").asString("")) {
            case "bool" -> new Expr.Literal(id, BoolValue.of(value.asString("").equals("true")));
            case "int" -> new Expr.Literal(id, IntValue.parse(value.asString("")));
            case "str" -> new Expr.Literal(id, internedStrings.computeIfAbsent(value.asString(""), StrValue::of));
            case "name" -> new Expr.Name(id, readName(node), target);
            case "app" ->
                new Expr.Apply(
                        id,
                        new Expr.Name(id, node.path("opcode").asString(""), target),
                        readList(node.path("args"), this::readExpr));
            case "lambda" ->
                new Expr.Lambda(
                        id,
                        readList(
                                node.path("params"),
                                parameter -> new Expr.Parameter(registerNode(parameter), readName(parameter))),
                        readExpr(node.path("expr")));
            case "let" -> new Expr.Let(id, readDefinition(node.path("opdef")), readExpr(node.path("expr")));
            default ->
                throw new IllegalArgumentException(
                        "Unknown kind of expression: " + node.path("kind").asString(""));
        };
    }

    private Type readType(JsonNode entry) {
        return switch (entry.path(0).asString("")) {
            case "bool" -> Type.Basic.BOOL;
            case "int" -> Type.Basic.INT;
            case "str" -> Type.Basic.STR;
            case "set" -> readAppliedType(Type.Constructor.SET, entry);
            case "list" -> readAppliedType(Type.Constructor.LIST, entry);
            case "fun" -> readAppliedType(Type.Constructor.MAP, entry);
            case "oper" -> readAppliedType(Type.Constructor.OPERATOR, entry);
            case "tup" -> readRowType(Type.RowKind.TUPLE, entry);
            case "rec" -> readRowType(Type.RowKind.RECORD, entry);
            case "sum" -> readRowType(Type.RowKind.SUM, entry);
            case "var" -> new Type.Unknown(entry.path(1).asString(""));
            default ->
                entry.size() == 3
                        ? new Type.Alias(entry.path(1).asInt(0), readTypeReference(entry, 2))
                        : Type.Basic.OPAQUE;
        };
    }

    private Type readAppliedType(Type.Constructor constructor, JsonNode entry) {
        return new Type.Applied(
                constructor,
                IntStream.range(1, entry.size())
                        .mapToObj(i -> readTypeReference(entry, i))
                        .toList());
    }

    private Type readRowType(Type.RowKind kind, JsonNode entry) {
        Map<String, Type> fields = kind == Type.RowKind.TUPLE
                ? new TreeMap<>(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                : new LinkedHashMap<>();
        for (int i = 1; i + 1 < entry.size(); i += 2) {
            fields.put(entry.path(i).asString(""), readTypeReference(entry, i + 1));
        }
        return new Type.Row(
                kind,
                fields,
                entry.size() % 2 == 0 ? entry.path(entry.size() - 1).asString("") : null);
    }

    private Type readTypeReference(JsonNode entry, int index) {
        return typeTable.get(entry.path(index).asInt(0));
    }

    /** Records the type and location of {@code node}, and returns its id. */
    private int registerNode(JsonNode node) {
        int id = node.path("id").asInt(0);
        if (node.hasNonNull("type")) {
            types.put(id, typeTable.get(node.path("type").asInt(0)));
        }
        SourceRange range = readLocation(node.path("at"));
        if (range != null) {
            locations.put(id, range);
        }
        return id;
    }

    private static String readName(JsonNode node) {
        return node.path("name").asString("");
    }

    private static String readDoc(JsonNode node) {
        return node.path("doc").asString("");
    }

    private static <T> List<T> readList(JsonNode array, Function<JsonNode, T> elementReader) {
        List<T> items = new ArrayList<>(array.size());
        array.forEach(item -> items.add(elementReader.apply(item)));
        return items;
    }
}
