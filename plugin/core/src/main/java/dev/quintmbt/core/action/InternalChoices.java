package dev.quintmbt.core.action;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Implements the setting {@code internal}: finds the picks and actions that the code decides. */
final class InternalChoices {
    private final List<String> names;
    private final EffectAnalysis analysis;
    private final Set<Binder> internalBinders = new HashSet<>();
    private final Map<Binder, Term> boundValues = new HashMap<>();

    /** @throws SpecException if the setting has a name that is neither a pick nor an action of the step */
    InternalChoices(Model model, EffectAnalysis analysis) {
        this.names = model.methodOptions().internal();
        this.analysis = analysis;
        if (names.isEmpty()) {
            return;
        }
        Model.NamedTerm step = model.requireStateMachine().step();
        Set<String> knownNames = new TreeSet<>();
        for (Term term : Terms.listSubterms(Terms.getChildren(step.term()))) {
            if (term instanceof Term.Let let) {
                boundValues.put(let.binder(), let.value());
            } else if (term instanceof Term.Nondet nondet) {
                knownNames.add(nondet.binder().getName());
                if (isInternalPick(nondet)) {
                    internalBinders.add(nondet.binder());
                }
            } else {
                knownNames.addAll(listActionNames(term));
            }
        }
        for (String name : names) {
            if (!knownNames.contains(name)) {
                throw new SpecException("The setting internal names " + name + ", but " + step.name()
                        + " has no nondet or action of that name. " + Strings.formatSuggestion(name, knownNames));
            }
        }
    }

    boolean isInternalPick(Term.Nondet nondet) {
        return names.contains(nondet.binder().getName());
    }

    boolean isInternalAction(Term term) {
        return !names.isEmpty() && !Collections.disjoint(names, listActionNames(term));
    }

    /** Records the arguments of {@code call}, an action that is no method, before its body is marked. */
    void bindArguments(Term.Call call) {
        for (int i = 0; i < call.arguments().size(); i++) {
            boundValues.put(
                    call.routine().getParameters().get(i), call.arguments().get(i));
        }
    }

    /** Returns whether {@code value} is computed from an internal pick. */
    boolean dependsOnInternalPick(Term value) {
        return !internalBinders.isEmpty()
                && Terms.listSubterms(value, Term.Local.class).stream()
                        .map(Term.Local::binder)
                        .filter(binder -> analysis.usesBinder(value, binder))
                        .anyMatch(binder -> internalBinders.contains(binder)
                                || (boundValues.containsKey(binder) && dependsOnInternalPick(boundValues.get(binder))));
    }

    private List<String> listActionNames(Term term) {
        Symbol source = term instanceof Term.Call call && analysis.hasActionEffect(call)
                ? call.routine().getSource()
                : null;
        return source == null
                ? List.of()
                : List.of(source.name().toString(), source.name().simple(), source.declaredName());
    }
}
