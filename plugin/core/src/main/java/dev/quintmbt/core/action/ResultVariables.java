package dev.quintmbt.core.action;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.eval.ConstantFolder;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.value.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Implements the setting {@code returns}: finds what each method assigns, and so what it returns. */
final class ResultVariables {
    private final Model model;
    private final EffectAnalysis analysis;
    private final List<Variable> variables;
    private final List<Variable> unreadVariables;

    /** @param constant null unless every evaluation assigns this value */
    private record Assignment(Variable variable, @Nullable Value constant) {}

    ResultVariables(Model model, EffectAnalysis analysis) {
        this.model = model;
        this.analysis = analysis;
        this.variables = model.methodOptions().returns().stream()
                .map(name -> MethodExtractor.resolveVariable(model, name, "The setting returns names " + name))
                .toList();
        int[] readVariables = Terms.findReadVariables(Stream.concat(
                        Stream.of(model.requireStateMachine().step()), model.requireStateMachine().views().stream())
                .map(Model.NamedTerm::term)
                .toList());
        this.unreadVariables = variables.stream()
                .filter(variable -> Arrays.binarySearch(readVariables, variable.index()) < 0)
                .toList();
    }

    /** Returns the result variables that neither the step nor a view reads. */
    List<Variable> getUnreadVariables() {
        return unreadVariables;
    }

    /** Marks each assignment in {@code term} that changes a result variable. */
    Term markAssignments(Term term) {
        if (variables.isEmpty() || !analysis.hasEffect(term, EffectAnalysis.Effect.CHANGES)) {
            return term;
        }
        return term instanceof Term.Assign assign && variables.contains(assign.variable())
                ? MethodExtractor.addMarker(new CallMarker.ResultAssignment(assign.variable()), assign)
                : Terms.mapChildren(term, this::markAssignments);
    }

    /**
     * Returns {@code method} with its result.
     *
     * @param isInvocation whether a subterm of {@code markedStep} invokes {@code method}
     * @throws SpecException if its action assigns two result variables
     */
    AdapterMethod addResult(AdapterMethod method, Term markedStep, Predicate<Term> isInvocation) {
        Set<Assignment> assignments = new LinkedHashSet<>();
        collectAssignments(markedStep, isInvocation, Map.of(), assignments);
        List<Assignment> results = assignments.stream()
                .filter(assignment -> variables.contains(assignment.variable()))
                .toList();
        List<String> names = results.stream()
                .map(result -> result.variable().name())
                .distinct()
                .toList();
        if (names.size() > 1) {
            throw new SpecException(model.sourceMap()
                    .formatDiagnostic(
                            method.site(),
                            "The action " + method.name() + " assigns " + String.join(" and ", names)
                                    + ", but a method returns one variable of the setting returns."
                                    + " Leave the others unchanged, or combine them in a record."));
        }
        return new AdapterMethod(
                method.name(),
                method.source(),
                method.doc(),
                method.site(),
                method.parameters(),
                results.isEmpty()
                        ? null
                        : new AdapterMethod.Result(
                                results.getFirst().variable(),
                                results.size() == 1 ? results.getFirst().constant() : null),
                assignments.stream().map(Assignment::variable).allMatch(unreadVariables::contains));
    }

    /**
     * Collects the assignments on the paths through {@code term} that invoke the method.
     *
     * @param isInvocation null once the path has invoked it
     * @param constants the enclosing parameters and {@code val}s whose values are constant
     */
    private void collectAssignments(
            Term term,
            @Nullable Predicate<Term> isInvocation,
            Map<Binder, Value> constants,
            Set<Assignment> assignments) {
        if (!analysis.hasEffect(term, EffectAnalysis.Effect.CHANGES)) {
            return;
        }
        if (term instanceof Term.Assign assign) {
            assignments.add(new Assignment(
                    assign.variable(),
                    variables.contains(assign.variable()) ? findConstant(assign.value(), constants) : null));
            return;
        }
        Map<Binder, Value> innerConstants = variables.isEmpty() ? constants : bindConstants(term, constants);
        Predicate<Term> pending = isInvocation == null || isInvocation.test(term) ? null : isInvocation;
        Predicate<Term> invokes = child ->
                pending != null && Terms.listSubterms(List.of(child)).stream().anyMatch(pending);
        boolean selectsPath = Terms.getAlternatives(term).stream().anyMatch(invokes);
        for (Term child : Terms.getChildren(term)) {
            if (invokes.test(child)) {
                collectAssignments(child, pending, innerConstants, assignments);
            } else if (!selectsPath && (pending == null || !invokesOtherMethod(child))) {
                collectAssignments(child, null, innerConstants, assignments);
            }
        }
    }

    private static boolean invokesOtherMethod(Term term) {
        return Terms.listSubterms(term, Term.Instrumented.class).stream()
                .anyMatch(marker -> marker.tag() instanceof CallMarker.Invoke);
    }

    private Map<Binder, Value> bindConstants(Term term, Map<Binder, Value> constants) {
        Map<Binder, Value> extended = new HashMap<>(constants);
        if (term instanceof Term.Let let) {
            extended.compute(let.binder(), (_, _) -> findConstant(let.value(), constants));
        } else if (term instanceof Term.Call call) {
            for (int i = 0; i < call.arguments().size(); i++) {
                Term argument = call.arguments().get(i);
                extended.compute(call.routine().getParameters().get(i), (_, _) -> findConstant(argument, constants));
            }
        }
        return extended;
    }

    private @Nullable Value findConstant(Term term, Map<Binder, Value> constants) {
        if (term instanceof Term.Local local) {
            return constants.get(local.binder());
        }
        return analysis.isConstant(term) ? ConstantFolder.evaluateConstant(term).orElse(null) : null;
    }
}
