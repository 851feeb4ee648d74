package dev.quintmbt.core.action;

import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.value.BoolValue;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Locates the invocations of a method in a marked step, and computes slices of that step. */
final class StepSlicer {
    /** The name under which all internal actions are looked up, as if they were one method. */
    static final String INTERNAL_ACTIONS = "#internal";

    private final Term step;
    private final Term stubAction;
    private final EffectAnalysis analysis;
    private final Function<Term.Instrumented, @Nullable String> methodNameLookup;

    /** @param methodNameLookup returns the name of the method that a marker invokes, or null */
    StepSlicer(Term step, EffectAnalysis analysis, Function<Term.Instrumented, @Nullable String> methodNameLookup) {
        this.step = step;
        this.stubAction = createStubAction(step);
        this.analysis = analysis;
        this.methodNameLookup = methodNameLookup;
    }

    List<Term.Instrumented> findInvocations(Term root, String method) {
        return Terms.listSubterms(root, Term.Instrumented.class).stream()
                .filter(marker -> method.equals(methodNameLookup.apply(marker)))
                .toList();
    }

    /** Returns the invocations of {@code method} in the step, with all their subterms. */
    private List<Term> listMethodTerms(String method) {
        return Terms.listSubterms(List.copyOf(findInvocations(step, method)));
    }

    Optional<Term.Call> findDirectCall(String method) {
        for (Term.Instrumented marker : findInvocations(step, method)) {
            if (marker.body() instanceof Term.Call call
                    && marker.values().equals(call.arguments())
                    && MethodExtractor.getSource(call).isDefinition()
                    && MethodExtractor.getSource(call).parameterCount()
                            == call.arguments().size()
                    && analysis.hasEffect(call, EffectAnalysis.Effect.ASSIGNS)) {
                return Optional.of(call);
            }
        }
        return Optional.empty();
    }

    /**
     * Adds the guards, conditions and nondet terms between {@code term} and {@code method} to {@code conditions},
     * innermost first. Returns false if {@code term} does not invoke {@code method}.
     */
    boolean collectConditionsBefore(Term term, String method, List<Term> conditions) {
        if (term instanceof Term.Instrumented marker && method.equals(methodNameLookup.apply(marker))) {
            return true;
        }
        if (!analysis.hasActionEffect(term)
                || Terms.getChildren(term).stream()
                        .noneMatch(child -> collectConditionsBefore(child, method, conditions))) {
            return false;
        }
        if (term instanceof Term.Nondet) {
            conditions.add(term);
        } else if (term instanceof Term.All || term instanceof Term.If || term instanceof Term.Match) {
            Terms.getChildren(term).stream()
                    .filter(child -> !analysis.hasActionEffect(child))
                    .forEach(conditions::add);
        }
        return true;
    }

    /** Maps the id of each nondet term that always supplies the same parameter of {@code method} to its index. */
    Map<Integer, Integer> findNondetParameters(String method) {
        Map<Integer, Integer> parameterIndices = new HashMap<>();
        Set<Integer> ambiguousSites = new HashSet<>();
        List<Term> methodTerms = listMethodTerms(method);
        for (Term.Nondet nondet : Terms.listSubterms(step, Term.Nondet.class)) {
            Set<Integer> usedIndices = new HashSet<>();
            findInvocations(nondet, method)
                    .forEach(marker -> usedIndices.add(marker.values().stream()
                            .map(value -> value instanceof Term.Local local ? local.binder() : null)
                            .toList()
                            .indexOf(nondet.binder())));
            if (nondet.body() instanceof Term.Instrumented marker
                    && marker.tag() instanceof CallMarker.Argument argument
                    && methodTerms.stream().anyMatch(term -> Terms.isSameInstance(term, nondet))) {
                usedIndices.add(argument.parameterIndex());
            }
            for (int parameterIndex : usedIndices) {
                if (parameterIndex < 0
                        || parameterIndices.computeIfAbsent(nondet.id(), site -> parameterIndex) != parameterIndex) {
                    ambiguousSites.add(nondet.id());
                }
            }
        }
        parameterIndices.keySet().removeAll(ambiguousSites);
        return parameterIndices;
    }

