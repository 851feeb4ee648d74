package dev.quintmbt.quint.link;

import dev.quintmbt.core.source.SourceRange;
import dev.quintmbt.core.type.Type;
import dev.quintmbt.quint.ir.Declaration;
import dev.quintmbt.quint.ir.Program;
import dev.quintmbt.quint.ir.QuintModule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A model, property, test or assumption that a build must evaluate, unless the setting {@code ignore} lists it.
 *
 * @param name the module name if {@code kind} is {@code MODEL}
 */
public record DeclaredCheck(
        Kind kind, String module, String name, @Nullable SourceRange at) {
    public enum Kind {
        /** A module with variables. */
        MODEL,
        INVARIANT,
        TEMPORAL_PROPERTY,
        TEST,
        ASSUMPTION
    }

    /** Lists the checks in all files of {@code program}, in source order. */
    public static List<DeclaredCheck> findAll(Program program) {
        List<DeclaredCheck> checks = new ArrayList<>();
        Set<Integer> defaultTemporalIds =
                TemporalDefaults.findIds(program, program.modules().values());
        for (QuintModule module : program.modules().values()) {
            if (!module.listDeclarations(Declaration.Var.class).isEmpty()) {
                checks.add(ofModel(program, module));
            }
            module.declarations().stream()
                    .sorted(Comparator.comparingInt(Declaration::id))
                    .forEach(declaration -> of(program, module, declaration)
                            .filter(check -> check.kind() != Kind.TEMPORAL_PROPERTY
                                    || defaultTemporalIds.contains(declaration.id()))
                            .ifPresent(checks::add));
        }
        return checks;
    }

    static DeclaredCheck ofModel(Program program, QuintModule module) {
        return new DeclaredCheck(Kind.MODEL, module.name(), module.name(), program.locationOf(module.id()));
    }

    static Optional<DeclaredCheck> of(Program program, QuintModule module, Declaration declaration) {
        SourceRange at = program.locationOf(declaration.id());
        return Optional.ofNullable(
                switch (declaration) {
                    case Declaration.Assumption assumption ->
                        new DeclaredCheck(Kind.ASSUMPTION, module.name(), assumption.name(), at);
                    case Declaration.Definition definition
                    when definition.qualifier() == Declaration.Qualifier.INVARIANT ->
                        new DeclaredCheck(Kind.INVARIANT, module.name(), definition.name(), at);
                    case Declaration.Definition definition
                    when isTemporalProperty(program, definition) ->
                        new DeclaredCheck(Kind.TEMPORAL_PROPERTY, module.name(), definition.name(), at);
                    case Declaration.Definition definition
                    when isTest(program, definition) ->
                        new DeclaredCheck(Kind.TEST, module.name(), definition.name(), at);
                    default -> null;
                });
    }

    static boolean isTemporalProperty(Program program, Declaration.Definition definition) {
        return definition.qualifier() == Declaration.Qualifier.TEMPORAL && isCondition(program, definition);
    }

    static boolean isTest(Program program, Declaration.Definition definition) {
        return definition.name().endsWith("Test")
                && definition.qualifier() != Declaration.Qualifier.TEMPORAL
                && isCondition(program, definition);
    }

    /** Whether {@code definition} is boolean and has no parameters. */
    static boolean isCondition(Program program, Declaration.Definition definition) {
        return program.typeOf(definition.body().id()).resolveAliases() == Type.Basic.BOOL;
    }

    /** Returns the names by which {@code ignore} can refer to a declaration of {@code module}. */
    public static List<String> listNames(String module, String name) {
        return List.of(module, name, module + "::" + name);
    }

    /** Returns the valid entries of {@code ignore} for {@code program}, except names with an instance qualifier. */
    public static Set<String> listIgnorableNames(Program program) {
        Set<String> names = new TreeSet<>(program.modules().keySet());
        for (QuintModule module : program.modules().values()) {
            module.listDeclarations(Declaration.Assumption.class)
                    .forEach(assumption -> names.addAll(listNames(module.name(), assumption.name())));
            module.listDeclarations(Declaration.Definition.class).stream()
                    .filter(definition -> isCondition(program, definition)
                            && (definition.qualifier() != Declaration.Qualifier.ACTION || isTest(program, definition)))
                    .forEach(definition -> names.addAll(listNames(module.name(), definition.name())));
        }
        return names;
    }

    public boolean isNamedIn(List<String> ignoredNames) {
        return !Collections.disjoint(ignoredNames, listNames(module, name));
    }
}
