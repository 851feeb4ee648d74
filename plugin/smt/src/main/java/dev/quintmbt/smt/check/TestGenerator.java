package dev.quintmbt.smt.check;

import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.smt.check.GoalCollector.Target;
import dev.quintmbt.smt.execution.Event;
import dev.quintmbt.smt.execution.Execution;
import dev.quintmbt.smt.formula.Assignment;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import dev.quintmbt.smt.solver.Answer;
import dev.quintmbt.smt.solver.ModelMinimizer;
import dev.quintmbt.smt.solver.SolverConnection;
import dev.quintmbt.smt.solver.SolverSession;
import dev.quintmbt.smt.value.SymbolicValue;
import dev.quintmbt.smt.value.UnsupportedException;
import dev.quintmbt.smt.value.ValueAlgebra;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Solves for a shortest, canonical trace to each {@link TestGoal}, and then for the same goals on other paths. */
public final class TestGenerator {
    private static final int MAX_PATHS_PER_GOAL = 4;

    private final Model.TransitionSystem machine;
    private final SolverBudget budget;
    private final boolean mustFitLong;
    private final Unrolling unrolling;
    private final ValueAlgebra values;
    private final ExprFactory factory;
    private final SolverSession session;
    private final List<Level> levels = new ArrayList<>();
    private final Set<TestGoal> reachedGoals = new HashSet<>();
    private final Set<TestGoal> observableGoals = new HashSet<>();
    private final Set<TestGoal> closedGoals = new HashSet<>();
    private final Map<List<List<Choice>>, Witness> witnesses = new LinkedHashMap<>();
    private @Nullable Counterexample counterexample;
    private @Nullable Limitation limitation;

    /** A trace that the concrete evaluator confirmed, and the goal that it was solved for. */
    public record Witness(TestGoal goal, List<Transition> transitions) {}

    /**
     * @param counterexample a failure that one of the traces ran into
     * @param limitation the first reason why a goal was left undecided
     */
    public record Suite(
            List<Witness> witnesses,
            @Nullable Counterexample counterexample,
            @Nullable Limitation limitation) {}

    /** @param pending the queries whose last step is this one, which exclude the paths that they have covered */
    private record Level(int depth, Execution step, Expr constraint, List<Assignment> models, List<Query> pending) {}

    private record Query(TestGoal goal, Expr formula, Expr distance) {}

    /** @param mustFitLong whether every pick and state must fit a Java {@code long} */
    public TestGenerator(
            TransitionReplayer replayer, SolverConnection solver, SolverBudget budget, boolean mustFitLong) {
        this.machine = replayer.getModel().requireStateMachine();
        this.budget = budget;
        this.mustFitLong = mustFitLong;
        this.unrolling = new Unrolling(replayer, budget);
        this.values = unrolling.getExecutor().getValues();
        this.factory = values.getFactory();
        this.session = new SolverSession(solver, budget.resources(), budget.getGoalResources());
    }

    public Suite generateSuite() {
        boolean readsState = new EffectAnalysis().hasEffect(machine.step().term(), EffectAnalysis.Effect.READS);
        try {
            while (levels.size() <= Math.min(budget.testDepth(), readsState ? Integer.MAX_VALUE : 1) && canContinue()) {
                if (levels.size() == 2) {
                    closeInfeasibleGoals();
                }
                addLevel();
            }
        } catch (UnsupportedException e) {
            limitation = Limitation.of(e);
        }
        try {
            for (int round = 1; round < MAX_PATHS_PER_GOAL && canContinue(); round++) {
                coverOtherPaths();
            }
        } catch (UnsupportedException e) {
            limitation = Limitation.of(e);
        }
        if (session.hasTimedOut() || (session.isExhausted() && limitation == null)) {
            limitation = unrolling.describeUnknown(session, levels.size() - 1);
        }
        return new Suite(List.copyOf(witnesses.values()), counterexample, limitation);
    }

    private boolean canContinue() {
        return counterexample == null && !session.isExhausted() && witnesses.size() < budget.traceCount();
    }

    private void addLevel() {
        Execution step = unrolling.getStep(levels.size());
        Level level = new Level(
                levels.size(),
                step,
                factory.and(step.holds(), encodeLongRange(step)),
                new ArrayList<>(),
                new ArrayList<>());
        levels.add(level);
        session.push(level.constraint());
        for (Map.Entry<TestGoal, Target> entry :
                collectGoals(step, this::recordLimitation).listTargets()) {
            if (canContinue() && !closedGoals.contains(entry.getKey())) {
                coverGoal(level, entry.getKey(), entry.getValue());
            }
        }
    }

    private void recordLimitation(Limitation reason) {
        limitation = Objects.requireNonNullElse(limitation, reason);
    }

    private GoalCollector collectGoals(Execution step, Consumer<Limitation> onUnsupported) {
        GoalCollector collector = new GoalCollector(factory);
        collector.addAction(step);
        Stream.of(
                        machine.invariants(),
                        machine.observations(),
                        Stream.ofNullable(machine.expectedViolation()).toList())
                .flatMap(List::stream)
                .forEach(property -> {
                    try {
                        Execution execution = unrolling.getExecutor().execute(property.term(), step.nextState());
                        collector.addProperty(execution);
                        if (machine.observations().contains(property)) {
                            collector.addObservation(property.term().id(), execution);
                        }
                    } catch (UnsupportedException e) {
                        // The goals of the step itself can still be solved.
                        onUnsupported.accept(Limitation.of(e));
                    }
                });
        return collector;
    }

