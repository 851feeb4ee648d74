package dev.quintmbt.core.action;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.term.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A strategy for identifying the adapter methods in a spec's step action. */
abstract sealed class MethodExtractor permits InferringExtractor, ExplicitListExtractor, ActionVariableExtractor {
    final Model model;
    final EffectAnalysis analysis = new EffectAnalysis();
    final InternalChoices internalChoices;
    final MethodRegistry registry;

    MethodExtractor(Model model) {
        this.model = model;
        this.internalChoices = new InternalChoices(model, analysis);
        this.registry = new MethodRegistry(model, analysis, internalChoices);
    }

    /** Returns the instrumented step action. Must be called once, before the other methods. */
    abstract Term markStep();

    /** Returns {@code call} instrumented, or null if it is not one of the step's methods. */
    abstract @Nullable Term markIfMethod(Term.Call call);

    /** Instruments an assignment that a test makes outside any method. */
    abstract Term markAssignment(Term.Assign assign);

    /** Instruments the test {@code term}, substituting {@code markedStep} for calls of the step action. */
    final Term markTest(Term term, Term markedStep) {
        if (!analysis.hasActionEffect(term) && !hasMethodInExpression(term)) {
            return term;
        }
        if (term instanceof Term.Call call) {
            Term marked = isInitOrInternal(call)
                    ? markInitOrInternal(call)
                    : isUseOf(model.requireStateMachine().step(), call) ? markedStep : markIfMethod(call);
            if (marked != null) {
                return marked;
            }
        }
        Term inner = Terms.mapChildren(term, child -> markTest(child, markedStep));
        if (inner instanceof Term.Assign assign && !assign.isIdentity()) {
            return markAssignment(assign);
        }
        return markActionName(inner);
    }

    /** Returns whether the non-action expression {@code term} contains a method call. */
    boolean hasMethodInExpression(Term term) {
        return false;
    }

    /** If {@code term} calls a named action, marks it so that its name labels a step that calls no method. */
    final Term markActionName(Term term) {
        return term instanceof Term.Call call
                        && call.routine().getSource() != null
                        && analysis.hasEffect(call, EffectAnalysis.Effect.ASSIGNS)
                        && !analysis.hasEffect(call, EffectAnalysis.Effect.RUNS)
                ? addMarker(
                        new CallMarker.Stutter(call.routine().getSource().name().toString()), term)
                : term;
    }

    final boolean isInitOrInternal(Term.Call call) {
        return isUseOf(model.requireStateMachine().init(), call) || internalChoices.isInternalAction(call);
    }

    final Term markInitOrInternal(Term.Call call) {
        return addMarker(
                internalChoices.isInternalAction(call)
                        ? new CallMarker.Internal(getSource(call).name().toString())
                        : new CallMarker.Init(),
                call);
    }

    /** @param context the start of the error message, which names the setting */
    static Variable resolveVariable(Model model, String name, String context) {
        List<Variable> variables = model.getStateVariables();
        List<Variable> exactMatches = variables.stream()
                .filter(candidate -> candidate.name().equals(name))
                .toList();
        List<Variable> matches = !exactMatches.isEmpty()
                ? exactMatches
                : variables.stream()
                        .filter(candidate -> candidate.symbol().name().simple().equals(name))
                        .toList();
        if (matches.size() != 1) {
            throw new SpecException(context + ", but init does not assign exactly one variable named " + name + ". "
                    + Strings.formatSuggestion(
                            name, variables.stream().map(Variable::name).toList()));
        }
        return matches.getFirst();
    }

    /** Returns whether {@code call} refers to {@code definition}, or to a same-named action that it aliases. */
    private static boolean isUseOf(Model.NamedTerm definition, Term.Call call) {
        for (Term term = definition.term();
                term instanceof Term.Call alias && isParameterless(alias);
                term = alias.routine().getBody()) {
            if (hasSameSource(alias, call)) {
                return hasSameName(alias, (Term.Call) definition.term());
            }
        }
        return false;
    }

    static boolean isParameterless(Term.Call call) {
        Symbol symbol = call.routine().getSource();
        return symbol != null && symbol.isDefinition() && symbol.parameterCount() == 0;
    }

    static boolean hasSameName(Term.Call first, Term.Call second) {
        return getSource(first)
                .name()
                .simple()
                .equalsIgnoreCase(getSource(second).name().simple());
    }

    static boolean hasSameSource(Term.Call first, Term.Call second) {
        Symbol source = first.routine().getSource();
        return source != null && source.equals(second.routine().getSource());
    }

    static Symbol getSource(Term.Call call) {
        return requireNonNull(call.routine().getSource());
    }

    static Term addMarker(CallMarker marker, Term body) {
        return new Term.Instrumented(body.id(), marker, List.of(), body);
    }

    /** Returns whether {@code assign} also occurs in the step action. */
    final boolean isInStep(Term.Assign assign) {
        return Terms.listSubterms(model.requireStateMachine().step().term(), Term.Assign.class).stream()
                .anyMatch(stepAssign -> stepAssign.id() == assign.id());
    }
}
