package dev.quintmbt.core.obligation;

import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.TermRewriter;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.value.BoolValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Inserts markers at the arms of each {@code if}, {@code match} and {@code any}, and at calls of cited definitions. */
final class BranchInstrumenter extends TermRewriter {
    private final EffectAnalysis analysis = new EffectAnalysis();
    private final Set<Integer> citedSites;

    /** @param index the arm's index, or -1 for the entry of the definition whose id is {@code site} */
    record Arm(int site, int index) {}

    /** @param citedSites the ids of the definitions whose calls get a marker */
    BranchInstrumenter(Set<Integer> citedSites) {
        this.citedSites = citedSites;
    }

    @Override
    protected boolean shouldSkip(Term term) {
        return analysis.isConstant(term);
    }

    @Override
    protected Term replaceTerm(Term original, Term term) {
        if (term instanceof Term.Call call
                && call.routine().getSource() != null
                && citedSites.contains(call.routine().getSource().site())) {
            return new Term.Instrumented(
                    term.id(), new Arm(call.routine().getSource().site(), -1), List.of(), term);
        }
        if (term instanceof Term.Any any
                && !analysis.hasActionEffect(any)
                && any.branches().size() > 1) {
            return markTrueBranches(any);
        }
        int armCount = Terms.getAlternatives(term).size();
        int[] armIndex = {armCount - Terms.getChildren(term).size()};
        return armCount < 2
                ? term
                : Terms.mapChildren(
                        term,
                        child -> armIndex[0]++ < 0
                                ? child
                                : new Term.Instrumented(
                                        child.id(), new Arm(term.id(), armIndex[0] - 1), List.of(), child));
    }

    /** All branches of a disjunction are evaluated, and only those that are true count. */
    private static Term markTrueBranches(Term.Any any) {
        List<Term> branches = new ArrayList<>();
        for (Term branch : any.branches()) {
            Term marker = new Term.Instrumented(
                    branch.id(),
                    new Arm(any.id(), branches.size()),
                    List.of(),
                    new Term.Literal(branch.id(), BoolValue.TRUE));
            branches.add(new Term.All(branch.id(), List.of(branch, marker)));
        }
        return new Term.Any(any.id(), branches);
    }
}
