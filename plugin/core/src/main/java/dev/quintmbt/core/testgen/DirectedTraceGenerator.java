package dev.quintmbt.core.testgen;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.trace.TraceFormatter;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.Successor;
import dev.quintmbt.core.transition.SuccessorGenerator;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.Fingerprints;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Generates a model's directed traces deterministically. If the model has few paths, enumerates them all. Otherwise
 * runs a coverage-guided search, then selects traces by greedy set cover and extends them by beam search.
 */
public final class DirectedTraceGenerator {
    private static final long EXPLORATION_BUDGET = 90_000_000;
    private static final long PLANNING_BUDGET = 450_000_000;
    private static final long BUDGET_PER_STEP = 2_400_000;
    private static final int QUICK_SUITE_STEPS = 1560;
    private static final int MAX_LISTED_GOALS = 8;

    /** Property checks up to this cost are not charged, so that adding a cheap invariant does not change the traces. */
    private static final long FREE_CHECK_COST = 5000;

    private final TransitionReplayer replayer;
    private final SuccessorGenerator successorGenerator;
    private final ProbeEvaluator probeEvaluator;
    private final BitSet observed = new BitSet();

    /** @param name stable as long as the trace has the same primary goal */
    public record DirectedTrace(String name, String purpose, List<Transition> transitions) {}

    /**
     * The generated traces, or the failure that aborted generation.
     *
     * @param observed the indices of the observations that hold in some checked state
     * @param failure the failure found during the search; if not null, {@code traces} is empty
     * @param failurePath the path to {@code failure}
     */
    public record Suite(
            List<DirectedTrace> traces,
            BitSet observed,
            @Nullable CheckFailure failure,
            List<Transition> failurePath) {
        public static final Suite EMPTY = new Suite(List.of(), new BitSet(), null, List.of());
    }

    public DirectedTraceGenerator(TransitionReplayer replayer) {

        this.replayer = replayer;
        this.successorGenerator = new SuccessorGenerator(replayer);
        this.probeEvaluator = new ProbeEvaluator(replayer);
    }

    /** @param traceLength the configured length of a random trace */
    public Suite generateSuite(SearchBudget budget, int traceLength) {
        try {
            return new Suite(generateTraces(budget, traceLength), observed, null, List.of());
        } catch (CheckFailureException e) {
            return new Suite(List.of(), observed, e.failure, e.path);
        }
    }

    private List<DirectedTrace> generateTraces(SearchBudget budget, int traceLength) {
        Optional<List<List<Transition>>> allPaths = PathEnumerator.enumeratePaths(successorGenerator);
        if (allPaths.isPresent()) {
            allPaths.get()
                    .forEach(transitions -> IntStream.range(0, transitions.size())
                            .forEach(i -> checkProperties(transitions.get(i), () -> transitions.subList(0, i + 1))));
            return allPaths.get().stream()
                    .map(transitions ->
                            toEnumeratedTrace(transitions, allPaths.get().size()))
                    .toList();
        }
        int scale = budget == SearchBudget.QUICK ? 1 : 4;
        FeatureExtractor featureExtractor =
                new FeatureExtractor(replayer.getModel().sourceMap(), probeEvaluator);
        SuccessorSampler sampler = new SuccessorSampler(
                successorGenerator, probeEvaluator, new PathNodeFactory(probeEvaluator, featureExtractor));
        Consumer<PathNode> propertyChecker = node ->
                sampler.addCost(Math.max(0, checkProperties(node.transition, node::getTransitions) - FREE_CHECK_COST));
        GreedySuiteSelector.Limits limits = new GreedySuiteSelector.Limits(
                QUICK_SUITE_STEPS * scale,
                4 * traceLength,
                alwaysTerminates(traceLength),
                PLANNING_BUDGET * scale * scale);
        List<PathNode> corpus = new CoverageGuidedSearch(sampler, probeEvaluator, propertyChecker)
                .run(EXPLORATION_BUDGET * scale * scale);
        return new GreedySuiteSelector(corpus, sampler, featureExtractor, propertyChecker, limits)
                .selectTraces().stream().map(this::toDirectedTrace).toList();
    }

    /** Checks the properties in the target state of {@code transition}, and returns the evaluation cost. */
    private long checkProperties(Transition transition, Supplier<List<Transition>> path) {
        Frame frame = replayer.getRelation().newFrame(Mode.SAMPLE);
        frame.resetToState(transition.state());
        CheckFailure failure = replayer.getRelation().getProperties(Mode.SAMPLE).checkState(frame, observed);
        if (failure != null) {
            throw new CheckFailureException(failure, path.get());
        }
        return frame.getCost();
    }

    /**
     * Returns whether 16 random traces all reach a final state within {@code traceLength} steps. Directed traces must
     * then do so too, because an adapter may defer execution to the last step.
     */
    private boolean alwaysTerminates(int traceLength) {
        SplitMix64Random random = new SplitMix64Random(0);
        for (int sample = 0; sample < 16; sample++) {
            Value[] state = null;
            for (int step = 0; step <= traceLength; step++) {
                state = successorGenerator
                        .sampleSuccessor(state, random, BUDGET_PER_STEP)
                        .map(Successor::state)
                        .orElse(state);
            }
            if (state == null || !successorGenerator.isTerminal(state, BUDGET_PER_STEP)) {
                return false;
            }
        }
        return true;
    }

    private DirectedTrace toEnumeratedTrace(List<Transition> transitions, int pathCount) {
        String purpose =
                pathCount == 1 ? "The model's only behaviour." : "One of the model's " + pathCount + " behaviours.";
        return new DirectedTrace(
                formatTraceName(
                        transitions.getLast(),
                        Trace.of(replayer.getConverter().toSteps(transitions)).computeFingerprint()),
                purpose,
                transitions);
    }

    private DirectedTrace toDirectedTrace(GreedySuiteSelector.SelectedTrace selected) {
        List<Transition> transitions = selected.end().getTransitions();
        if (selected.goals().isEmpty()) {
            String calls = selected.start().getTransitions().stream()
                    .skip(1)
                    .map(transition -> transition.calls().get(0).action())
                    .collect(joining(", "));
            String purpose = "Starts with " + Strings.abbreviate(calls, 200)
                    + ", and tries calls in states and orders that no earlier directed trace does.";
            return new DirectedTrace(
                    formatTraceName(
                            selected.start().transition,
                            Trace.of(replayer.getConverter()
                                            .toSteps(selected.start().getTransitions()))
                                    .computeFingerprint()),
                    purpose,
                    transitions);
        }
        String purpose = "Directed at what no earlier directed trace does:\n\n"
                + String.join("\n\n", TraceFormatter.truncateLines(selected.goals(), MAX_LISTED_GOALS));
        return new DirectedTrace(
                formatTraceName(
                        selected.start().transition,
                        Fingerprints.of(selected.goals().get(0).replaceFirst("^Step \\d+", ""))),
                purpose,
                transitions);
    }

    private static String formatTraceName(Transition transition, long hash) {
        return transition.calls().get(0).action() + "-"
                + HexFormat.of().toHexDigits(hash).substring(0, 6);
    }
}
