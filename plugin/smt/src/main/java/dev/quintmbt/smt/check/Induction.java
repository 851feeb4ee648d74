package dev.quintmbt.smt.check;

import dev.quintmbt.core.action.CallLabeler;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.obligation.Reachability;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.smt.execution.Event;
import dev.quintmbt.smt.execution.Execution;
import dev.quintmbt.smt.execution.SymbolicExecutor;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import dev.quintmbt.smt.solver.Answer;
import dev.quintmbt.smt.solver.SolverConnection;
import dev.quintmbt.smt.solver.SolverSession;
import dev.quintmbt.smt.value.Generalizer;
import dev.quintmbt.smt.value.SymbolicValue;
import dev.quintmbt.smt.value.UnsupportedException;
import dev.quintmbt.smt.value.ValueAlgebra;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Proves properties of every step from a symbolic state whose instances include all reachable states. */
public final class Induction implements Reachability {
    private static final int MAX_WIDENING_ROUNDS = 16;

    private final TransitionReplayer replayer;
    private final Model.TransitionSystem machine;
    private final Unrolling unrolling;
    private final SymbolicExecutor executor;
    private final ExprFactory factory;
    private final SolverSession session;
    private final Map<Variable, SymbolicValue> state;
    private final Map<Optional<String>, Execution> stepsByAction = new HashMap<>();

    private Induction(
            TransitionReplayer replayer,
            Unrolling unrolling,
            SolverSession session,
            Map<Variable, SymbolicValue> state) {
        this.replayer = replayer;
        this.machine = replayer.getModel().requireStateMachine();
        this.unrolling = unrolling;
        this.executor = unrolling.getExecutor();
        this.factory = executor.getValues().getFactory();
        this.session = session;
        this.state = state;
    }

    /**
     * Returns a prover of unreachable obligations; empty if the reachable states have no symbolic description.
     *
     * @param invariantsAreProved whether the proofs may assume the invariants
     */
    public static Optional<Reachability> createProver(
            TransitionReplayer replayer, SolverConnection solver, SolverBudget budget, boolean invariantsAreProved) {
        return create(
                        replayer,
                        budget,
                        new SolverSession(solver, budget.resources() / 3, budget.getGoalResources()),
                        invariantsAreProved)
                .map(induction -> induction);
    }

    /** Whether no step from a reachable state that satisfies the invariants raises an error or violates one. */
    static boolean preservesInvariants(TransitionReplayer replayer, SolverConnection solver, SolverBudget budget) {
        return create(replayer, budget, new SolverSession(solver, budget.resources(), budget.resources()), true)
                .filter(induction -> induction.isInfeasible(induction::encodeFailingStep))
                .isPresent();
    }

    private static Optional<Induction> create(
            TransitionReplayer replayer, SolverBudget budget, SolverSession session, boolean assumesInvariants) {
        Unrolling unrolling = new Unrolling(replayer, budget);
        try {
            Optional<Induction> induction = widenStates(
                            unrolling, replayer.getModel().requireStateMachine())
                    .map(state -> new Induction(replayer, unrolling, session, state));
            if (assumesInvariants) {
                induction.ifPresent(created -> session.push(unrolling.encodeSupportedInvariants(created.state)));
            }
            return induction;
        } catch (UnsupportedException _) {
            return Optional.empty();
        }
    }

    /** Generalizes the initial states until a step adds no instance. */
    static Optional<Map<Variable, SymbolicValue>> widenStates(Unrolling unrolling, Model.TransitionSystem machine) {
        ValueAlgebra values = unrolling.getExecutor().getValues();
        Map<Variable, SymbolicValue> state =
                new LinkedHashMap<>(unrolling.getStep(0).nextState());
        List<Object> shape = null;
        for (int round = 0; round < MAX_WIDENING_ROUNDS; round++) {
            Generalizer generalizer = new Generalizer(values);
            state.replaceAll((_, value) -> generalizer.generalize(value));
            if (generalizer.getShape().equals(shape)) {
                return Optional.of(state);
            }
            shape = generalizer.getShape();
            Execution step = unrolling.getExecutor().execute(machine.step().term(), state);
            step.nextState()
                    .forEach((variable, next) -> state.merge(
                            variable,
                            next,
                            (old, _) -> values.merge(values.getFactory().newBoolean(), old, next)));
        }
        return Optional.empty();
    }

    private Expr encodeFailingStep() {
        Execution step = executor.execute(machine.step().term(), state);
        return step.holds().isFalse()
                ? step.fails()
                : factory.or(
                        step.fails(),
                        factory.and(step.holds(), factory.not(unrolling.encodeProperties(step.nextState()))));
    }

    @Override
    public boolean isActionUnreachable(String action) {
        return isInfeasible(() -> encodeStep(action).holds());
    }

    @Override
    public boolean isArmUnreachable(@Nullable String action, int site, int armIndex) {
        return isInfeasible(() -> factory.and(
                encodeStep(action).holds(),
                encodeStep(action).events().getOrDefault(new Event.Arm(site, armIndex), factory.of(false))));
    }

    @Override
    public boolean isObservationUnreachable(int observationIndex) {
        Term observation = machine.observations().get(observationIndex).term();
        return isInfeasible(() -> executor.getValues()
                .any(
                        List.of(unrolling.getStep(0), encodeStep(null)),
                        step -> factory.and(
                                step.holds(),
                                executor.execute(observation, step.nextState()).holds())));
    }

    /** Encodes at least those steps that call {@code action}. */
    private Execution encodeStep(@Nullable String action) {
        CallLabeler labeler = replayer.getLabeler();
        boolean canSlice = replayer.getModel().methodOptions().actionVariable() == null;
        return stepsByAction.computeIfAbsent(
                Optional.ofNullable(action).filter(_ -> canSlice),
                method -> executor.execute(
                        method.map(labeler::sliceStepToMethod).orElseGet(labeler::getMarkedStep), state));
    }

    private boolean isInfeasible(Supplier<Expr> formula) {
        try {
            return session.check(formula.get()) instanceof Answer.Unsatisfiable;
        } catch (UnsupportedException _) {
            return false;
        }
    }
}
