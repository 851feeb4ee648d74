package dev.quintmbt.core.search;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.eval.BudgetExceededException;
import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.eval.DomainSampler;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.eval.EvaluationLog;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.eval.TermCompiler;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.transition.Successor;
import dev.quintmbt.core.transition.TransitionRelation;
import dev.quintmbt.core.transition.TransitionReplayer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Level-synchronous parallel breadth-first search of a model's states. Each frontier is checked, then expanded, in
 * tasks whose results are merged in order.
 */
public final class BreadthFirstSearch {
    private static final long TARGET_COST_PER_TASK = 100_000;
    private static final int MAX_STATES_PER_TASK = 1024;

    private final Model model;
    private final TransitionRelation relation;
    private @Nullable EdgeListener listener;
    private List<SearchMonitor> monitors = List.of();
    private final SearchBudget budget;
    private final long maxCost;
    private final int maxDepth;
    private final OrderedExecutor executor;
    private final VisitedStateStore visitedStates = new VisitedStateStore();
    private final BitSet observed = new BitSet();
    private final Set<Integer> sampledSites = new TreeSet<>();
    private final Set<Integer> orderDependentFolds = new TreeSet<>();
    private final Queue<SuccessorBuffer> bufferPool = new ConcurrentLinkedQueue<>();
    private @Nullable DuplicateFilter duplicateFilter;
    private Frontier nextFrontier;
    private long totalCost;
    private long transitionCount;
    private int checkedStateCount;
    private long deadlockCount;
    private int firstDeadlockIndex = VisitedStateStore.NO_PARENT;
    private @Nullable CheckFailure failure;
    private int failingStateIndex = VisitedStateStore.NO_PARENT;

    /** @param maxDepth the maximum number of steps from an initial state */
    public BreadthFirstSearch(Model model, SearchBudget budget, int maxDepth, OrderedExecutor executor) {
        this(model, budget, budget.getMaxCost(), maxDepth, executor);
    }

    /** Creates a search in which {@code maxCost} replaces the cost limit of {@code budget}. */
    public BreadthFirstSearch(Model model, SearchBudget budget, long maxCost, int maxDepth, OrderedExecutor executor) {
        this(new TransitionRelation(model, TermCompiler.Option.DETECT_FOLD_ORDER), budget, maxCost, maxDepth, executor);
    }

    /** For {@link #run(EdgeListener)}: checks no property, runs on the caller's thread, and logs call markers. */
    public BreadthFirstSearch(TransitionReplayer replayer, SearchBudget budget, long maxCost) {
        this(
                TransitionRelation.ofActions(
                        replayer.getModel(),
                        replayer.getLabeler().getMarkedInit(),
                        replayer.getLabeler().getMarkedStep()),
                budget,
                maxCost,
                Integer.MAX_VALUE,
                new OrderedExecutor(1));
    }

    private BreadthFirstSearch(
            TransitionRelation relation, SearchBudget budget, long maxCost, int maxDepth, OrderedExecutor executor) {
        this.maxCost = maxCost;
        this.model = relation.getModel();
        this.relation = relation;
        this.budget = budget;
        this.maxDepth = maxDepth;
        this.executor = executor;
        this.nextFrontier = new Frontier(model.requireStateMachine().width());
    }

    /** Returns the number of states found so far. Callable from any thread. */
    public int getVisitedStateCount() {
        return visitedStates.size();
    }

    /** Runs the search and passes every transition to {@code edgeListener}, which may call {@link #findPathTo}. */
    public SearchResult run(EdgeListener edgeListener) {
        listener = edgeListener;
        return run();
    }

    /** Runs the search with {@code searchMonitors}. After a failure in one, it goes on only within the quick budget. */
    public SearchResult run(List<SearchMonitor> searchMonitors) {
        monitors = searchMonitors;
        return run();
    }

    /** @throws SpecException if the states do not fit in memory */
    public SearchResult run() {
        try {
            return exploreLevels();
        } catch (OutOfMemoryError _) {
            nextFrontier = new Frontier(0);
            throw new SpecException(
                    "The search has found " + Strings.formatCount(visitedStates.size(), "state")
                            + " and is about to run out of memory."
                            + " Bound it with searchDepth or a lower search setting, make the model smaller, or give Maven more heap (MAVEN_OPTS=-Xmx8g).");
        }
    }

    private SearchResult exploreLevels() {
        // A step that reads no variable has the same successors everywhere.
        boolean readsState = listener != null
                || !monitors.isEmpty()
                || new EffectAnalysis()
                        .hasEffect(model.requireStateMachine().step().term(), EffectAnalysis.Effect.READS);
        // A listener or monitor must see the transitions of every state.
        duplicateFilter = readsState && listener == null && monitors.isEmpty()
                ? DuplicateFilter.create(model.requireStateMachine())
                : null;
        boolean withinBudget = mergeTask(runTask(maxCost, task -> task.expandState(null)));
        int checkedDepth = -1;
        for (int depth = 0; failure == null && nextFrontier.size() > 0; depth++) {
            Frontier frontier = nextFrontier;

            // States that were found before the budget was exhausted are still checked.
            withinBudget &= checkFrontier(frontier, withinBudget ? maxCost - totalCost : 0);
            checkedDepth = withinBudget && sampledSites.isEmpty() ? depth : checkedDepth;
            if (!withinBudget || depth == maxDepth) {
                break;
            }
            nextFrontier = new Frontier(model.requireStateMachine().width());
            withinBudget = expandFrontier(frontier, readsState ? frontier.size() : depth == 0 ? 1 : 0);
        }
        boolean complete = withinBudget && nextFrontier.size() == 0 && sampledSites.isEmpty();
        return new SearchResult(
                complete,
                checkedStateCount,
                transitionCount,
                checkedDepth,
                sampledSites,
                orderDependentFolds,
                deadlockCount,
                findPathTo(firstDeadlockIndex),
                observed,
                failure,
                findPathTo(failingStateIndex));
    }

