package dev.quintmbt.core.simulation;

import dev.quintmbt.core.action.CallLabeler;
import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.eval.Condition;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.eval.EvaluationLog;
import dev.quintmbt.core.eval.FoldOrders;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.eval.TermCompiler;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs one of a model's tests. */
public final class TestRunner {
    private final Model model;
    private final Model.NamedTerm test;
    private final @Nullable CallLabeler labeler;

    /**
     * One run of a test.
     *
     * @param failure the error message with its source location; null if the run passed
     * @param transitions without calls if the model has no adapter; includes an action under {@code fail} if it maps to
     *     one adapter method
     * @param unreplayableReason why an adapter cannot replay {@code transitions}; null if it can
     * @param omittedStepCount how many of the last {@code transitions} a replay leaves out, since they are read-only
     *     actions for which the adapter has no method
     * @param hasRefusal whether some action was expected to be refused
     * @param choices the choices that, with {@code foldOrders}, reproduce this run
     */
    public record Run(
            @Nullable String failure,
            List<Transition> transitions,
            @Nullable String unreplayableReason,
            int omittedStepCount,
            boolean hasRefusal,
            List<String> debugLines,
            List<Choice> choices,
            @Nullable FoldOrders foldOrders) {
        /** Returns the transitions other than refusals, which are those that Quint's trace has a state for. */
        public List<Transition> getExecutedTransitions() {
            return transitions.stream()
                    .filter(transition -> transition.calls().isEmpty() || !transition.isRefusal())
                    .toList();
        }
    }

    /** A run and the seed that reproduces it. */
    public record SeededRun(long seed, Run run) {}

    /** @param replayer null to leave the transitions without calls */
    public TestRunner(Model model, Model.NamedTerm test, @Nullable TransitionReplayer replayer) {
        this.model = model;
        this.test = test;
        this.labeler = replayer == null ? null : replayer.getLabeler();
    }

    /** Returns the first failing run, or else the first longest one. A test that makes no choice runs once. */
    public SeededRun sampleRuns(long seed, int maxSamples, OrderedExecutor executor) {
        TermCompiler compiler = new TermCompiler(Mode.SAMPLE, model.variables().size());
        Condition code = compiler.compileAction(test.term());
        record Try(long seed, boolean passed, List<Choice> choices, long length) {}
        IntFunction<Try> runAttempt = index -> {
            long sampleSeed = SplitMix64Random.deriveSeed(seed, index);
            EvaluationLog log = new EvaluationLog();
            boolean passed = evaluateTest(
                            compiler.newFrame()
                                    .withRandom(new SplitMix64Random(sampleSeed))
                                    .withLog(log),
                            code)
                    == null;
            return new Try(
                    sampleSeed,
                    passed,
                    log.getChoices(),
                    log.getEntries().stream()
                            .filter(EvaluationLog.StateReached.class::isInstance)
                            .count());
        };
        Try[] best = {runAttempt.apply(0)};
        if (best[0].passed() && !best[0].choices().isEmpty()) {
            executor.runInOrder(maxSamples - 1, index -> runAttempt.apply(index + 1), candidate -> {
                best[0] = !candidate.passed() || candidate.length() > best[0].length() ? candidate : best[0];
                return candidate.passed();
            });
        }
        return new SeededRun(best[0].seed(), replayRun(best[0].choices(), null));
    }

