package dev.quintmbt.core.search;

import dev.quintmbt.core.eval.DomainSampler;
import dev.quintmbt.core.eval.EvaluationLog;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.PropertyCheck;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.transition.TransitionRelation;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks or expands a range of a frontier on one thread, and holds the results. */
final class SearchTask implements Frame.SuccessorSink {
    private static final int COST_PER_TRANSITION = 10;

    final Frame frame;
    final DomainSampler domainSampler;
    final SuccessorBuffer successorBuffer;
    final BitSet observed = new BitSet();
    final SearchMonitor.Task[] monitorTasks;
    /** The index of the state being processed, which is the failing state if {@code failure} is set. */
    int currentStateIndex = VisitedStateStore.NO_PARENT;

    long transitionCount;
    int checkedStateCount;
    final List<Integer> deadlockIndexes = new ArrayList<>();
    /** Whether the budget was exhausted, or the listener stopped the search. */
    boolean stopped;

    @Nullable
    CheckFailure failure;

    private final Model model;
    private final TransitionRelation relation;
    private final @Nullable EdgeListener listener;

    private long currentFingerprint;
    private Value @Nullable [] currentState;

    SearchTask(
            TransitionRelation relation,
            @Nullable EdgeListener listener,
            long maxDomainSize,
            SuccessorBuffer successorBuffer,
            List<SearchMonitor> monitors) {
        this.monitorTasks = new SearchMonitor.Task[monitors.size()];
        for (int i = 0; i < monitorTasks.length; i++) {
            monitorTasks[i] = monitors.get(i).createTask();
        }
        this.model = relation.getModel();
        this.relation = relation;
        this.listener = listener;
        this.frame = relation.newFrame(Mode.ENUMERATE);
        this.domainSampler = new DomainSampler(maxDomainSize);
        this.successorBuffer = successorBuffer;
    }

    /** Checks the states of {@code frontier} from {@code start} to {@code end}, exclusive. */
    void checkRange(Frontier frontier, int firstStateIndex, int start, int end) {
        PropertyCheck properties = relation.getProperties(Mode.ENUMERATE);

        for (int i = start; i < end && failure == null; i++) {
            currentStateIndex = firstStateIndex + i;
            Value[] state = frontier.get(i);
            for (SearchMonitor.Task monitorTask : monitorTasks) {
                monitorTask.visitState(currentStateIndex, state, firstStateIndex == 0);
            }
            frame.resetToState(state);
            failure = properties.checkState(frame, observed);
            checkedStateCount++;
        }
    }

    void expandRange(
            Frontier frontier, int firstStateIndex, int start, int end, @Nullable DuplicateFilter duplicateFilter) {
        for (int i = start; i < end && !stopped; i++) {
            currentStateIndex = firstStateIndex + i;
            if (duplicateFilter == null || !duplicateFilter.isDuplicate(i)) {
                expandState(frontier.get(i));
            }
        }
    }

    /** @param state null to find the initial states */
    void expandState(Value @Nullable [] state) {
        long transitionCountBefore = transitionCount;
        currentState = state;
        currentFingerprint = state == null ? 0 : States.computeFingerprint(state);
        relation.enumerateSuccessors(
                frame,
                state,
                currentFingerprint,
                domainSampler,
                listener == null ? this : createListeningSink(listener, state));
        if (state != null
                && transitionCount == transitionCountBefore
                && domainSampler.getSampledSites().isEmpty()) {
            deadlockIndexes.add(currentStateIndex);
        }
    }

    @Override
    public boolean accept(Value[] successor) {
        transitionCount++;
        frame.addCost(COST_PER_TRANSITION + successor.length);
        long fingerprint;
        try {
            fingerprint = States.computeFingerprint(successor);
        } catch (ValueException _) {
            throw States.findSerializationError(model, successor).orElseThrow();
        }
        if (fingerprint != currentFingerprint) {
            successorBuffer.add(fingerprint, currentStateIndex, successor);
            for (int i = 0; i < monitorTasks.length && currentState != null; i++) {
                monitorTasks[i].visitTransition(currentStateIndex, currentState, successor, fingerprint);
            }
        }
        return false;
    }

    private Frame.SuccessorSink createListeningSink(EdgeListener edgeListener, Value @Nullable [] source) {
        EvaluationLog log = new EvaluationLog();
        frame.withLog(log);
        return successor -> {
            accept(successor);
            stopped = edgeListener.onTransition(
                    currentStateIndex, source, TransitionRelation.toSuccessor(log, successor));
            return stopped;
        };
    }
}
