package dev.quintmbt.core.transition;

import dev.quintmbt.core.eval.BudgetExceededException;
import dev.quintmbt.core.eval.DomainSampler;
import dev.quintmbt.core.eval.EvaluationLog;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Enumerates a model's labeled transitions. Two that differ only in a call argument are distinct. */
public final class SuccessorGenerator {
    private final TransitionRelation relation;
    private final TransitionReplayer replayer;
    private long totalCost;

    /** The markers on a path to a false guard, or to a {@code nondet} with an empty domain. */
    public record BlockedPath(List<EvaluationLog.Marker> markers, int guard) {}

    public SuccessorGenerator(TransitionReplayer replayer) {
        this.relation = replayer.getLabeledRelation();
        this.replayer = replayer;
    }

    /** Creates a generator for {@code step}, a slice of the model's instrumented step action. */
    public SuccessorGenerator(TransitionReplayer replayer, Term step) {
        this.relation = TransitionRelation.ofActions(
                replayer.getModel(), replayer.getLabeler().getMarkedInit(), step);
        this.replayer = replayer;
    }

    public TransitionReplayer getReplayer() {
        return replayer;
    }

    /** Returns the cumulative cost of all calls. */
    public long getTotalCost() {
        return totalCost;
    }

    /**
     * Passes the successors of {@code source} to {@code visitor} until it returns true.
     *
     * @param source null for the initial states
     * @return false if {@code budget} was exhausted first
     */
    public boolean forEachSuccessor(
            Value @Nullable [] source, DomainSampler domainSampler, long budget, Predicate<Successor> visitor) {
        return forEachSuccessor(source, domainSampler, budget, new EvaluationLog(), visitor);
    }

    /** Returns the first {@code limit} paths on which the step action is disabled in {@code source}. */
    public List<BlockedPath> findBlockedPaths(Value[] source, DomainSampler domainSampler, long budget, int limit) {
        List<BlockedPath> blockedPaths = new ArrayList<>();
        EvaluationLog log = new EvaluationLog();
        log.setFailedGuardListener(guard -> {
            if (blockedPaths.size() < limit) {
                blockedPaths.add(new BlockedPath(EvaluationLog.extractMarkers(log.getEntries()), guard));
            }
        });
        forEachSuccessor(source, domainSampler, budget, log, successor -> blockedPaths.size() >= limit);
        return blockedPaths;
    }

    private boolean forEachSuccessor(
            Value @Nullable [] source,
            DomainSampler domainSampler,
            long budget,
            EvaluationLog log,
            Predicate<Successor> visitor) {
        Frame frame = relation.newFrame(Mode.ENUMERATE);
        frame.setBudget(budget);
        try {
            relation.enumerateSuccessors(frame, source, domainSampler, log, visitor);
            return true;
        } catch (BudgetExceededException _) {
            return false;
        } finally {
            totalCost += frame.getCost();
        }
    }

    /** Returns all successors of {@code source}; empty if they exceed {@code limit} or {@code budget} is exhausted. */
    public Optional<List<Successor>> listSuccessors(
            Value @Nullable [] source, DomainSampler domainSampler, long budget, int limit) {
        List<Successor> successors = new ArrayList<>();
        boolean withinBudget = forEachSuccessor(
                source, domainSampler, budget, successor -> successors.add(successor) && successors.size() > limit);
        return withinBudget && successors.size() <= limit ? Optional.of(successors) : Optional.empty();
    }

    /** Returns a random successor; empty if the sampled choices are disabled or {@code budget} is exhausted. */
    public Optional<Successor> sampleSuccessor(Value @Nullable [] source, SplitMix64Random random, long budget) {
        EvaluationLog log = new EvaluationLog();
        Frame frame =
                replayer.getRelation().newFrame(Mode.SAMPLE).withRandom(random).withLog(log);
        frame.setBudget(budget);
        try {
            return Optional.ofNullable(replayer.getRelation().computeSuccessor(frame, source))
                    .map(state -> new Successor(log.getChoices(), List.of(), state));
        } catch (BudgetExceededException _) {
            return Optional.empty();
        } finally {
            totalCost += frame.getCost();
        }
    }

    /** Adds the calls to an enumerated successor. */
    public Transition labelSuccessor(Successor successor) {
        return replayer.labelSuccessor(successor);
    }

    /** Whether every transition from {@code state} is provably stuttering, within {@code budget}. */
    public boolean isTerminal(Value[] state, long budget) {
        boolean[] hasNonStutteringStep = {false};
        DomainSampler domainSampler = new DomainSampler(DomainSampler.DEFAULT_LIMIT);
        boolean withinBudget = forEachSuccessor(state, domainSampler, budget, successor -> {
            hasNonStutteringStep[0] = !labelSuccessor(successor).isStuttering(state);
            return hasNonStutteringStep[0];
        });
        return withinBudget
                && !hasNonStutteringStep[0]
                && domainSampler.getSampledSites().isEmpty();
    }
}
