package dev.quintmbt.quint.ir;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.source.Sites;
import dev.quintmbt.core.source.SourcePrinter;
import dev.quintmbt.core.type.Type;
import dev.quintmbt.core.value.StrValue;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Indexes a program's expressions and top-level declarations by id, and prints them without comments or layout. */
public final class CanonicalPrinter implements SourcePrinter {
    private static final Map<String, String> INFIX_SYMBOLS = Map.ofEntries(
            Map.entry("eq", "=="),
            Map.entry("neq", "!="),
            Map.entry("ilt", "<"),
            Map.entry("ilte", "<="),
            Map.entry("igt", ">"),
            Map.entry("igte", ">="),
            Map.entry("iadd", "+"),
            Map.entry("isub", "-"),
            Map.entry("imul", "*"),
            Map.entry("idiv", "/"),
            Map.entry("imod", "%"),
            Map.entry("ipow", "^"),
            Map.entry("and", "and"),
            Map.entry("or", "or"),
            Map.entry("implies", "implies"),
            Map.entry("iff", "iff"));
    private static final Set<String> PREFIX_OPERATORS =
            Set.of("not", "Set", "List", "Map", "Tup", "Rec", "tuples", "range", "ite");

    private final Program program;
    private final Map<Integer, Expr> expressions = new HashMap<>();
    private final Map<Integer, Declaration> enclosingDeclarations = new HashMap<>();

    public CanonicalPrinter(Program program) {
        this.program = program;
        for (QuintModule module : program.modules().values()) {
            for (Declaration declaration : module.declarations()) {
                enclosingDeclarations.put(declaration.id(), declaration);
                listBodies(declaration).forEach(body -> indexExpression(body, declaration));
            }
        }
    }

    private void indexExpression(Expr expr, Declaration owner) {
        expressions.put(expr.id(), expr);
        enclosingDeclarations.putIfAbsent(expr.id(), owner);
        switch (expr) {
            case Expr.Literal _, Expr.Name _ -> {}
            case Expr.Apply apply -> apply.arguments().forEach(argument -> indexExpression(argument, owner));
            case Expr.Lambda lambda -> indexExpression(lambda.body(), owner);
            case Expr.Let let -> {
                enclosingDeclarations.putIfAbsent(let.definition().id(), owner);
                indexExpression(let.definition().body(), owner);
                indexExpression(let.body(), owner);
            }
        }
    }

    /** Returns the source symbol of {@code builtin} if it is an infix operator, otherwise {@code builtin} itself. */
    public static String getInfixSymbol(String builtin) {
        return INFIX_SYMBOLS.getOrDefault(builtin, builtin);
    }

    @Override
    public String printExpression(int id) {
        Expr expr = expressions.get(Sites.toSourceId(id));
        return expr == null ? "" : printExpr(expr, false).replace("\n", "\\n");
    }

    @Override
    public String printDeclaration(int id) {
        Declaration owner = enclosingDeclarations.get(Sites.toSourceId(id));
        if (owner == null) {
            return program.modules().values().stream()
                    .filter(module -> module.id() == id)
                    .map(this::printModule)
                    .collect(joining());
        }
        String head = owner instanceof Declaration.Definition definition
                ? printQualifier(definition.qualifier()) + " " + definition.name()
                : owner instanceof Declaration.Named named
                        ? named.name() + ": " + printType(program.typeOf(owner.id()))
                        : "";
        return head
                + listBodies(owner).stream()
                        .map(body -> " " + printExpr(body, false))
                        .collect(joining());
    }

    private String printModule(QuintModule module) {
        return module.declarations().stream()
                .map(declaration -> printDeclaration(declaration.id()))
                .sorted()
                .collect(joining("\n"));
    }

    /** Waiver hashes include this text and that of types, so neither may depend on the name of an enum constant. */
    private static String printQualifier(Declaration.Qualifier qualifier) {
        return switch (qualifier) {
            case PUREVAL -> "PUREVAL";
            case PUREDEF -> "PUREDEF";
            case VAL -> "VAL";
            case DEF -> "DEF";
            case NONDET -> "NONDET";
            case ACTION -> "ACTION";
            case RUN -> "RUN";
            case TEMPORAL -> "TEMPORAL";
            case INVARIANT -> "INVARIANT";
            case OBSERVATION -> "OBSERVATION";
        };
    }

