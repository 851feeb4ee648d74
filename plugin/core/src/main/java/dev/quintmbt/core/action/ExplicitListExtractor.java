package dev.quintmbt.core.action;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.action.MethodRegistry.Input;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.type.Type;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Implements the setting {@code actions}: the listed definitions are the methods, at any depth in the step. */
final class ExplicitListExtractor extends MethodExtractor {
    private final PureCallFinder pureCallFinder;
    private final Set<String> uncalledActions;
    private final IdentityHashMap<Term, Boolean> containsListedCache = new IdentityHashMap<>();

    ExplicitListExtractor(Model model) {
        super(model);
        this.pureCallFinder = new PureCallFinder(model);
        this.uncalledActions = new LinkedHashSet<>(model.methodOptions().actions());
    }

    @Override
    Term markStep() {
        Term step = model.requireStateMachine().step().term();
        Term marked = markListedCalls(step);
        if (!uncalledActions.isEmpty()) {
            String name = uncalledActions.iterator().next();
            Set<String> calledActions = Terms.listSubterms(step, Term.Call.class).stream()
                    .filter(call -> call.routine().getSource() != null
                            && (analysis.hasActionEffect(call)
                                    || !call.arguments().isEmpty()))
                    .map(call -> getSource(call).name().toString())
                    .filter(other -> !other.equals(name))
                    .collect(Collectors.toCollection(LinkedHashSet::new));
            throw new SpecException("The setting actions names " + name + ", which "
                    + model.requireStateMachine().step().name()
                    + " never calls, or only from within another listed action. "
                    + Strings.formatSuggestion(name, calledActions));
        }
        return marked;
    }

    private Term markListedCalls(Term term) {
        if (term instanceof Term.Call call) {
            Term marked = isInitOrInternal(call) ? markInitOrInternal(call) : markIfMethod(call);
            if (marked != null) {
                return marked;
            }
            internalChoices.bindArguments(call);
        }
        return analysis.hasActionEffect(term) || containsListedCall(term)
                ? markActionName(Terms.mapChildren(term, this::markListedCalls))
                : term;
    }

    private boolean containsListedCall(Term term) {
        Boolean containsCall = containsListedCache.get(term);
        if (containsCall == null) {
            containsCall = (term instanceof Term.Call call && findListedName(call) != null)
                    || Terms.getChildren(term).stream().anyMatch(this::containsListedCall);
            containsListedCache.put(term, containsCall);
        }
        return containsCall;
    }

    @Override
    @Nullable
    Term markIfMethod(Term.Call call) {
        String name = findListedName(call);
        if (name == null) {
            return null;
        }
        uncalledActions.remove(name);
        List<Input> inputs = analysis.hasActionEffect(call)
                ? Input.of(call)
                : pureCallFinder.listNonStateInputs(call).stream()
                        .filter(input -> !hasStateType(input))
                        .toList();
        return registry.markNamedCall(getSource(call), inputs, call);
    }

    /** In nested calls the state is passed as a parameter, so it can only be recognized by its type. */
    private boolean hasStateType(Input input) {
        Type type = input.type().toStructuralType();
        return type instanceof Type.Row row
                && row.kind() == Type.RowKind.RECORD
                && input.value() instanceof Term.Local local
                && Terms.listSubterms(model.requireStateMachine().step().term(), Term.Nondet.class).stream()
                        .noneMatch(nondet -> nondet.binder() == local.binder())
                && model.getStateVariables().stream()
                        .anyMatch(variable -> variable.type().toStructuralType().equals(type));
    }

    private @Nullable String findListedName(Term.Call call) {
        Symbol symbol = call.routine().getSource();
        if (symbol == null) {
            return null;
        }
        return model.methodOptions().actions().stream()
                .filter(name -> name.equals(symbol.name().toString())
                        || name.equals(symbol.name().simple())
                        || name.equals(symbol.declaredName()))
                .findFirst()
                .orElse(null);
    }

    @Override
    boolean hasMethodInExpression(Term term) {
        return containsListedCall(term);
    }

    @Override
    Term markAssignment(Term.Assign assign) {
        return isInStep(assign) ? assign : addMarker(new CallMarker.UnmappedAssignment(assign.id()), assign);
    }
}
