package dev.quintmbt.core.eval;

import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import java.util.function.UnaryOperator;

/**
 * Pushes {@code nondet} and {@code val} bindings down into the branches of an {@code any} if some branch does not use
 * them. An enumeration then evaluates each branch only for the choices that it reads.
 */
final class NondetPushdown {
    private final EffectAnalysis analysis;

    NondetPushdown(EffectAnalysis analysis) {
        this.analysis = analysis;
    }

    Term rewriteTerm(Term original) {
        if (!analysis.hasEffect(original, EffectAnalysis.Effect.CHOOSES)) {
            return original;
        }
        return pushDownBinding(Terms.mapChildren(original, this::rewriteTerm));
    }

    private Term pushDownBinding(Term term) {
        if (term instanceof Term.Nondet nondet
                && nondet.body() instanceof Term.Any any
                && analysis.hasActionEffect(any)
                && !isUsedByEveryBranch(any, nondet.binder())) {
            // A branch that does not read the nondet still keeps it: an empty domain disables the branch.
            return wrapBranches(any, branch -> new Term.Nondet(nondet.id(), nondet.binder(), nondet.set(), branch));
        }
        if (term instanceof Term.Let let
                && let.body() instanceof Term.Any any
                && analysis.hasActionEffect(any)
                && !isUsedByEveryBranch(any, let.binder())) {
            return wrapBranches(
                    any,
                    branch -> analysis.usesBinder(branch, let.binder())
                            ? new Term.Let(let.id(), let.binder(), let.value(), branch)
                            : branch);
        }
        if (term instanceof Term.Call call && call.arguments().isEmpty()) {
            return call.routine().getBody();
        }
        return term;
    }

    private Term wrapBranches(Term.Any any, UnaryOperator<Term> wrap) {
        return new Term.Any(
                any.id(),
                any.branches().stream().map(wrap).map(this::pushDownBinding).toList());
    }

    private boolean isUsedByEveryBranch(Term.Any any, Binder binder) {
        return any.branches().stream()
                .allMatch(branch -> branch instanceof Term.Any inner
                        ? isUsedByEveryBranch(inner, binder)
                        : analysis.usesBinder(branch, binder));
    }
}
