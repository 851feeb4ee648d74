package dev.quintmbt.core.conformance;

import dev.quintmbt.core.action.CallLabeler;
import dev.quintmbt.core.eval.BudgetExceededException;
import dev.quintmbt.core.eval.DomainSampler;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.eval.EvaluationLog;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.transition.Successor;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionRelation;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/** Generates calls that a spec forbids by enumerating its step action with the guards removed. */
public final class ForbiddenCallGenerator {
    private static final int MAX_ENUMERATED_DOMAIN_SIZE = 24;
    private static final int MAX_CANDIDATES = 400;
    private static final long EVALUATION_BUDGET = 1_000_000;

    private final TransitionMatcher matcher;
    private final CallLabeler labeler;
    private final TransitionRelation unguardedRelation;

    public ForbiddenCallGenerator(TransitionReplayer replayer) {
        Model model = replayer.getModel();
        this.matcher = new TransitionMatcher(replayer);
        this.labeler = replayer.getLabeler();
        this.unguardedRelation =
                TransitionRelation.ofActions(model, labeler.getMarkedInit(), labeler.createUnguardedStep());
    }

    /**
     * Returns the calls of the unguarded step in {@code state} as refusal transitions. Some may be enabled, so filter
     * them with {@link #isForbidden}.
     */
    public List<Transition> generateCandidates(Value[] state) {
        return enumerateCandidates(
                state, new DomainSampler(MAX_ENUMERATED_DOMAIN_SIZE).withHints(() -> listBoundaryValues(state)));
    }

    private List<Transition> enumerateCandidates(Value[] state, DomainSampler sampler) {
        List<Successor> successors = new ArrayList<>();
        Frame frame = unguardedRelation.newFrame(Mode.ENUMERATE);
        frame.setBudget(EVALUATION_BUDGET);
        try {
            unguardedRelation.enumerateSuccessors(
                    frame,
                    state,
                    sampler,
                    new EvaluationLog(),
                    successor -> successors.add(successor) && successors.size() == MAX_CANDIDATES);
        } catch (EvaluationException | BudgetExceededException _) {
            // Evaluation can fail without the guards. Keep the successors enumerated so far.
        }
        Map<Call, Transition> transitions = new LinkedHashMap<>();
        for (Successor successor : successors) {

            labeler.extractRefusedCall(successor.markers())
                    .ifPresent(call ->
                            transitions.putIfAbsent(call, new Transition(successor.choices(), List.of(call), state)));
        }
        return List.copyOf(transitions.values());
    }

    /** Returns whether the step would make {@code call} without its guards. The code need not refuse any other call. */
    public boolean isCandidate(Value[] state, Call call) {
        DomainSampler sampler = new DomainSampler(DomainSampler.DEFAULT_LIMIT);
        labeler.findNondetParameters(
                        labeler.getSignature().findMethod(call.action()).orElseThrow())
                .forEach((site, parameter) -> Optional.ofNullable(
                                call.arguments().get(parameter))
                        .ifPresent(value -> sampler.addAllowedValue(site, value)));
        return enumerateCandidates(state, sampler).stream()
                .anyMatch(candidate -> candidate.calls().getFirst().equals(call.withKind(Call.Kind.REFUSED)));
    }

    /** Returns a random call that the spec forbids in {@code state}; empty if a few candidates are all enabled. */
    public Optional<Transition> sampleForbiddenCall(Value[] state, SplitMix64Random random) {
        List<Transition> candidates = new ArrayList<>(generateCandidates(state));
        random.shuffle(candidates);
        return candidates.stream()
                .limit(4)
                .filter(candidate -> isForbidden(state, candidate.calls().getFirst()))
                .findFirst();
    }

    /** Returns true only if an exhaustive search finds no transition from {@code state} that makes {@code call}. */
    public boolean isForbidden(Value[] state, Call call) {
        return matcher.isForbidden(state, call);
    }

    /** Returns integers of {@code state} and their neighbors: guards on large domains usually compare with them. */
    private static List<Value> listBoundaryValues(Value[] state) {
        return States.collectSubvalues(state).stream()
                .filter(IntValue.class::isInstance)
                .limit(8)
                .flatMap(number -> LongStream.of(-1, 0, 1)
                        .<Value>mapToObj(offset -> ((IntValue) number).plus(IntValue.of(offset))))
                .toList();
    }
}
