package dev.quintmbt.core.action;

import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.EffectAnalysis.Effect;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import java.util.List;

/** Structural predicates on action terms, used to infer adapter methods. */
final class ActionStructure {
    private final EffectAnalysis analysis;
    private final List<Term.Call> callsInStep;

    ActionStructure(EffectAnalysis analysis, Term step) {
        this.analysis = analysis;
        this.callsInStep = collectNamedCalls(step);
    }

    /** Returns whether {@code term} changes a variable or calls a read-only action that has inputs. */
    boolean requiresAdapterCall(Term term) {
        return analysis.hasEffect(term, Effect.CHANGES) || (analysis.hasEffect(term, Effect.ASSIGNS) && hasQuery(term));
    }

    /** Returns whether {@code child} is a conjunct that changes no variable in a {@code parent} that does. */
    boolean isFrameCondition(Term parent, Term child) {
        return parent instanceof Term.All
                && analysis.hasEffect(parent, Effect.CHANGES)
                && !analysis.hasEffect(child, Effect.CHANGES);
    }

    private boolean hasQuery(Term term) {
        boolean isQuery = term instanceof Term.Call call
                && call.routine().getSource() != null
                && (!call.arguments().isEmpty()
                        || !Terms.listSubterms(call, Term.Nondet.class).isEmpty());
        return isQuery || Terms.getChildren(term).stream().anyMatch(this::requiresAdapterCall);
    }

    private List<Term> listChangingChildren(Term term) {
        return Terms.getChildren(term).stream()
                .filter(child -> requiresAdapterCall(child) && !isFrameCondition(term, child))
                .toList();
    }

    /** Returns whether {@code term} contains a named action or a multi-branch {@code any} that requires a call. */
    boolean hasMethodsInside(Term term) {
        if (!requiresAdapterCall(term)) {
            return false;
        }
        return isNamedAction(term)
                || (term instanceof Term.Any any && any.branches().size() > 1)
                || listChangingChildren(term).stream().anyMatch(this::hasMethodsInside);
    }

    boolean callsMethodOnEveryPath(Term term) {
        if (!requiresAdapterCall(term)) {
            return false;
        }
        if (term instanceof Term.Call call && isNamedAction(call) && !isDispatcher(call)) {
            return true;
        }
        if (term instanceof Term.Any any) {
            return any.branches().stream()
                    .allMatch(branch ->
                            hasMethodsInside(branch) ? callsMethodOnEveryPath(branch) : requiresAdapterCall(branch));
        }
        List<Term> alternatives = Terms.getAlternatives(term);
        return alternatives.isEmpty()
                ? listChangingChildren(term).stream().anyMatch(this::callsMethodOnEveryPath)
                : alternatives.stream().allMatch(this::callsMethodOnEveryPath);
    }

    /** Returns whether the body of {@code call} only selects among other named actions. */
    boolean isDispatcher(Term.Call call) {
        Term unwrapped = unwrapAction(call.routine().getBody());
        if (unwrapped instanceof Term.Any) {
            return selectsNamedActions(unwrapped, false);
        }
        if (Terms.getAlternatives(unwrapped).isEmpty()
                || !MethodExtractor.isParameterless(call)
                || !selectsNamedActions(unwrapped, true)) {
            return false;
        }
        // If a leaf is also called elsewhere, dispatching would leak the spec's branch decision to the adapter.
        List<Term.Call> innerCalls = collectNamedCalls(unwrapped);
        return collectLeafCalls(unwrapped).stream()
                .allMatch(leaf -> callsInStep.stream()
                        .filter(other -> MethodExtractor.hasSameSource(leaf, other))
                        .allMatch(other -> innerCalls.stream().anyMatch(innerCall -> innerCall.id() == other.id())));
    }

    private boolean selectsNamedActions(Term term, boolean allowsConditionals) {
        Term unwrapped = unwrapAction(term);
        if (isNamedAction(unwrapped) || !requiresAdapterCall(unwrapped)) {
            return true;
        }
        List<Term> alternatives = Terms.getAlternatives(unwrapped);
        return (allowsConditionals || unwrapped instanceof Term.Any)
                && !alternatives.isEmpty()
                && alternatives.stream().allMatch(alternative -> selectsNamedActions(alternative, allowsConditionals));
    }

    private List<Term.Call> collectLeafCalls(Term term) {
        Term unwrapped = unwrapAction(term);
        if (unwrapped instanceof Term.Call call && isNamedAction(call)) {
            return List.of(call);
        }
        return Terms.getAlternatives(unwrapped).stream()
                .flatMap(alternative -> collectLeafCalls(alternative).stream())
                .toList();
    }

    /** Strips bindings, frame conditions and anonymous calls from {@code term}. Stops at a guarded conjunction. */
    private Term unwrapAction(Term term) {
        List<Term> changingChildren = listChangingChildren(term);
        boolean isWrapper = term instanceof Term.Let
                || term instanceof Term.Nondet
                || (term instanceof Term.All all && all.conjuncts().stream().allMatch(analysis::hasActionEffect))
                || (term instanceof Term.Call && !isNamedAction(term));
        return isWrapper && changingChildren.size() == 1 ? unwrapAction(changingChildren.get(0)) : term;
    }

    private List<Term.Call> collectNamedCalls(Term root) {
        return Terms.listSubterms(root, Term.Call.class).stream()
                .filter(this::isNamedAction)
                .toList();
    }

    private boolean isNamedAction(Term term) {
        return term instanceof Term.Call call && call.routine().getSource() != null && requiresAdapterCall(call);
    }
}