    private Expr encodeLongRange(Execution step) {
        Stream<SymbolicValue> picks = step.events().keySet().stream()
                .flatMap(event -> event instanceof Event.Pick pick ? Stream.of(pick.value()) : Stream.empty());
        return values.all(
                Stream.concat(picks, step.nextState().values().stream())
                        .flatMap(value -> value.streamExprs())
                        .filter(expr -> mustFitLong && !expr.isBoolean())
                        .toList(),
                expr -> factory.isBetween(factory.of(Long.MIN_VALUE), expr, factory.of(Long.MAX_VALUE)));
    }

    /** A goal stays open for longer traces until it is met exactly, with an effect on the successor state. */
    private void coverGoal(Level level, TestGoal goal, Target target) {
        Expr observable = target.encodeObservable(values, level.step());
        Expr isExact =
                observableGoals.contains(goal) ? factory.equal(target.distance(), factory.of(0)) : factory.of(true);
        Assignment model = solveQuery(level, new Query(goal, factory.and(observable, isExact), target.distance()));
        if (model != null) {
            reachedGoals.add(goal);
            observableGoals.add(goal);
            if (model.evaluate(target.distance()).signum() == 0) {
                closedGoals.add(goal);
            }
        } else if (!reachedGoals.contains(goal)
                && !observable.equals(target.condition())
                && solveQuery(level, new Query(goal, target.condition(), target.distance())) != null) {
            reachedGoals.add(goal);
        }
    }

    /** Returns the weakest condition under which a further trace would improve on the earlier ones. */
    private Expr encodeImprovement(Execution step, TestGoal goal, Target target) {
        Expr formula = reachedGoals.contains(goal) ? target.encodeObservable(values, step) : target.condition();
        return observableGoals.contains(goal)
                ? factory.and(formula, factory.equal(target.distance(), factory.of(0)))
                : formula;
    }

    /** One query from an arbitrary state saves one for each depth, and those get much harder. */
    private void closeInfeasibleGoals() {
        Execution step;
        Expr hypothesis;
        try {
            Map<Variable, SymbolicValue> state =
                    Induction.widenStates(unrolling, machine).orElse(null);
            if (state == null) {
                return;
            }
            step = unrolling.getExecutor().execute(machine.step().term(), state);
            hypothesis = unrolling.encodeSupportedInvariants(state);
        } catch (UnsupportedException _) {
            return;
        }
        levels.forEach(_ -> session.pop());
        session.push(factory.and(hypothesis, factory.and(step.holds(), encodeLongRange(step))));
        for (Map.Entry<TestGoal, Target> entry : collectGoals(step, _ -> {}).listTargets()) {
            if (!closedGoals.contains(entry.getKey())
                    && session.check(encodeImprovement(step, entry.getKey(), entry.getValue()))
                            instanceof Answer.Unsatisfiable) {
                closedGoals.add(entry.getKey());
            }
        }
        session.pop();
        levels.forEach(level -> session.push(level.constraint()));
    }

    private void coverOtherPaths() {
        levels.forEach(_ -> session.pop());
        for (Level level : levels) {
            session.push(level.constraint());
            List<Query> queries = List.copyOf(level.pending());
            level.pending().clear();
            queries.stream().takeWhile(_ -> canContinue()).forEach(query -> solveQuery(level, query));
        }
    }

    private @Nullable Assignment solveQuery(Level level, Query query) {
        Assignment model = level.models().stream()
                .filter(earlier -> earlier.satisfies(query.formula())
                        && earlier.evaluate(query.distance()).signum() == 0)
                .findFirst()
                .orElseGet(() -> findWitness(level, query));
        if (model != null && query.goal().kind().variesByPath()) {
            Expr takesSamePath = values.all(
                    level.step().events().entrySet(),
                    event -> event.getKey() instanceof Event.Arm
                            ? factory.equal(event.getValue(), factory.of(model.satisfies(event.getValue())))
                            : factory.of(true));
            level.pending()
                    .add(new Query(
                            query.goal(), factory.and(query.formula(), factory.not(takesSamePath)), query.distance()));
        }
        return model;
    }

    private @Nullable Assignment findWitness(Level level, Query query) {
        Answer answer = session.check(query.formula());
        if (answer instanceof Answer.Unknown) {
            // A longer trace would be harder still.
            closedGoals.add(query.goal());
            recordLimitation(
                    new Limitation(Limitation.Kind.UNKNOWN, query.goal().site(), ""));
        }
        if (!(answer instanceof Answer.Satisfiable satisfiable)) {
            return null;
        }
        Assignment model = ModelMinimizer.minimize(
                        session, factory, query.formula(), query.distance(), satisfiable.model())
                .model();
        Unrolling.Replay replay = unrolling.replayModel(model, level.depth());
        if (replay.failure() != null) {
            counterexample = new Counterexample(replay.failure(), replay.transitions(), false);
        } else {
            level.models().add(model);
            witnesses.putIfAbsent(
                    replay.transitions().stream().map(Transition::choices).toList(),
                    new Witness(query.goal(), replay.transitions()));
        }
        return model;
    }
}
