package dev.quintmbt.pipeline.check;

import dev.quintmbt.core.action.AdapterMethod;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.search.BreadthFirstSearch;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.simulation.Simulator;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.pipeline.spec.SpecContext;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Reports the actions that a replay cannot exercise: those without a method, and those that are never enabled. */
final class ActionCoverageChecker {
    private static final int SAMPLE_COUNT = 100;
    private static final long MAX_SEARCH_COST = 10_000_000;

    private final SpecContext spec;
    private final Model model;
    private final CheckResult checkResult;

    ActionCoverageChecker(SpecContext spec, CheckResult checkResult) {
        this.spec = spec;
        this.model = spec.model();
        this.checkResult = checkResult;
    }

    void checkCoverage() {
        warnOfDisabledActions();
        if (spec.settings().isReplayEnabled()) {
            addNote(
                    "No adapter method, so the code is not called for: ",
                    spec.getLabeler().findActionsWithoutMethod());
            addNote(
                    "No adapter method, since "
                            + model.requireStateMachine().step().name() + " does not call: ",
                    findUncalledActions());
            for (AdapterMethod method : spec.getSignature().methods()) {
                addNote(
                        "The adapter's " + method.name()
                                + " is not told which action the spec takes, so the code may take any. To make each a method, list them in the setting actions: ",
                        spec.getLabeler().findChoicesInside(method));
            }
        }
    }

    private void addNote(String heading, Collection<String> actions) {
        if (!actions.isEmpty()) {
            checkResult.notes.add(heading + String.join(", ", actions) + ".");
        }
    }

    private Set<String> findUncalledActions() {
        Set<Integer> calledIds = Terms.listSubterms(List.of(
                        model.requireStateMachine().init().term(),
                        model.requireStateMachine().step().term()))
                .stream()
                .map(term -> term instanceof Term.Call call ? call.routine().getSource() : null)
                .filter(Objects::nonNull)
                .map(source -> source.site())
                .collect(Collectors.toSet());
        Set<Integer> instances = model.getStateVariables().stream()
                .map(variable -> variable.symbol().instance())
                .collect(Collectors.toSet());
        return model.symbols().stream()
                .filter(symbol -> symbol.kind() == Symbol.Kind.ACTION
                        && (symbol.instance() == 0 || instances.contains(symbol.instance()))
                        && !symbol.declaredName().endsWith("Test")
                        && !calledIds.contains(symbol.site()))
                .map(Symbol::declaredName)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private void warnOfDisabledActions() {
        Set<String> disabled = spec.getSignature().methods().stream()
                .map(AdapterMethod::name)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        disabled.removeAll(checkResult.suite.getCalledMethods());
        Consumer<Transition> markEnabled = transition -> transition.calls().stream()
                .filter(Call::callsMethod)
                .map(Call::action)
                .forEach(disabled::remove);
        boolean isProved;
        try {
            Simulator simulator = new Simulator(spec.getReplayer().getRelation());
            for (int i = 0; i < Math.min(SAMPLE_COUNT, spec.settings().maxSamples()) && !disabled.isEmpty(); i++) {
                spec.getReplayer()
                        .replayPath(simulator
                                .simulateTrace(i, spec.settings().maxSteps(), true, new BitSet())
                                .path())
                        .forEach(markEnabled);
            }
            isProved = !disabled.isEmpty()
                    && new BreadthFirstSearch(spec.getReplayer(), SearchBudget.QUICK, MAX_SEARCH_COST)
                            .run((_, _, successor) -> {
                                markEnabled.accept(spec.getReplayer().labelSuccessor(successor));
                                return disabled.isEmpty();
                            })
                            .complete();
        } catch (EvaluationException _) {
            // The error is outside the bounds that the settings specify, so it does not fail the check.
            isProved = false;
        }
        if (!disabled.isEmpty()) {
            checkResult.warnings.add((isProved
                            ? "These actions are never enabled: "
                            : "These actions were not enabled in any state that was tried: ")
                    + String.join(", ", disabled) + ". Check their guards.");
        }
    }
}