    public Run replayRun(List<Choice> choices, @Nullable FoldOrders foldOrders) {
        TermCompiler compiler = new TermCompiler(Mode.REPLAY, model.variables().size());
        Condition code = compiler.compileAction(labeler == null ? test.term() : labeler.markTest(test));
        EvaluationLog log = new EvaluationLog();
        String failure = evaluateTest(
                compiler.newFrame().withChoices(choices, foldOrders).withLog(log), code);

        List<Transition> transitions = new ArrayList<>();
        List<EvaluationLog.Entry> pendingEntries = new ArrayList<>();
        String unreplayableReason = null;
        int unreplayableIndex = 0;
        boolean hasRefusal = false;
        for (EvaluationLog.Entry entry : log.getEntries()) {
            if (!(entry instanceof EvaluationLog.StateReached reached)) {
                pendingEntries.add(entry);
                continue;
            }
            List<EvaluationLog.Marker> markers = EvaluationLog.extractMarkers(pendingEntries);
            if (pendingEntries.contains(new EvaluationLog.ActionRefused())) {
                hasRefusal = true;
                if (labeler != null && !transitions.isEmpty() && States.isEmpty(reached.state())) {
                    labeler.extractRefusedCall(markers)
                            .ifPresent(call -> transitions.add(new Transition(
                                    List.of(),
                                    List.of(call),
                                    transitions.getLast().state())));
                }
            }
            if (!States.isEmpty(reached.state())) {
                Transition transition = new Transition(
                        List.of(),
                        labeler == null ? List.of() : labeler.extractCalls(markers, reached.state()),
                        reached.state());
                if (unreplayableReason == null) {
                    unreplayableReason = findUnreplayableReason(transitions, transition, markers);
                    unreplayableIndex = transitions.size();
                }
                transitions.add(transition);
            }
            pendingEntries.clear();
        }
        boolean omitsSteps = unreplayableReason != null
                && unreplayableIndex > 0
                && IntStream.range(unreplayableIndex, transitions.size())
                        .allMatch(i -> isReadOnly(transitions.get(i - 1).state(), transitions.get(i)));
        return new Run(
                failure,
                transitions,
                omitsSteps ? null : unreplayableReason,
                omitsSteps ? transitions.size() - unreplayableIndex : 0,
                hasRefusal,
                EvaluationLog.extractDebugLines(log.getEntries()),
                choices,
                foldOrders);
    }

    private @Nullable String findUnreplayableReason(
            List<Transition> previousTransitions, Transition transition, List<EvaluationLog.Marker> markers) {
        if (labeler == null) {
            return "its module has no adapter";
        }
        if (previousTransitions.isEmpty() && transition.calls().get(0).kind() != Call.Kind.INIT) {
            return "it does not start with "
                    + model.requireStateMachine().init().name();
        }
        OptionalInt unlabeledAssignmentSite = CallLabeler.findUnmappedAssignment(markers);
        if (unlabeledAssignmentSite.isPresent()) {
            return "step " + previousTransitions.size() + " assigns a variable outside the adapter's methods, at "
                    + model.sourceMap().findLocation(unlabeledAssignmentSite.getAsInt());
        }
        if (transition.calls().get(0).kind() == Call.Kind.STUTTER
                && model.methodOptions().actionVariable() == null
                && !Arrays.equals(
                        transition.state(), previousTransitions.getLast().state())) {
            return "step " + previousTransitions.size() + " changes the state without calling a method of the adapter";
        }
        Map<String, Value> assigned = model.toValuesByName(transition.state());
        return model.getStateVariables().stream()
                .map(Variable::name)
                .filter(name -> !assigned.containsKey(name))
                .map(name -> "step " + previousTransitions.size() + " does not assign " + name)
                .findFirst()
                .orElse(null);
    }

    /**
     * Returns whether {@code transition} calls no method and changes no variable. A named action may still store an
     * answer in a variable that the step never reads.
     */
    private boolean isReadOnly(Value[] source, Transition transition) {
        Model.NamedTerm step = model.requireStateMachine().step();
        Call call = transition.calls().getFirst();
        IntStream unchanged = call.action().equals(step.name())
                ? IntStream.range(0, source.length)
                : IntStream.of(Terms.findReadVariables(List.of(step.term())));
        return call.kind() == Call.Kind.STUTTER
                && unchanged.allMatch(
                        index -> Objects.equals(source[index], transition.state()[index]));
    }

    private @Nullable String evaluateTest(Frame frame, Condition code) {
        try {
            if (!frame.evaluatePredicate(code)) {
                return model.sourceMap()
                        .formatDiagnostic(
                                test.term().id(),
                                "The test is false: its last action is not enabled, or one under fail() is");
            }
            frame.commitNextState();
            return null;
        } catch (EvaluationException e) {
            return e.formatMessage(model.sourceMap());
        }
    }
}
