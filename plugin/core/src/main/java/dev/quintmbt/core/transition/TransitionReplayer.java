package dev.quintmbt.core.transition;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.action.CallLabeler;
import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.eval.EvaluationLog;
import dev.quintmbt.core.eval.FoldOrders;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replays recorded choices on a model, and returns the resulting calls and states. Thread-safe. */
public final class TransitionReplayer {
    private final Model model;
    private final CallLabeler labeler;
    private final TransitionRelation relation;
    private final TransitionRelation labeledRelation;
    private final TraceConverter converter;

    public TransitionReplayer(Model model) {
        this(model, new CallLabeler(model));
    }

    public TransitionReplayer(Model model, CallLabeler labeler) {
        this.model = model;
        this.labeler = labeler;
        this.relation = new TransitionRelation(model);
        this.labeledRelation = new TransitionRelation(model, labeler.getMarkedInit(), labeler.getMarkedStep());
        this.converter = new TraceConverter(model);
    }

    public TransitionRelation getRelation() {
        return relation;
    }

    /** Returns the relation instrumented with the markers that identify adapter calls. */
    TransitionRelation getLabeledRelation() {
        return labeledRelation;
    }

    public TraceConverter getConverter() {
        return converter;
    }

    /** Adds the calls to a successor that was enumerated with markers. */
    public Transition labelSuccessor(Successor successor) {
        return new Transition(
                successor.choices(), labeler.extractCalls(successor.markers(), successor.state()), successor.state());
    }

    public Model getModel() {
        return model;
    }

    public CallLabeler getLabeler() {
        return labeler;
    }

    /**
     * Replays one step.
     *
     * @param source null for the initial step
     * @return null if the spec does not allow {@code choices}
     */
    public @Nullable Transition replayStep(Value @Nullable [] source, List<Choice> choices) {
        return replayStep(source, choices, null, new EvaluationLog());
    }

    public @Nullable Transition replayStep(
            Value @Nullable [] source, List<Choice> choices, @Nullable FoldOrders foldOrders, EvaluationLog log) {
        Value[] state = labeledRelation.computeSuccessor(
                labeledRelation
                        .newFrame(Mode.REPLAY)
                        .withChoices(choices, foldOrders)
                        .withLog(log),
                source);
        return state == null
                ? null
                : labelSuccessor(
                        new Successor(log.getChoices(), EvaluationLog.extractMarkers(log.getEntries()), state));
    }

    /** Replays a {@code path} that the engine recorded, so every step must be enabled. */
    public List<Transition> replayPath(List<List<Choice>> path) {
        List<Transition> transitions = new ArrayList<>();
        Value[] state = null;
        for (List<Choice> choices : path) {
            Transition transition =
                    requireNonNull(replayStep(state, choices), "The engine cannot replay the choices that it recorded");
            transitions.add(transition);
            state = transition.state();
        }
        return transitions;
    }

    public @Nullable CheckFailure checkState(Value[] state, BitSet observed) {
        return checkState(state, observed, null);
    }

    public @Nullable CheckFailure checkState(Value[] state, BitSet observed, @Nullable FoldOrders foldOrders) {
        Frame frame = labeledRelation.newFrame(Mode.REPLAY).withChoices(List.of(), foldOrders);
        frame.setState(state);
        return labeledRelation.getProperties(Mode.REPLAY).checkState(frame, observed);
    }
}
