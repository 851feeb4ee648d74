package dev.quintmbt.smt.check;

import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.smt.execution.Event;
import dev.quintmbt.smt.execution.Execution;
import dev.quintmbt.smt.execution.SymbolicExecutor;
import dev.quintmbt.smt.formula.Assignment;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.solver.SolverSession;
import dev.quintmbt.smt.value.ModelDecoder;
import dev.quintmbt.smt.value.SymbolicValue;
import dev.quintmbt.smt.value.UnsupportedException;
import dev.quintmbt.smt.value.ValueAlgebra;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The encodings of a model's initial action and successive steps, and the replay of their models. */
final class Unrolling {
    private final TransitionReplayer replayer;
    private final Model.TransitionSystem machine;
    private final SymbolicExecutor executor;
    private final List<Execution> steps = new ArrayList<>();

    /** @param failure that of the last state, or of the step after it; null if there is none */
    record Replay(List<Transition> transitions, @Nullable CheckFailure failure) {}

    Unrolling(TransitionReplayer replayer, SolverBudget budget) {
        this.replayer = replayer;
        this.machine = replayer.getModel().requireStateMachine();
        this.executor = new SymbolicExecutor(budget.encodingSize());
    }

    SymbolicExecutor getExecutor() {
        return executor;
    }

    /** Step 0 is the initial action. */
    Execution getStep(int index) {
        while (steps.size() <= index) {
            steps.add(executor.execute(
                    getAction(steps.size()),
                    steps.isEmpty() ? Map.of() : steps.getLast().nextState()));
        }
        return steps.get(index);
    }

    private Term getAction(int index) {
        return (index == 0 ? machine.init() : machine.step()).term();
    }

    /** Returns the condition that the invariants hold in {@code state}, and that no observation raises an error. */
    Expr encodeProperties(Map<Variable, SymbolicValue> state) {
        ValueAlgebra values = executor.getValues();
        return values.getFactory()
                .and(
                        values.all(
                                machine.invariants(),
                                invariant -> executor.execute(invariant.term(), state)
                                        .holds()),
                        values.getFactory()
                                .not(values.any(
                                        machine.observations(),
                                        observation -> executor.execute(observation.term(), state)
                                                .fails())));
    }

    /** Leaves out the invariants that have no encoding, since a proof with fewer assumptions is still valid. */
    Expr encodeSupportedInvariants(Map<Variable, SymbolicValue> state) {
        return executor.getValues().all(machine.invariants(), invariant -> {
            try {
                return executor.execute(invariant.term(), state).holds();
            } catch (UnsupportedException _) {
                return executor.getValues().getFactory().of(true);
            }
        });
    }

    /**
     * Replays the choices of {@code model} on the concrete evaluator, up to step {@code depth} or the first failure.
     *
     * @throws UnsupportedException if a concrete step differs from the symbolic one
     */
    Replay replayModel(Assignment model, int depth) {
        ModelDecoder decoder = new ModelDecoder(executor.getValues(), model);
        List<Transition> transitions = new ArrayList<>();
        for (int index = 0; index <= depth; index++) {
            List<Choice> choices = new ArrayList<>();
            getStep(index).events().forEach((event, condition) -> {
                if (event instanceof Event.Pick pick && model.satisfies(condition)) {
                    choices.add(new Choice(pick.site(), decoder.decode(pick.value())));
                }
            });
            Transition transition;
            try {
                transition = replayer.replayStep(
                        index == 0 ? null : transitions.getLast().state(), choices);
            } catch (EvaluationException e) {
                return new Replay(transitions, CheckFailure.EvaluationError.of(e, replayer.getModel()));
            }
            if (transition == null
                    || !model.satisfies(getStep(index).holds())
                    || !hasState(transition, getStep(index), decoder)) {
                throw createMismatchException(index);
            }
            transitions.add(transition);
            CheckFailure failure = replayer.checkState(transition.state(), new BitSet());
            if (failure != null) {
                return new Replay(transitions, failure);
            }
        }
        return new Replay(transitions, null);
    }

    private static boolean hasState(Transition transition, Execution step, ModelDecoder decoder) {
        return step.nextState().entrySet().stream()
                .allMatch(entry -> decoder.decode(entry.getValue())
                        .equals(transition.state()[entry.getKey().index()]));
    }

    UnsupportedException createMismatchException(int index) {
        return new UnsupportedException("an action on which the solver and the evaluator disagree")
                .withDefaultSite(getAction(index).id());
    }

    /** Describes an undecided query on step {@code index}. Nonlinear arithmetic is the likeliest cause. */
    Limitation describeUnknown(SolverSession session, int index) {
        Limitation.Kind kind = session.hasTimedOut() ? Limitation.Kind.TIMEOUT : Limitation.Kind.UNKNOWN;
        return steps.stream()
                .flatMap(step -> step.events().keySet().stream())
                .flatMap(event -> event instanceof Event.Operation operation && operation.isNonlinear()
                        ? Stream.of(operation.site())
                        : Stream.empty())
                .findFirst()
                .map(site -> new Limitation(kind, site, "nonlinear arithmetic"))
                .orElseGet(() -> new Limitation(kind, getAction(index).id(), ""));
    }
}
