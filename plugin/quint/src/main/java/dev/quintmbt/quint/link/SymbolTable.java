package dev.quintmbt.quint.link;

import dev.quintmbt.core.term.QualifiedName;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.type.TypeDefinition;
import dev.quintmbt.quint.ir.Declaration;
import dev.quintmbt.quint.link.Scope.Member;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Converts the declarations that are reachable from a main module to symbols. */
final class SymbolTable {
    private final List<Scope> scopes;
    private final Map<Member, String> visibleNames = new HashMap<>();
    private final Map<Member, Symbol> symbols = new HashMap<>();

    SymbolTable(Scope main) {
        this.scopes = List.copyOf(main.getReachableScopes());
        main.getVisibleMembers().forEach((name, member) -> visibleNames.putIfAbsent(member, name));
    }

    List<Scope> getScopes() {
        return scopes;
    }

    Symbol toSymbol(Member member) {
        return symbols.computeIfAbsent(member, _ -> {
            Declaration.Named declaration = member.declaration();
            return new Symbol(
                    declaration.id(),
                    getKind(declaration),
                    member.name(),
                    declaration.name(),
                    member.scope().getModule().name(),
                    scopes.indexOf(member.scope()),
                    declaration instanceof Declaration.Definition definition
                            ? definition.parameters().size()
                            : 0,
                    declaration.doc(),
                    visibleNames.get(member));
        });
    }

    Symbol toModuleSymbol(Scope scope) {
        return createSymbol(
                Symbol.Kind.MODULE,
                scope.getModule().id(),
                scope.getModule().name(),
                scope.getModule().doc(),
                scope);
    }

    List<Symbol> listSymbols() {
        List<Symbol> allSymbols = new ArrayList<>();
        for (Scope scope : scopes) {
            scope.getModule()
                    .listDeclarations(Declaration.Named.class)
                    .forEach(declaration -> allSymbols.add(toSymbol(new Member(declaration, scope))));
            allSymbols.add(toModuleSymbol(scope));
            scope.getModule()
                    .listDeclarations(Declaration.TypeDeclaration.class)
                    .forEach(type ->
                            allSymbols.add(createSymbol(Symbol.Kind.TYPE, type.id(), type.name(), type.doc(), scope)));
        }
        return List.copyOf(allSymbols);
    }

    List<TypeDefinition> listTypeDefinitions() {
        return scopes.stream()
                .flatMap(scope -> scope.getModule().listDeclarations(Declaration.TypeDeclaration.class).stream()
                        .sorted(Comparator.comparingInt(Declaration::id))
                        .map(type -> new TypeDefinition(
                                type.id(),
                                scope.getModule().name(),
                                type.name(),
                                type.doc(),
                                type.parameters(),
                                type.type())))
                .distinct()
                .toList();
    }

    /** Returns the candidate names of {@code variable} in traces, shortest first. */
    List<String> listNameCandidates(Symbol variable) {
        List<String> instance = getInstanceQualifiers(variable);
        return List.of(
                QualifiedName.of(instance, variable.declaredName()).toString(),
                variable.name().toString(),
                QualifiedName.of(instance, variable.module() + "::" + variable.declaredName())
                        .toString());
    }

    List<String> getInstanceQualifiers(Symbol symbol) {
        return scopes.get(symbol.instance()).getInstanceQualifiers();
    }

    private Symbol createSymbol(Symbol.Kind kind, int site, String name, String doc, Scope scope) {
        return new Symbol(
                site,
                kind,
                QualifiedName.of(List.of(), name),
                name,
                scope.getModule().name(),
                scopes.indexOf(scope),
                0,
                doc,
                null);
    }

    private static Symbol.Kind getKind(Declaration.Named declaration) {
        return switch (declaration) {
            case Declaration.Var _ -> Symbol.Kind.VARIABLE;
            case Declaration.Const _ -> Symbol.Kind.CONSTANT;
            case Declaration.Definition definition ->
                switch (definition.qualifier()) {
                    case ACTION -> Symbol.Kind.ACTION;
                    case RUN -> Symbol.Kind.RUN;
                    case TEMPORAL -> Symbol.Kind.TEMPORAL;
                    default -> definition.isConstructor() ? Symbol.Kind.CONSTRUCTOR : Symbol.Kind.VALUE;
                };
        };
    }
}
