package dev.quintmbt.quint.link;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.model.SpecConstant;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.quint.ir.Declaration;
import dev.quintmbt.quint.ir.Expr;
import dev.quintmbt.quint.ir.Program;
import dev.quintmbt.quint.link.Scope.Member;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Links a spec's constants. It has a linker of its own, so that unused definitions cannot affect the model's types. */
final class ConstantLinker {
    private static final Set<Declaration.Qualifier> VALUE_QUALIFIERS = EnumSet.of(
            Declaration.Qualifier.PUREVAL,
            Declaration.Qualifier.PUREDEF,
            Declaration.Qualifier.VAL,
            Declaration.Qualifier.DEF);

    private final Program program;
    private final Linker linker;
    private final EffectAnalysis analysis = new EffectAnalysis();

    ConstantLinker(Program program, Scope main) {
        this.program = program;
        this.linker = new Linker(program, main, new SymbolTable(main));
    }

    /** Returns the constants of {@code root} and then those of its imports, each module's in source order. */
    List<SpecConstant> linkConstants(Scope root) {
        return root.getReachableScopes().stream()
                .flatMap(scope -> scope.getModule().listDeclarations(Declaration.Named.class).stream()
                        .filter(this::isValue)
                        .sorted(Comparator.comparingInt(Declaration::id))
                        .map(declaration -> new Member(declaration, scope)))
                .flatMap(member -> linkIfConstant(member).stream())
                .toList();
    }

    private boolean isValue(Declaration.Named declaration) {
        return declaration instanceof Declaration.Const
                || (declaration instanceof Declaration.Definition definition
                        && VALUE_QUALIFIERS.contains(definition.qualifier())
                        && !(definition.body() instanceof Expr.Lambda)
                        && !definition.isConstructor()
                        && !DeclaredCheck.isTest(program, definition));
    }

    private Optional<SpecConstant> linkIfConstant(Member member) {
        try {
            return Optional.of(linker.linkConstant(member)).filter(constant -> analysis.isConstant(constant.term()));
        } catch (SpecException _) {
            // The model does not use this definition, or linking it would have failed before.
            return Optional.empty();
        }
    }
}
