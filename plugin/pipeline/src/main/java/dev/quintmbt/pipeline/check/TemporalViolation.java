package dev.quintmbt.pipeline.check;

import dev.quintmbt.core.eval.DomainSampler;
import dev.quintmbt.core.temporal.Counterexample;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.trace.TraceFormatter;
import dev.quintmbt.core.transition.FoldOrderDetector;
import dev.quintmbt.core.transition.Successor;
import dev.quintmbt.core.transition.SuccessorGenerator;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.pipeline.spec.SpecContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A counterexample to a temporal property, with its calls and states.
 *
 * @param transitions the steps of {@code counterexample}, including those that stutter
 * @param origin a sentence that states how it was found
 */
record TemporalViolation(Counterexample counterexample, List<Transition> transitions, String origin) {
    private static final int REPLAYED_LOOP_ITERATIONS = 3;
    private static final long MAX_SUCCESSOR_COST = 10_000_000;

    /** @param actionSteps the transitions of the counterexample's path */
    static TemporalViolation of(Counterexample counterexample, List<Transition> actionSteps, String origin) {
        return new TemporalViolation(counterexample, counterexample.insertStutterSteps(actionSteps), origin);
    }

    Map<String, String> createMeta(List<String> names) {
        Map<String, String> meta = new HashMap<>();
        meta.put("status", "violation");
        meta.put(
                Trace.DESCRIPTION,
                ("A counterexample to `" + String.join("`, `", names) + "`. " + describeLoop()).strip());
        if (isLasso()) {
            meta.put(Trace.LOOP, String.valueOf(counterexample.loopIndex()));
        }
        return meta;
    }

    Trace toTrace(SpecContext spec, List<String> names) {
        return new Trace(createMeta(names), spec.getReplayer().getConverter().toSteps(transitions));
    }

    /** Returns the steps for the code: the loop is repeated, and stuttering steps, which call nothing, are removed. */
    List<Transition> unrollLoop() {
        List<Transition> unrolled = new ArrayList<>();
        for (int iteration = 0; iteration < (isLasso() ? REPLAYED_LOOP_ITERATIONS : 1); iteration++) {
            IntStream.range(iteration == 0 ? 0 : counterexample.loopIndex() + 1, transitions.size())
                    .filter(index -> !counterexample.stutterSteps().contains(index))
                    .forEach(index -> unrolled.add(transitions.get(index)));
        }
        return unrolled;
    }

    /** Returns a sentence on how the behaviour continues; empty for a finite path. */
    String describeLoop() {
        int loopIndex = counterexample.loopIndex();
        if (!isLasso()) {
            return "";
        }
        return stuttersForever()
                ? "The behaviour then stutters forever in its last state."
                : "Step " + (transitions.size() - 1) + " returns to the state after step " + loopIndex + ", and steps "
                        + (loopIndex + 1) + " to " + (transitions.size() - 1) + " repeat forever.";
    }

    String formatHeadline(List<String> names) {
        String subject = names.size() == 1
                ? "The temporal property " + names.getFirst() + " is"
                : "The temporal properties " + String.join(", ", names) + " are";
        return subject + " violated "
                + (isLasso() ? "by an infinite behaviour" : SpecFailureFormatter.describeDepth(transitions.size()));
    }

    /** Formats the failure of the properties {@code names}, which all have this counterexample. */
    String formatMessage(SpecContext spec, List<String> names) {
        List<Step> steps = spec.getReplayer().getConverter().toSteps(transitions);
        String stutterHint = counterexample.stutterSteps().isEmpty()
                ? ""
                : "Every state may stutter, that is, take a step that changes nothing. To allow that in a property of steps, write always(a.orKeep(vars)).";
        return Stream.of(
                                formatHeadline(names) + ":",
                                TraceFormatter.formatWithChanges(steps, counterexample.loopIndex()),
                                describeLoop(),
                                stuttersForever() ? explainStuttering(spec) : stutterHint,
                                origin)
                        .filter(line -> !line.isEmpty())
                        .collect(Collectors.joining("\n"))
                + new FoldOrderDetector(spec.model())
                        .inspectBehaviour(unrollLoop())
                        .explainFailure();
    }

    private boolean isLasso() {
        return counterexample.loopIndex() != Counterexample.NO_LOOP;
    }

    private boolean stuttersForever() {
        return counterexample.loopIndex() == transitions.size() - 1;
    }

    private String explainStuttering(SpecContext spec) {
        Value[] state = transitions.getLast().state();
        SuccessorGenerator generator = new SuccessorGenerator(spec.getReplayer());
        DomainSampler domainSampler = new DomainSampler(DomainSampler.DEFAULT_LIMIT);
        List<Successor> changes = new ArrayList<>();
        boolean isExhaustive = generator.forEachSuccessor(
                state,
                domainSampler,
                MAX_SUCCESSOR_COST,
                successor -> !Arrays.equals(successor.state(), state) && changes.add(successor));
        if (changes.isEmpty()) {
            return isExhaustive && domainSampler.getSampledSites().isEmpty()
                    ? "No action can change that state, so fairness does not help."
                    : "";
        }
        String step = spec.model().requireStateMachine().step().name();
        String action = generator.labelSuccessor(changes.getFirst()).calls().stream()
                .filter(Call::callsMethod)
                .map(call -> call.arguments().isEmpty() || call.action().equals(step) ? call.action() : call.toString())
                .findFirst()
                .orElse(step);
        List<String> variables = spec.model().getStateVariables().stream()
                .map(variable -> Objects.requireNonNullElse(variable.symbol().visibleName(), variable.name()))
                .toList();
        String subscript = variables.size() == 1 ? variables.getFirst() : "(" + String.join(", ", variables) + ")";
        return action + " is enabled there, but no fairness condition requires it to be taken. Probably missing:\n  "
                + action + ".weakFair(" + subscript + ") implies ..."
                + (action.equals(step)
                        ? ""
                        : "\nOr use " + step + ".weakFair, which only requires that some action is taken.");
    }
}
