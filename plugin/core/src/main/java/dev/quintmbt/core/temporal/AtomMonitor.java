package dev.quintmbt.core.temporal;

import dev.quintmbt.core.eval.BudgetExceededException;
import dev.quintmbt.core.search.BreadthFirstSearch;
import dev.quintmbt.core.search.SearchMonitor;
import dev.quintmbt.core.value.Value;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;

/** A search monitor that evaluates atoms until its own budget is exhausted. */
abstract class AtomMonitor implements SearchMonitor {
    final Atoms atoms;
    private final long maxCost;
    private final Set<Integer> orderDependentFolds = new TreeSet<>();
    private long totalCost;
    private volatile boolean isStopped;

    AtomMonitor(Atoms atoms, long maxCost) {
        this.atoms = atoms;
        this.maxCost = maxCost;
    }

    /** Whether some state or transition of the search may not have been evaluated. */
    boolean isStopped() {
        return isStopped;
    }

    Set<Integer> getOrderDependentFolds() {
        return orderDependentFolds;
    }

    /** A step of the search: a state, and optionally a transition from it. */
    record Position(int stateIndex, long targetFingerprint, boolean isStutter) {

        Counterexample toCounterexample(BreadthFirstSearch search) {
            long[] path = search.getFingerprintPath(stateIndex);
            if (targetFingerprint != 0 || isStutter) {
                path = Arrays.copyOf(path, path.length + 1);
                path[path.length - 1] = isStutter ? path[path.length - 2] : targetFingerprint;
            }
            return Counterexample.of(search, path, Counterexample.NO_LOOP);
        }
    }

    abstract class AtomTask implements Task {
        final Atoms.Evaluator evaluator = atoms.createEvaluator(maxCost);
        boolean isTaskStopped = isStopped;

        abstract void evaluateState(int stateIndex, Value[] state, boolean isInitial);

        abstract void evaluateTransition(int sourceIndex, Value[] source, Value[] target, long targetFingerprint);

        abstract void mergeResults();

        @Override
        public final void visitState(int stateIndex, Value[] state, boolean isInitial) {
            try {
                if (!isTaskStopped) {
                    evaluateState(stateIndex, state, isInitial);
                }
            } catch (BudgetExceededException _) {
                isTaskStopped = true;
            }
        }

        @Override
        public final void visitTransition(int sourceIndex, Value[] source, Value[] target, long targetFingerprint) {
            try {
                if (!isTaskStopped) {
                    evaluateTransition(sourceIndex, source, target, targetFingerprint);
                }
            } catch (BudgetExceededException _) {
                isTaskStopped = true;
            }
        }

        @Override
        public final void merge() {
            if (!isStopped) {
                mergeResults();
                orderDependentFolds.addAll(evaluator.frame.getOrderDependentFolds());
                totalCost += evaluator.frame.getCost();
                isStopped = isTaskStopped || totalCost > maxCost;
            }
        }
    }
}
