package dev.quintmbt.core.model;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.value.BoolValue;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Requires {@code init} and every path through {@code step} to assign the same variables. */
public final class AssignmentCheck {
    private AssignmentCheck() {}

    /** @throws SpecException with each action or branch that leaves a variable unassigned */
    public static void run(Model model) {
        List<Model.NamedTerm> actions = List.of(
                model.requireStateMachine().init(), model.requireStateMachine().step());
        Set<Variable> variables = new LinkedHashSet<>();
        actions.forEach(action -> Terms.listSubterms(action.term(), Term.Assign.class)
                .forEach(assign -> variables.add(assign.variable())));
        EffectAnalysis analysis = new EffectAnalysis();
        List<String> errors = new ArrayList<>();
        for (Model.NamedTerm action : actions) {
            for (Variable variable : variables) {
                Term path = findPathWithoutAssignment(action.term(), variable, analysis);
                if (path != null) {
                    String name = variable.name();
                    String hint = action.equals(actions.getFirst())
                            ? "Give it an initial value."
                            : "Quint does not carry a value over, so add " + name + "' = " + name + ".";
                    errors.add(model.sourceMap()
                            .formatDiagnostic(
                                    path.id(), action.name() + " does not assign the variable " + name + ". " + hint));
                }
            }
        }
        if (!errors.isEmpty()) {
            throw new SpecException(String.join("\n", errors));
        }
    }

    /** Returns the subterm of {@code term} that can succeed without assigning {@code variable}, or null. */
    private static @Nullable Term findPathWithoutAssignment(Term term, Variable variable, EffectAnalysis analysis) {
        if (term instanceof Term.Assign assign) {
            return assign.variable().equals(variable) ? null : term;
        }
        if (!analysis.hasEffect(term, EffectAnalysis.Effect.ASSIGNS)) {
            boolean isNeverTrue = term instanceof Term.Failure
                    || (term instanceof Term.Literal literal && !BoolValue.isTrue(literal.value()));
            return isNeverTrue ? null : term;
        }
        List<Term> alternatives = Terms.getAlternatives(term);
        List<Term> subterms = alternatives.isEmpty()
                ? Terms.getChildren(term).stream()
                        .filter(analysis::hasActionEffect)
                        .toList()
                : alternatives;
        List<Term> paths = subterms.stream()
                .map(subterm -> findPathWithoutAssignment(subterm, variable, analysis))
                .filter(Objects::nonNull)
                .toList();
        if (paths.size() < subterms.size()) {
            return alternatives.isEmpty() || paths.isEmpty() ? null : paths.getFirst();
        }
        boolean isInOneBranch = subterms.size() == 1 && !Terms.isSameInstance(paths.getFirst(), subterms.getFirst());
        return isInOneBranch ? paths.getFirst() : term;
    }
}
