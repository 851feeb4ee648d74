package dev.quintmbt.core.fuzz;

import dev.quintmbt.core.action.CallLabeler;
import dev.quintmbt.core.eval.BudgetExceededException;
import dev.quintmbt.core.eval.ChoiceGuide;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.eval.EvaluationLog;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.TermRewriter;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.transition.Successor;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionRelation;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.Fingerprints;
import dev.quintmbt.core.value.Value;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Samples labeled transitions as a {@link ChoiceGuide} suggests, each in one evaluation. Not thread-safe. */
final class GuidedSampler {
    private static final long BUDGET_PER_STEP = 20_000_000;

    /** A pick from a large set is not retried, so one disabled sample does not prove a deadlock. */
    private static final int MAX_ATTEMPTS = 8;

    private final TransitionReplayer replayer;
    private final TransitionRelation relation;
    private final int[] readVariables;

    /**
     * A transition with a hash of its actions and branches.
     *
     * @param hasEffect whether it changes a variable that the step reads
     */
    record SampledStep(Transition transition, long pathHash, boolean hasEffect) {}

    GuidedSampler(TransitionReplayer replayer) {
        this.replayer = replayer;
        CallLabeler labeler = replayer.getLabeler();
        this.relation = TransitionRelation.ofActions(
                replayer.getModel(), labeler.getMarkedInit(), new PathInstrumenter().rewrite(labeler.getMarkedStep()));
        this.readVariables = Terms.findReadVariables(List.of(labeler.getMarkedStep()));
    }

    /**
     * Returns null if no sample is enabled, or one exceeds a limit of the evaluator.
     *
     * @param source null for an initial transition
     * @throws EvaluationException if the spec fails to evaluate
     */
    @Nullable
    SampledStep sampleStep(Value @Nullable [] source, ChoiceGuide guide) {
        try {
            for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
                EvaluationLog log = new EvaluationLog();
                Frame frame = relation.newFrame(Mode.GUIDED).withGuide(guide).withLog(log);
                frame.setBudget(BUDGET_PER_STEP);
                Value[] state = relation.computeSuccessor(frame, source);
                if (state != null) {
                    return labelStep(source, state, log);
                }
            }
        } catch (BudgetExceededException _) {
            return null;
        } catch (EvaluationException e) {
            if (!e.exceedsLimit()) {
                throw e;
            }
        }
        return null;
    }

    private SampledStep labelStep(Value @Nullable [] source, Value[] state, EvaluationLog log) {
        List<EvaluationLog.Marker> markers = EvaluationLog.extractMarkers(log.getEntries());
        Transition transition = replayer.labelSuccessor(new Successor(log.getChoices(), markers, state));
        long pathHash = 0;
        for (Call call : transition.calls()) {
            pathHash = Fingerprints.combine(pathHash, call.action().hashCode());
        }
        for (EvaluationLog.Marker marker : markers) {
            if (marker.tag() instanceof Long arm) {
                pathHash = Fingerprints.combine(pathHash, arm);
            }
        }
        return new SampledStep(transition, pathHash, source == null || changesReadVariable(source, state));
    }

    private boolean changesReadVariable(Value[] source, Value[] target) {
        for (int variable : readVariables) {
            if (!Objects.equals(source[variable], target[variable])) {
                return true;
            }
        }
        return false;
    }

    /** Marks the arms of each {@code if} and {@code match}, except where that would slow a loop or defeat a cache. */
    private static final class PathInstrumenter extends TermRewriter {
        private final EffectAnalysis analysis = new EffectAnalysis();

        @Override
        protected boolean shouldSkip(Term term) {
            return term instanceof Term.Lambda
                    || analysis.isConstant(term)
                    || (term instanceof Term.Call && analysis.isClosed(term));
        }

        @Override
        protected Term replaceTerm(Term original, Term term) {
            List<Term> arms = term instanceof Term.Any ? List.of() : Terms.getAlternatives(term);
            return arms.size() < 2
                    ? term
                    : Terms.mapChildren(
                            term,
                            child -> arms.stream().anyMatch(arm -> Terms.isSameInstance(arm, child))
                                    ? new Term.Instrumented(child.id(), Fingerprints.mix(child.id()), List.of(), child)
                                    : child);
        }
    }
}
