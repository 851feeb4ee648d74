package dev.quintmbt.core.simulation;

import dev.quintmbt.core.eval.BudgetExceededException;
import dev.quintmbt.core.eval.Condition;
import dev.quintmbt.core.eval.DomainSampler;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.eval.TermCompiler;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.transition.TransitionRelation;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Selects the plain {@code val}s to check as invariants: the candidates that hold in the initial states. Specs also
 * declare reachability conditions and helpers as {@code val}s, and most of those are initially false.
 *
 * @param model the model with those invariants
 * @param excluded the reason why each other candidate is not checked, by its name
 */
public record InvariantInference(Model model, Map<String, String> excluded) {
    private static final int MAX_INITIAL_STATES = 1000;
    private static final long MAX_COST = 20_000_000;

    public static InvariantInference inferInvariants(Model model) {
        if (!model.hasStateMachine()
                || model.requireStateMachine().invariantCandidates().isEmpty()) {
            return new InvariantInference(model, Map.of());
        }
        List<Value[]> initialStates = listInitialStates(model);
        List<Model.NamedTerm> invariants = new ArrayList<>();
        Map<String, String> excluded = new LinkedHashMap<>();
        for (Model.NamedTerm candidate : model.requireStateMachine().invariantCandidates()) {
            findReasonToExclude(model, candidate, initialStates)
                    .ifPresentOrElse(reason -> excluded.put(candidate.name(), reason), () -> invariants.add(candidate));
        }
        return new InvariantInference(model.withInvariants(invariants), excluded);
    }

    /** Lists the first initial states, and samples more if there are too many. */
    private static List<Value[]> listInitialStates(Model model) {
        List<Value[]> states = new ArrayList<>();
        TransitionRelation relation = new TransitionRelation(model.withoutProperties());
        DomainSampler domainSampler = new DomainSampler(MAX_INITIAL_STATES);
        try {
            Frame frame = relation.newFrame(Mode.ENUMERATE);
            frame.setBudget(MAX_COST);
            relation.enumerateSuccessors(
                    frame,
                    null,
                    0,
                    domainSampler,
                    state -> states.add(state.clone()) && states.size() == MAX_INITIAL_STATES);
            if (states.size() < MAX_INITIAL_STATES
                    && domainSampler.getSampledSites().isEmpty()) {
                return states;
            }
        } catch (EvaluationException | BudgetExceededException _) {
            // The search reports an error in init.
        }
        Frame frame = relation.newFrame(Mode.SAMPLE).withRandom(new SplitMix64Random(0));
        frame.setBudget(MAX_COST);
        try {
            for (int i = 0; i < MAX_INITIAL_STATES; i++) {
                if (relation.computeSuccessor(frame, null) != null) {
                    // The first enumerated states are similar, so the samples are checked first, within the budget.
                    states.addFirst(frame.getState());
                }
            }
        } catch (EvaluationException | BudgetExceededException _) {
            // The search reports an error in init.
        }
        return states;
    }

    private static Optional<String> findReasonToExclude(
            Model model, Model.NamedTerm candidate, List<Value[]> initialStates) {
        if (new EffectAnalysis().hasActionEffect(candidate.term())) {
            return Optional.of("makes a choice");
        }
        TermCompiler compiler =
                new TermCompiler(Mode.SAMPLE, model.requireStateMachine().width());
        Condition condition = compiler.compileCondition(candidate.term());
        Frame frame = compiler.newFrame();
        frame.setBudget(MAX_COST);
        try {
            for (Value[] state : initialStates) {
                frame.resetToState(state);
                if (!frame.evaluatePredicate(condition)) {
                    return Optional.of("false in an initial state");
                }
            }
        } catch (EvaluationException _) {
            return Optional.of("cannot be evaluated in an initial state");
        } catch (BudgetExceededException _) {
            // It held in the states that the budget allowed.
        }
        return Optional.empty();
    }
}
