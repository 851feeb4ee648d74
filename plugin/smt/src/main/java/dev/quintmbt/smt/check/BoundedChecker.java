package dev.quintmbt.smt.check;

import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.smt.execution.Execution;
import dev.quintmbt.smt.formula.Assignment;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import dev.quintmbt.smt.solver.Answer;
import dev.quintmbt.smt.solver.ModelMinimizer;
import dev.quintmbt.smt.solver.SolverConnection;
import dev.quintmbt.smt.solver.SolverSession;
import dev.quintmbt.smt.value.UnsupportedException;
import org.jspecify.annotations.Nullable;

/** Checks a model's invariants, and that it raises no run-time error, for all inputs. */
public final class BoundedChecker {
    private final Unrolling unrolling;
    private final ExprFactory factory;
    private final SolverSession session;

    private BoundedChecker(TransitionReplayer replayer, SolverConnection solver, SolverBudget budget) {
        this.unrolling = new Unrolling(replayer, budget);
        this.factory = unrolling.getExecutor().getValues().getFactory();
        this.session = new SolverSession(solver, budget.resources(), budget.resources());
    }

    /** Tries induction, and otherwise checks one depth after another. */
    public static Verdict checkModel(TransitionReplayer replayer, SolverConnection solver, SolverBudget budget) {
        boolean isInductive = Induction.preservesInvariants(replayer, solver, budget);
        Verdict verdict = checkUpTo(replayer, solver, budget, isInductive ? 0 : budget.checkDepth());
        return verdict.proved() || (isInductive && verdict.depth() == 0)
                ? new Verdict(budget.checkDepth(), true, null, null)
                : verdict;
    }

    /** Without induction, the verdict is a proof only if every behaviour ends within {@code maxDepth} steps. */
    public static Verdict checkUpTo(
            TransitionReplayer replayer, SolverConnection solver, SolverBudget budget, int maxDepth) {
        BoundedChecker checker = new BoundedChecker(replayer, solver, budget);
        for (int depth = 0; depth <= maxDepth; depth++) {
            try {
                Verdict verdict = checker.checkStep(depth);
                if (verdict != null) {
                    return verdict;
                }
            } catch (UnsupportedException e) {
                return new Verdict(depth - 1, false, null, Limitation.of(e));
            }
        }
        return new Verdict(maxDepth, false, null, null);
    }

    /** Returns null if the check can go on to the next step. */
    private @Nullable Verdict checkStep(int depth) {
        Execution step = unrolling.getStep(depth);
        Verdict verdict = findFailure(step.fails(), depth);
        if (verdict != null) {
            return verdict;
        }
        if (session.check(step.holds()) instanceof Answer.Unsatisfiable) {
            return new Verdict(depth, true, null, null);
        }
        session.push(step.holds());
        Expr properties = unrolling.encodeProperties(step.nextState());
        verdict = findFailure(factory.not(properties), depth);
        // What was just proved is a lemma for the deeper queries.
        session.push(properties);
        return verdict;
    }

    private @Nullable Verdict findFailure(Expr formula, int depth) {
        return switch (session.check(formula)) {
            case Answer.Unsatisfiable _ -> null;
            case Answer.Unknown _ -> new Verdict(depth - 1, false, null, unrolling.describeUnknown(session, depth));
            case Answer.Satisfiable(Assignment model) -> {
                ModelMinimizer.Result smallest =
                        ModelMinimizer.minimize(session, factory, formula, factory.of(0), model);
                Unrolling.Replay replay = unrolling.replayModel(smallest.model(), depth);
                if (replay.failure() == null) {
                    throw unrolling.createMismatchException(depth);
                }
                yield new Verdict(
                        depth - 1,
                        false,
                        new Counterexample(replay.failure(), replay.transitions(), smallest.isMinimal()),
                        null);
            }
        };
    }
}
