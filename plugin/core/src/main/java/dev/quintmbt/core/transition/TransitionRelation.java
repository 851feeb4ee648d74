package dev.quintmbt.core.transition;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.eval.Condition;
import dev.quintmbt.core.eval.DomainSampler;
import dev.quintmbt.core.eval.EvaluationLog;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.eval.TermCompiler;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.value.Value;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An initial action and a step action, compiled lazily for each {@link Mode}. Every checker samples, replays and
 * enumerates transitions through this class. A null source state selects the initial action. Thread-safe.
 */
public final class TransitionRelation {
    private final Model model;
    private final Term init;
    private final Term step;
    private final TermCompiler.Option[] options;

    private final AtomicReferenceArray<@Nullable CompiledRelation> compiledByMode =
            new AtomicReferenceArray<>(Mode.values().length);

    private record CompiledRelation(
            TermCompiler compiler, Condition init, Condition step, int stepCost, PropertyCheck properties) {}

    /** For the actions and properties of {@code model}. */
    public TransitionRelation(Model model, TermCompiler.Option... options) {
        this(
                model,
                model.requireStateMachine().init().term(),
                model.requireStateMachine().step().term(),
                options);
    }

    TransitionRelation(Model model, Term init, Term step, TermCompiler.Option... options) {
        this.model = model;
        this.init = init;
        this.step = step;
        this.options = options;
    }

    /** For instrumented or sliced actions over the variables of {@code model}, with no properties. */
    public static TransitionRelation ofActions(Model model, Term init, Term step) {
        return new TransitionRelation(model.withoutProperties(), init, step);
    }

    public Model getModel() {
        return model;
    }

    public Frame newFrame(Mode mode) {
        return getCompiled(mode).compiler().newFrame();
    }

    /** Returns the invariants and observations, for frames of {@code mode}. */
    public PropertyCheck getProperties(Mode mode) {
        return getCompiled(mode).properties();
    }

    /** Samples or replays one transition, depending on the mode of {@code frame}. Null if the action is disabled. */
    public Value @Nullable [] computeSuccessor(Frame frame, Value @Nullable [] source) {
        frame.resetToState(
                source != null ? source : new Value[model.requireStateMachine().width()]);
        return advanceFrame(frame, source == null) ? frame.getState() : null;
    }

    /** Like {@link #computeSuccessor} from the current state of {@code frame}, whose cached values it keeps. */
    public boolean advanceFrame(Frame frame, boolean isInitial) {
        CompiledRelation compiled = getCompiled(frame.getMode());
        boolean isEnabled = frame.evaluatePredicate(isInitial ? compiled.init() : compiled.step());
        if (isEnabled) {
            frame.commitNextState();
        }
        return isEnabled;
    }

    /** Passes each successor of {@code source} to {@code sink}, until that returns true. */
    public void enumerateSuccessors(
            Frame frame,
            Value @Nullable [] source,
            long fingerprint,
            DomainSampler domainSampler,
            Frame.SuccessorSink sink) {
        CompiledRelation compiled = getCompiled(Mode.ENUMERATE);
        domainSampler.setSeed(fingerprint);
        frame.withEnumeration(domainSampler, sink)
                .resetToState(
                        source != null
                                ? source
                                : new Value[model.requireStateMachine().width()]);
        frame.addCost(compiled.stepCost());
        frame.evaluatePredicate(source == null ? compiled.init() : compiled.step());
    }

    /** Passes each successor, with its choices and markers, to {@code visitor} until that returns true. */
    public void enumerateSuccessors(
            Frame frame,
            Value @Nullable [] source,
            DomainSampler domainSampler,
            EvaluationLog log,
            Predicate<Successor> visitor) {
        enumerateSuccessors(
                frame.withLog(log),
                source,
                source == null ? 0 : States.computeFingerprint(source),
                domainSampler,
                state -> visitor.test(toSuccessor(log, state)));
    }

    public static Successor toSuccessor(EvaluationLog log, Value[] state) {
        return new Successor(
                List.copyOf(log.getChoices()), EvaluationLog.extractMarkers(log.getEntries()), state.clone());
    }

    @SuppressWarnings("EnumOrdinal") // This is on the path of every step.
    private CompiledRelation getCompiled(Mode mode) {
        CompiledRelation compiled = compiledByMode.get(mode.ordinal());
        if (compiled == null) {
            // A frame is valid only for its own compiler's code, so racing threads must all use the stored instance.
            TermCompiler compiler =
                    new TermCompiler(mode, model.requireStateMachine().width(), options);
            compiledByMode.compareAndSet(
                    mode.ordinal(),
                    null,
                    new CompiledRelation(
                            compiler,
                            compiler.compileAction(init),
                            compiler.compileAction(step),
                            compiler.getAnalysis().estimateCost(step),
                            new PropertyCheck(model, compiler)));
            compiled = requireNonNull(compiledByMode.get(mode.ordinal()));
        }
        return compiled;
    }
}
