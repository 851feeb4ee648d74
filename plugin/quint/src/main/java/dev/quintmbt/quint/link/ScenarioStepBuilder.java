package dev.quintmbt.quint.link;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.model.Model.NamedTerm;
import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.EffectAnalysis.Effect;
import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.term.OperatorDefinition;
import dev.quintmbt.core.term.QualifiedName;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Derives a step action from the tests of a module that has none: a choice among the calls that they make after {@code
 * init}. The adapter's methods are found in it, and shrinking takes its transitions.
 */
final class ScenarioStepBuilder {
    private final EffectAnalysis analysis = new EffectAnalysis();
    private final Term init;
    private final Map<Binder, Term> letValues = new HashMap<>();

    ScenarioStepBuilder(Term init) {
        this.init = init;
    }

    /** Returns empty if no test starts with {@code init} and then calls a named action. */
    Optional<NamedTerm> buildStep(List<NamedTerm> tests, Symbol module) {
        List<Term> branches = new ArrayList<>();
        for (NamedTerm test : tests) {
            Terms.listSubterms(test.term(), Term.Let.class).forEach(let -> letValues.put(let.binder(), let.value()));
            List<Term> actions = listActions(test.term());
            if (!actions.isEmpty() && callsInit(actions.getFirst())) {
                actions.stream()
                        .filter(action -> !callsInit(action))
                        .flatMap(action -> toBranch(action).stream())
                        .filter(branch -> findAssigned(branch).equals(findAssigned(init)))
                        .forEach(branches::add);
            }
        }
        int id = module.site();
        Symbol symbol = new Symbol(
                id, Symbol.Kind.ACTION, QualifiedName.of(List.of(), "step"), "step", module.module(), 0, 0, "", "step");
        OperatorDefinition step = new OperatorDefinition(symbol, List.of(), new Term.Any(id, branches), false);
        return branches.isEmpty()
                ? Optional.empty()
                : Optional.of(new NamedTerm("step", true, new Term.Call(id, step, List.of(), List.of())));
    }

    /** Lists the calls of actions and the conjunctions that take one step each in {@code run}, in source order. */
    private List<Term> listActions(Term run) {
        if (!analysis.hasEffect(run, Effect.ASSIGNS)) {
            return List.of();
        }
        boolean isOneStep = !analysis.hasEffect(run, Effect.RUNS)
                && (isActionCall(run)
                        || run instanceof Term.Assign
                        || (run instanceof Term.All all && listAssigning(all).size() > 1));
        return isOneStep
                ? List.of(run)
                : Terms.getChildren(run).stream()
                        .flatMap(child -> listActions(child).stream())
                        .toList();
    }

    /** Returns {@code action} without what it takes from its run; empty unless named actions make all its changes. */
    private Optional<Term> toBranch(Term action) {
        List<Term> conjuncts = new ArrayList<>();
        List<Term.Nondet> picks = new ArrayList<>();
        List<Term> parts = action instanceof Term.All all ? listAssigning(all) : List.of(action);
        for (Term part : parts) {
            if (!isActionCall(part) && analysis.hasEffect(part, Effect.CHANGES)) {
                return Optional.empty();
            }
            conjuncts.add(part instanceof Term.Call call ? replaceArguments(call, picks) : part);
        }
        Term branch = conjuncts.size() == 1 ? conjuncts.getFirst() : new Term.All(action.id(), conjuncts);
        for (Term.Nondet pick : picks.reversed()) {
            branch = new Term.Nondet(pick.id(), pick.binder(), pick.set(), branch);
        }
        return parts.stream().noneMatch(ScenarioStepBuilder::isActionCall) || hasFreeBinder(branch)
                ? Optional.empty()
                : Optional.of(branch);
    }

    /**
     * Replaces the inputs of {@code call} with picks, and adds those to {@code picks}. The set of a pick has the one
     * argument, or is empty if that depends on the run, such as on the index of {@code reps}.
     */
    private Term.Call replaceArguments(Term.Call call, List<Term.Nondet> picks) {
        List<Term> arguments = new ArrayList<>();
        for (Term original : call.arguments()) {
            Term argument = resolveLocal(original);
            boolean readsState = analysis.hasEffect(argument, Effect.READS);
            if (readsState && argument instanceof Term.Call pureCall) {
                // As in apply(state.transfer(5)), where the method is transfer.
                arguments.add(replaceArguments(pureCall, picks));
            } else if (readsState && analysis.isClosed(argument)) {
                arguments.add(argument);
            } else {
                int id = original.id();
                Binder binder = new Binder(
                        call.routine().getParameters().get(arguments.size()).getName(),
                        call.types().get(arguments.size()));
                Term set = new Term.Builtin(
                        id, Operator.SET, analysis.isConstant(argument) ? List.of(argument) : List.of());
                picks.add(new Term.Nondet(id, binder, set, call));
                arguments.add(new Term.Local(id, binder));
            }
        }
        return new Term.Call(call.id(), call.routine(), arguments, call.types());
    }

    private Term resolveLocal(Term term) {
        Term value = term instanceof Term.Local local ? letValues.get(local.binder()) : null;
        return value == null ? term : resolveLocal(value);
    }

    private boolean hasFreeBinder(Term term) {
        return Terms.listSubterms(term, Term.Local.class).stream()
                .anyMatch(local -> analysis.usesBinder(term, local.binder()));
    }

    private List<Term> listAssigning(Term.All all) {
        return all.conjuncts().stream()
                .filter(conjunct -> analysis.hasEffect(conjunct, Effect.ASSIGNS))
                .toList();
    }

    private boolean callsInit(Term action) {
        Symbol source = requireNonNull(((Term.Call) init).routine().getSource());
        return Terms.listSubterms(action, Term.Call.class).stream()
                .anyMatch(call -> source.equals(call.routine().getSource()));
    }

    private static boolean isActionCall(Term term) {
        Symbol source = term instanceof Term.Call call ? call.routine().getSource() : null;
        return source != null
                && source.kind() == Symbol.Kind.ACTION
                && !source.declaredName().endsWith("Test");
    }

    private static Set<Integer> findAssigned(Term action) {
        return Terms.listSubterms(action, Term.Assign.class).stream()
                .map(assign -> assign.variable().index())
                .collect(Collectors.toSet());
    }
}
