package dev.quintmbt.quint.link;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.quint.ir.Declaration.Definition;
import dev.quintmbt.quint.ir.Expr;
import dev.quintmbt.quint.ir.Program;
import dev.quintmbt.quint.link.LocalEnvironment.Binding;
import dev.quintmbt.quint.link.LocalEnvironment.Closure;
import dev.quintmbt.quint.link.Scope.Member;
import org.jspecify.annotations.Nullable;

/** Statically resolves declarations and operator expressions to closures, each with fresh type variables. */
final class OperatorResolver {
    private static final int MAX_COPIES = 1_000_000;

    private final Program program;
    private int copyCount;

    OperatorResolver(Program program) {
        this.program = program;
    }

    LocalEnvironment createTopLevelEnvironment(Scope scope) {
        return new LocalEnvironment(scope, allocateCopyId(), Expr.BUILT_IN, null, null);
    }

    int allocateCopyId() {
        if (++copyCount > MAX_COPIES) {
            throw new SpecException("Inlining the spec's actions and higher-order operators needs more than "
                    + Strings.formatCount(MAX_COPIES, "instantiation") + ", which is the limit.");
        }
        return copyCount;
    }

    /** Returns null if {@code member} is a variable or an unbound constant. */
    @Nullable
    Closure resolveMember(Member member) {
        if (member.declaration() instanceof Definition definition) {
            return new Closure(definition.body(), createTopLevelEnvironment(member.scope()), member);
        }
        Scope.ConstantBinding binding = member.scope().findBinding(member.declaration());
        return binding == null
                ? null
                : new Closure(binding.value(), createTopLevelEnvironment(binding.scope()), member);
    }

    /** Returns the lambda that {@code expr} statically resolves to, or null if there is none. */
    @Nullable
    Closure resolveOperator(Expr expr, LocalEnvironment env) {
        if (expr instanceof Expr.Lambda) {
            return new Closure(expr, env, null);
        }
        if (expr instanceof Expr.Let let) {
            Definition local = let.definition();
            return resolveOperator(
                    let.body(),
                    env.withBinding(local.id(), new Closure(local.body(), env, new Member(local, env.scope()))));
        }
        if (expr instanceof Expr.Apply apply && program.typeOf(expr.id()).isOperator()) {
            return resolveReturnedOperator(apply, env);
        }
        if (!(expr instanceof Expr.Name name) || name.target() == Expr.BUILT_IN) {
            return null;
        }
        Binding binding = env.findBinding(name.target());
        if (binding == null) {
            binding = resolveMember(env.scope().resolve(name));
        }
        if (binding instanceof Closure closure) {
            return closure.expr() instanceof Expr.Lambda ? closure : resolveOperator(closure.expr(), closure.env());
        }
        return null;
    }

    /** Resolves the operator that {@code apply} returns. Quint requires it to be one of the arguments. */
    private @Nullable Closure resolveReturnedOperator(Expr.Apply apply, LocalEnvironment env) {
        Closure callee = resolveOperator(apply.operator(), env);
        if (callee == null) {
            return null;
        }
        Expr.Lambda lambda = (Expr.Lambda) callee.expr();
        LocalEnvironment innerEnv = callee.env();
        for (int i = 0; i < apply.arguments().size(); i++) {
            innerEnv = innerEnv.withBinding(
                    lambda.parameters().get(i).id(),
                    new Closure(apply.arguments().get(i), env, null));
        }
        return resolveOperator(lambda.body(), innerEnv);
    }
}