    private boolean checkFrontier(Frontier frontier, long remainingBudget) {
        if (relation.getProperties(Mode.ENUMERATE).isEmpty() && monitors.isEmpty()) {
            checkedStateCount += frontier.size();
            return true;
        }
        long costLimit = Math.max(remainingBudget, maxCost / 4);
        long costBefore = totalCost;
        int firstStateIndex = visitedStates.size() - frontier.size();

        return processRanges(
                firstStateIndex,
                frontier.size(),
                (start, end) -> runTask(costLimit, task -> task.checkRange(frontier, firstStateIndex, start, end)),
                task -> mergeTask(task) && totalCost - costBefore <= costLimit);
    }

    private boolean expandFrontier(Frontier frontier, int stateCount) {
        if (totalCost >= maxCost) {
            return false;
        }
        long costLimit = maxCost - totalCost;
        int firstStateIndex = visitedStates.size() - frontier.size();

        if (duplicateFilter != null) {
            duplicateFilter.startFrontier(frontier);
        }
        boolean isExpanded = processRanges(
                firstStateIndex,
                stateCount,
                (start, end) -> runTask(
                        costLimit, task -> task.expandRange(frontier, firstStateIndex, start, end, duplicateFilter)),
                task -> {
                    for (int i = 0; duplicateFilter != null && i < task.deadlockIndexes.size(); i++) {
                        duplicateFilter.recordDeadlock(task.deadlockIndexes.get(i) - firstStateIndex);
                    }
                    return mergeTask(task) && totalCost <= maxCost && visitedStates.size() <= budget.getMaxStates();
                });
        deadlockCount += duplicateFilter == null ? 0 : duplicateFilter.countDuplicateDeadlocks();
        return isExpanded;
    }

    /** Task sizes depend only on the cost so far, never on timing, so the result is deterministic. */
    private boolean processRanges(
            int firstStateIndex,
            int stateCount,
            BiFunction<Integer, Integer, SearchTask> rangeRunner,
            Predicate<SearchTask> consumer) {
        long costPerState = 1 + totalCost / Math.max(1, firstStateIndex);
        int statesPerTask = (int)
                Math.max(1, Math.min(Math.min(MAX_STATES_PER_TASK, stateCount), TARGET_COST_PER_TASK / costPerState));
        return executor.runInOrder(
                (stateCount + statesPerTask - 1) / statesPerTask,
                index -> rangeRunner.apply(index * statesPerTask, Math.min(stateCount, (index + 1) * statesPerTask)),
                consumer);
    }

    private SearchTask runTask(long costLimit, Consumer<SearchTask> action) {
        SuccessorBuffer successorBuffer = Objects.requireNonNullElseGet(
                bufferPool.poll(),
                () -> new SuccessorBuffer(model.requireStateMachine().width()));
        successorBuffer.reset();
        SearchTask task = new SearchTask(relation, listener, budget.getMaxDomainSize(), successorBuffer, monitors);
        task.frame.setBudget(costLimit);
        try {
            action.accept(task);
        } catch (BudgetExceededException _) {
            task.stopped = true;
        } catch (EvaluationException e) {
            task.failure = CheckFailure.EvaluationError.of(e, model);
        }
        successorBuffer.removeVisitedStates(visitedStates);
        return task;
    }

    /** Merges the results of {@code task}. Returns false if the search must stop. */
    private boolean mergeTask(SearchTask task) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        task.successorBuffer.transferNewStates(visitedStates, nextFrontier);
        bufferPool.add(task.successorBuffer);
        totalCost += task.frame.getCost();
        transitionCount += task.transitionCount;
        checkedStateCount += task.checkedStateCount;
        observed.or(task.observed);
        orderDependentFolds.addAll(task.frame.getOrderDependentFolds());
        sampledSites.addAll(task.domainSampler.getSampledSites());
        if (deadlockCount == 0 && !task.deadlockIndexes.isEmpty()) {
            firstDeadlockIndex = task.deadlockIndexes.getFirst();
        }
        deadlockCount += task.deadlockIndexes.size();
        if (task.failure != null) {
            failure = task.failure;
            failingStateIndex = task.currentStateIndex;
        }
        boolean hasMonitorFailure = false;
        for (int i = 0; i < task.monitorTasks.length; i++) {
            task.monitorTasks[i].merge();
            hasMonitorFailure |= monitors.get(i).hasFailure();
        }
        return failure == null && !task.stopped && !(hasMonitorFailure && totalCost > SearchBudget.QUICK.getMaxCost());
    }

    /** Returns the choices of a shortest path to {@code stateIndex}. */
    public List<List<Choice>> findPathTo(int stateIndex) {
        return findPath(getFingerprintPath(stateIndex));
    }

    /** Returns the fingerprints of the states on a shortest path to {@code stateIndex}. */
    public long[] getFingerprintPath(int stateIndex) {
        return visitedStates.getFingerprintPath(stateIndex);
    }

    /** Returns the choices of a path from an initial state, by re-enumerating along its {@code fingerprints}. */
    public List<List<Choice>> findPath(long[] fingerprints) {
        List<Successor> path = new ArrayList<>();
        for (long fingerprint : fingerprints) {
            relation.enumerateSuccessors(
                    relation.newFrame(Mode.ENUMERATE),
                    path.isEmpty() ? null : path.getLast().state(),
                    new DomainSampler(budget.getMaxDomainSize()),
                    new EvaluationLog(),
                    successor -> States.computeFingerprint(successor.state()) == fingerprint && path.add(successor));
        }
        return path.stream().map(Successor::choices).toList();
    }
}
