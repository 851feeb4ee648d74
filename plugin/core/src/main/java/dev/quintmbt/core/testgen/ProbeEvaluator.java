package dev.quintmbt.core.testgen;

import dev.quintmbt.core.action.CallLabeler;
import dev.quintmbt.core.eval.BudgetExceededException;
import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.eval.EvaluationLog;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionRelation;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.Fingerprints;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueException;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Replays transitions on the probe-instrumented model. Not thread-safe. */
public final class ProbeEvaluator {
    private static final int COST_PER_LOG_ENTRY = 12;
    private static final long BUDGET_PER_STEP = 20_000_000;
    private static final long MAX_FRAME_COST = 100_000;

    private final CallLabeler labeler;
    private final TransitionRelation relation;
    private final ProbeResult.@Nullable Hit[] hitsByProbe;
    private final int[] readVariables;
    private final int[] outputVariables;
    private Frame frame;
    private long cost;

    public ProbeEvaluator(TransitionReplayer replayer) {
        Model model = replayer.getModel();
        this.labeler = replayer.getLabeler();
        ProbeInstrumenter instrumenter = new ProbeInstrumenter();
        this.relation = TransitionRelation.ofActions(
                model, instrumenter.rewrite(labeler.getMarkedInit()), instrumenter.rewrite(labeler.getMarkedStep()));
        this.hitsByProbe = new ProbeResult.Hit[instrumenter.getProbes().size()];
        this.frame = relation.newFrame(Mode.REPLAY);
        this.readVariables = Terms.findReadVariables(
                List.of(model.requireStateMachine().step().term()));
        this.outputVariables = IntStream.range(0, model.requireStateMachine().width())
                .filter(variable -> Arrays.binarySearch(readVariables, variable) < 0)
                .toArray();
    }

    /** Returns the cumulative evaluation cost. */
    public long getCost() {
        return cost;
    }

    /** Returns the indices of the variables that the step action reads, other than in {@code x' = x}. */
    int[] getReadVariables() {
        return readVariables;
    }

    /** Returns the indices of the remaining variables, such as the status of the last request. */
    int[] getOutputVariables() {
        return outputVariables;
    }

    /** Returns a fingerprint of the variables in {@code state} that the step action reads. */
    public long computeRelevantStateFingerprint(Value[] state) {
        long hash = 0;
        for (int variable : readVariables) {
            hash = Fingerprints.combine(hash, state[variable] == null ? 1 : state[variable].getFingerprint());
        }
        return Fingerprints.mix(hash) | 1;
    }

    /** Returns null if {@code choices} yield no transition or the evaluation exceeds {@code BUDGET_PER_STEP}. */
    public @Nullable ProbeResult probeTransition(Value @Nullable [] from, List<Choice> choices) {
        EvaluationLog evaluationLog = new EvaluationLog();
        Value[] state = replayChoices(from, choices, -1, evaluationLog);
        if (state == null) {
            return null;
        }
        List<EvaluationLog.Marker> markers = EvaluationLog.extractMarkers(evaluationLog.getEntries());
        return new ProbeResult(
                new Transition(evaluationLog.getChoices(), labeler.extractCalls(markers, state), state),
                markers,
                hitsByProbe);
    }

    /**
     * Hashes the control-flow path of {@code refused} and the branch distance of its last condition. Returns empty if
     * its choices yield a transition.
     */
    OptionalLong hashRefusalReason(Value[] from, Transition refused) {
        EvaluationLog evaluationLog = new EvaluationLog();
        if (replayChoices(from, refused.choices(), -1, evaluationLog) != null) {
            return OptionalLong.empty();
        }
        ProbeResult probeResult =
                new ProbeResult(refused, EvaluationLog.extractMarkers(evaluationLog.getEntries()), hitsByProbe);
        ProbeResult.Hit decisiveHit = probeResult.lastCondition;
        boolean isOnlyReason =
                decisiveHit != null && evaluateWithNegatedCondition(from, refused.choices(), decisiveHit.probe) != null;
        return OptionalLong.of(Fingerprints.combine(
                        probeResult.getPathHash(),
                        decisiveHit == null
                                ? 0
                                : Fingerprints.mix(decisiveHit.distanceMask) + decisiveHit.partialMatchMask)
                + (isOnlyReason ? 1 : 0));
    }

    /**
     * Replays {@code choices} with the condition at {@code negatedProbe} negated. Returns the target state, or null if
     * the step is disabled, fails or still has no effect.
     */
    Value @Nullable [] evaluateWithNegatedCondition(Value[] from, List<Choice> choices, Probe negatedProbe) {
        try {
            Value[] state = replayChoices(from, choices, negatedProbe.index(), new EvaluationLog());
            return state != null && computeRelevantStateFingerprint(state) != computeRelevantStateFingerprint(from)
                    ? state
                    : null;
        } catch (EvaluationException | ValueException _) {
            return null;
        }
    }

    private Value @Nullable [] replayChoices(
            Value @Nullable [] from, List<Choice> choices, int negatedProbeIndex, EvaluationLog evaluationLog) {
        // Reuse the frame: with one slot per probed value, it is too large to allocate for every step.
        if (from == null || frame.getCost() > MAX_FRAME_COST) {
            frame = relation.newFrame(Mode.REPLAY);
        }
        long initialCost = frame.getCost();
        frame.withChoices(choices, null)
                .withLog(evaluationLog)
                .withNegatedCondition(negatedProbeIndex)
                .setBudget(BUDGET_PER_STEP);
        try {
            return relation.computeSuccessor(frame, from);
        } catch (BudgetExceededException _) {
            return null;
        } finally {
            cost += frame.getCost()
                    - initialCost
                    + (long) COST_PER_LOG_ENTRY * evaluationLog.getEntries().size();
        }
    }
}
