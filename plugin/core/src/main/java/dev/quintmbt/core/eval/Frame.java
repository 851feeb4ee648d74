package dev.quintmbt.core.eval;

import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The mutable state of an evaluation. Not thread-safe. Callers should replace a frame periodically, because stores into
 * a young-generation object are much cheaper for the garbage collector.
 */
@SuppressWarnings("NullAway") // Unassigned variables and empty slots are nulls in arrays.
public final class Frame {
    private static final int COST_BETWEEN_CHECKS = 1 << 16;

    Value[] slots;
    Value[] state;
    Value[] nextState;
    /** Cached values of the terms that depend only on {@code state}. */
    final Value[] stateCache;
    /** For each slot of a {@code nondet}, whether it was read since its last assignment. */
    final boolean[] slotWasRead;
    /** The id of the last operation that could fail. */
    int site;

    int negatedCondition = -1;
    ChoiceSource choiceSource;

    @Nullable
    EvaluationLog log;

    private final Mode mode;

    Set<Integer> orderDependentFolds = Set.of();
    /** Whether a fold is being evaluated in another order, in which case the folds inside it are not permuted too. */
    boolean isPermutingFold;

    private boolean skipsStep;
    private boolean hasSkippedStep;
    private long costUntilCheck = COST_BETWEEN_CHECKS;
    private long costAtNextCheck = COST_BETWEEN_CHECKS;
    private long costLimit = Long.MAX_VALUE;

    /** Receives the successor states of an enumeration. */
    @FunctionalInterface
    public interface SuccessorSink {
        /** Returns true to stop the enumeration. The caller reuses the {@code successor} array. */
        boolean accept(Value[] successor);
    }

    Frame(Mode mode, int variableCount, int slotCount, int cacheCount) {
        this.mode = mode;
        state = new Value[variableCount];
        nextState = new Value[variableCount];
        slots = new Value[slotCount];
        slotWasRead = new boolean[slotCount];
        stateCache = new Value[cacheCount];
    }

    public Frame withRandom(SplitMix64Random random) {
        choiceSource = new ChoiceSource.Sampling(random);
        return this;
    }

    public Frame withChoices(List<Choice> choices, @Nullable FoldOrders foldOrders) {
        choiceSource = new ChoiceSequence(choices, foldOrders);
        return this;
    }

    public Frame withEnumeration(DomainSampler domainSampler, SuccessorSink sink) {
        choiceSource = new ChoiceSource.Enumeration(domainSampler, sink);
        return this;
    }

    public Mode getMode() {
        return mode;
    }

    SplitMix64Random getRandom() {
        return choiceSource instanceof ChoiceSource.Sampling sampling
                ? sampling.random()
                : getGuide().getRandom();
    }

    public Frame withGuide(ChoiceGuide guide) {
        choiceSource = guide;
        return this;
    }

    ChoiceGuide getGuide() {
        return (ChoiceGuide) choiceSource;
    }

    ChoiceSequence getChoiceSequence() {
        return (ChoiceSequence) choiceSource;
    }

    ChoiceSource.Enumeration getEnumeration() {
        return (ChoiceSource.Enumeration) choiceSource;
    }

    public Frame withLog(@Nullable EvaluationLog evaluationLog) {
        log = evaluationLog;
        return this;
    }

    /** Negates the {@code Operator.INVERTIBLE} condition with the id {@code conditionId}. */
    public Frame withNegatedCondition(int conditionId) {
        negatedCondition = conditionId;
        return this;
    }

    /** Logs that the guard or {@code nondet} {@code guardId} disabled an action. Always returns false. */
    boolean recordFailedGuard(int guardId) {
        if (log != null) {
            log.notifyFailedGuard(guardId);
        }
        return false;
    }

    public Value[] getState() {
        return state;
    }

    /** Sets the current state and allocates an empty next state. Retains {@code newState} and never writes to it. */
    public void setState(Value[] newState) {
        state = newState;
        nextState = new Value[nextState.length];
        Arrays.fill(stateCache, null);
    }

    /** Like {@link #setState}, but clears and reuses the next-state array, which the caller must not retain. */
    public void resetToState(Value[] newState) {
        state = newState;
        Arrays.fill(nextState, null);
        Arrays.fill(stateCache, null);
    }

    /** Makes the state that the last action assigned the current state, and logs the step. */
    public void commitNextState() {
        boolean isStep = !skipsStep || !Arrays.equals(nextState, state);
        skipsStep = false;
        setState(nextState);
        if (log != null && isStep) {
            log.getEntries().add(new EvaluationLog.StateReached(state));
        }
    }

    /** Leaves the state unchanged and logs no step, as {@code reps} does for zero repetitions. */
    void skipStep() {
        Arrays.setAll(nextState, index -> nextState[index] != null ? nextState[index] : state[index]);
        skipsStep = true;
        hasSkippedStep = true;
    }

    /** Whether any evaluation in this frame repeated an action zero times. */
    public boolean hasSkippedStep() {
        return hasSkippedStep;
    }

    /** Returns the ids of the folds that gave another result in another order. */
    public Set<Integer> getOrderDependentFolds() {
        return orderDependentFolds;
    }

    void addOrderDependentFolds(Set<Integer> sites) {
        if (!orderDependentFolds.containsAll(sites)) {
            orderDependentFolds = new TreeSet<>(orderDependentFolds);
            orderDependentFolds.addAll(sites);
        }
    }

    public boolean evaluatePredicate(Condition condition) {
        try {
            return condition.test(this);
        } catch (ValueException e) {
            throw toEvaluationException(e);
        }
    }

    public Value evaluateNode(Node node) {
        try {
            return node.eval(this);
        } catch (ValueException e) {
            throw toEvaluationException(e);
        }
    }

    private EvaluationException toEvaluationException(ValueException e) {
        return new EvaluationException(site, e.getMessage(), e.exceedsLimit());
    }

    /** Returns the cumulative cost, in machine-independent units. */
    public long getCost() {
        return costAtNextCheck - costUntilCheck;
    }

    /**
     * Makes evaluation throw {@link BudgetExceededException} at the first periodic check after the cost has grown by
     * more than {@code budget}.
     */
    public void setBudget(long budget) {
        costLimit = getCost() + Math.min(budget, Long.MAX_VALUE / 2);
    }

    public void addCost(long cost) {
        costUntilCheck -= cost;
        if (costUntilCheck < 0) {
            checkBudget();
        }
    }

    private void checkBudget() {
        costAtNextCheck += COST_BETWEEN_CHECKS - costUntilCheck;
        costUntilCheck = COST_BETWEEN_CHECKS;
        if (getCost() > costLimit) {
            throw new BudgetExceededException();
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }

    /**
     * Evaluates {@code node}, whose result all threads share, at zero cost. Otherwise the cost would depend on which
     * thread evaluates it first.
     */
    Value evaluateWithoutCost(Node node) {
        long costBefore = getCost();
        long savedCostLimit = costLimit;
        costLimit = Long.MAX_VALUE;
        long savedCostUntilCheck = costUntilCheck;
        try {
            return node.eval(this);
        } finally {
            costLimit = savedCostLimit;
            costUntilCheck = savedCostUntilCheck;
            costAtNextCheck = costBefore + savedCostUntilCheck;
        }
    }
}