    private static String printType(Type type) {
        Type unaliased = type.resolveAliases();
        String head = switch (unaliased) {
            case Type.Applied applied ->
                switch (applied.constructor()) {
                    case SET -> "SET";
                    case LIST -> "LIST";
                    case MAP -> "MAP";
                    case OPERATOR -> "OPERATOR";
                };
            case Type.Row row ->
                switch (row.kind()) {
                            case TUPLE -> "TUPLE";
                            case RECORD -> "RECORD";
                            case SUM -> "SUM";
                        }
                        + row.fields().keySet();
            case Type.Basic.BOOL -> "BOOL";
            case Type.Basic.INT -> "INT";
            case Type.Basic.STR -> "STR";
            case Type.Basic.OPAQUE -> "OPAQUE";
            case Type.Alias _, Type.Unknown _ -> "?";
        };
        return head
                + unaliased.getChildren().stream()
                        .map(CanonicalPrinter::printType)
                        .toList();
    }

    private static Collection<Expr> listBodies(Declaration declaration) {
        if (declaration instanceof Declaration.Definition definition) {
            return List.of(definition.body());
        } else if (declaration instanceof Declaration.Assumption assumption) {
            return List.of(assumption.condition());
        }
        return declaration instanceof Declaration.Instance instance
                ? instance.overrides().values()
                : List.of();
    }

    private static String printExpr(Expr expr, boolean parenthesize) {
        return switch (expr) {
            case Expr.Literal literal -> literal.value().toString();
            case Expr.Name name -> normalizeName(name.name());
            case Expr.Lambda lambda ->
                lambda.parameters().stream()
                                .map(parameter -> normalizeName(parameter.name()))
                                .collect(joining(", ", "(", ") => "))
                        + printExpr(lambda.body(), false);
            case Expr.Let let -> {
                String keyword = let.definition().qualifier() == Declaration.Qualifier.NONDET ? "nondet " : "val ";
                yield "{ " + keyword + normalizeName(let.definition().name()) + " = "
                        + printExpr(let.definition().body(), false) + "; " + printExpr(let.body(), false) + " }";
            }
            case Expr.Apply apply -> printApplication(apply, parenthesize);
        };
    }

    private static String printApplication(Expr.Apply apply, boolean parenthesize) {
        String operator = apply.operator().name();
        List<Expr> arguments = apply.arguments();
        if (INFIX_SYMBOLS.containsKey(operator) || operator.equals("assign")) {
            String text = arguments.stream()
                    .map(argument -> printExpr(argument, INFIX_SYMBOLS.containsKey(operator)))
                    .collect(joining(operator.equals("assign") ? "' = " : " " + getInfixSymbol(operator) + " "));
            return parenthesize ? "(" + text + ")" : text;
        } else if (operator.equals("field")
                && arguments.get(1) instanceof Expr.Literal field
                && field.value() instanceof StrValue name) {
            return printExpr(arguments.get(0), true) + "." + name.getText();
        } else if (operator.equals("actionAll") || operator.equals("actionAny")) {
            return (operator.equals("actionAll") ? "all { " : "any { ") + printArguments(arguments) + " }";
        }
        return apply.operator().target() != Expr.BUILT_IN || PREFIX_OPERATORS.contains(operator) || arguments.isEmpty()
                ? operator + "(" + printArguments(arguments) + ")"
                : printExpr(arguments.get(0), true) + "." + operator + "("
                        + printArguments(arguments.subList(1, arguments.size())) + ")";
    }

    private static String printArguments(List<Expr> exprs) {
        return exprs.stream().map(expr -> printExpr(expr, false)).collect(joining(", "));
    }

    /** Strips the numeric suffix of a name generated by Quint, which depends on all preceding source in the file. */
    private static String normalizeName(String name) {
        return name.replaceFirst("^(_*quint[A-Za-z_]+)\\d+$", "$1");
    }
}