    /** Replaces with {@code false} each {@code any} branch of {@code term} that cannot invoke {@code method}. */
    Term sliceToMethod(Term term, String method) {
        if (findInvocations(term, method).isEmpty()
                || (term instanceof Term.Instrumented marker && methodNameLookup.apply(marker) != null)) {
            return term;
        }
        if (term instanceof Term.Any) {
            return Terms.mapChildren(
                    term,
                    branch -> findInvocations(branch, method).isEmpty()
                            ? new Term.Literal(branch.id(), BoolValue.FALSE)
                            : sliceToMethod(branch, method));
        }
        // If several children can invoke the method, none is required to, so none can be sliced.
        return Terms.getAlternatives(term).isEmpty()
                        && Terms.getChildren(term).stream()
                                        .filter(child ->
                                                !findInvocations(child, method).isEmpty())
                                        .count()
                                > 1
                ? term
                : Terms.mapChildren(term, child -> sliceToMethod(child, method));
    }

    /** Removes the guards from {@code term}, and replaces method bodies and assignments with a stub. */
    Term removeGuards(Term term) {
        if (term instanceof Term.Instrumented marker && methodNameLookup.apply(marker) != null) {
            return new Term.Instrumented(marker.id(), marker.tag(), marker.values(), stubAction);
        }
        if (term instanceof Term.All all) {
            return new Term.All(
                    all.id(),
                    all.conjuncts().stream()
                            .filter(analysis::hasActionEffect)
                            .map(this::removeGuards)
                            .toList());
        }
        return term instanceof Term.Assign
                ? stubAction
                : analysis.hasActionEffect(term) ? Terms.mapChildren(term, this::removeGuards) : term;
    }

    Set<String> findActionsWithoutMethod() {
        Set<String> actions = new LinkedHashSet<>();
        collectActionsWithoutMethod(step, actions);
        return actions;
    }

    private void collectActionsWithoutMethod(Term term, Set<String> actions) {
        if (!analysis.hasActionEffect(term) || isMethodOrInit(term)) {
            return;
        }
        if (term instanceof Term.Instrumented marker
                && marker.tag() instanceof CallMarker.Stutter stutter
                && !hasMethodOrInit(term)) {
            actions.add(stutter.action());
            return;
        }
        // In a conjunction that invokes a method, the other conjuncts are frame conditions.
        boolean hasMethod = term instanceof Term.All && hasMethodOrInit(term);
        Terms.getChildren(term).stream()
                .filter(child -> !hasMethod || hasMethodOrInit(child))
                .forEach(child -> collectActionsWithoutMethod(child, actions));
    }

    private boolean hasMethodOrInit(Term term) {
        return Terms.listSubterms(term, Term.Instrumented.class).stream().anyMatch(this::isMethodOrInit);
    }

    private boolean isMethodOrInit(Term term) {
        return term instanceof Term.Instrumented marker
                && (methodNameLookup.apply(marker) != null || marker.tag() instanceof CallMarker.Init);
    }

    /** Returns whether an {@code any} inside {@code method} has several branches. */
    boolean hasAnyInside(String method) {
        return listMethodTerms(method).stream()
                .anyMatch(term ->
                        term instanceof Term.Any any && any.branches().size() > 1 && analysis.hasActionEffect(any));
    }

    List<Term.Nondet> findEnclosingPicks(String method) {
        return Terms.listSubterms(step, Term.Nondet.class).stream()
                .filter(nondet -> !findInvocations(nondet, method).isEmpty())
                .toList();
    }

    /** Returns the picks inside {@code method} that are parameters of it. */
    List<Term.Nondet> findPicksInside(String method) {
        return listMethodTerms(method).stream()
                .filter(term -> term instanceof Term.Nondet nondet
                        && nondet.body() instanceof Term.Instrumented marker
                        && marker.tag() instanceof CallMarker.Argument)
                .map(Term.Nondet.class::cast)
                .toList();
    }

    Set<String> findChoicesInside(String method) {
        Set<String> actions = new LinkedHashSet<>();
        for (Term term : listMethodTerms(method)) {
            if (term instanceof Term.Any any) {
                any.branches()
                        .forEach(branch -> Terms.listSubterms(branch, Term.Call.class).stream()
                                .filter(call -> call.routine().getSource() != null
                                        && analysis.hasEffect(call, EffectAnalysis.Effect.CHANGES))
                                .limit(1)
                                .forEach(call -> actions.add(
                                        MethodExtractor.getSource(call).name().toString())));
            }
        }
        return actions.size() > 1 ? actions : Set.of();
    }

    /** Returns an action that is always enabled. An {@code any} is a choice only if its branches assign something. */
    private static Term createStubAction(Term step) {
        return Terms.listSubterms(step, Term.Assign.class).stream()
                .findFirst()
                .<Term>map(assign ->
                        new Term.Assign(assign.id(), assign.variable(), new Term.Read(assign.id(), assign.variable())))
                .orElse(new Term.Literal(step.id(), BoolValue.TRUE));
    }
}
