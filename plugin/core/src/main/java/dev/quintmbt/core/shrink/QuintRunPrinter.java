package dev.quintmbt.core.shrink;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.action.CallLabeler;
import dev.quintmbt.core.eval.DomainSampler;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.transition.TraceConverter;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionRelation;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValuePrinter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Prints a trace as a Quint {@code run} that can be pasted into the main module. Each step evaluates the spec's own
 * action. Quint cannot fix the picks of an action from outside, so a step with picks is repeated from its source state
 * until it reaches its target state.
 */
public final class QuintRunPrinter {
    private static final int MAX_LENGTH = 6000;
    private static final int MAX_ALTERNATIVES = 6;
    private static final int SAMPLE_COUNT = 2000;
    private static final int MIN_HIT_COUNT = 8;

    /** The expected number of hits in a repeated step. All repetitions miss with a probability of about e^-25. */
    private static final int EXPECTED_HIT_COUNT = 25;

    private final Model model;
    private final CallLabeler labeler;
    private final TraceConverter converter;
    private final Map<String, String> constructors = new HashMap<>();
    private boolean isPrintable = true;

    /** An action as source text and as a term. */
    private record Action(String text, Term term) {}

    public QuintRunPrinter(TransitionReplayer replayer) {
        this.model = replayer.getModel();
        this.labeler = replayer.getLabeler();
        this.converter = replayer.getConverter();
        model.symbols().stream()
                .filter(symbol -> symbol.kind() == Symbol.Kind.CONSTRUCTOR && symbol.visibleName() != null)
                .forEach(symbol -> constructors.putIfAbsent(symbol.declaredName(), symbol.visibleName()));
    }

    /**
     * Prints {@code transitions} as a run called {@code name}, indented as a member of a module. A caller must not
     * indent it further, since a string in it may span lines.
     *
     * @param expected the final values of the variables and views that the run asserts
     * @return empty if a required name is not visible in the main module, a step's picks are too improbable, or the
     *     text reaches {@code MAX_LENGTH}
     */
    public Optional<String> printRun(String name, List<Transition> transitions, Map<String, Value> expected) {
        StringBuilder body = new StringBuilder(printInit(transitions.getFirst()));
        Optional<String> ending = printEndingWithAlternatives(transitions, expected.keySet());
        // A run cannot continue after a refusal, so all refusals except a final one are omitted.
        for (int i = 1;
                i < transitions.size() - (ending.isPresent() ? 1 : 0) && isPrintable && body.length() < MAX_LENGTH;
                i++) {
            if (!transitions.get(i).isRefusal()) {
                body.append(printStep(transitions.get(i - 1).state(), transitions.get(i)));
            }
        }
        Transition last = transitions.getLast();
        if (ending.isPresent()) {
            body.append(ending.get());
        } else if (last.isRefusal()) {
            Optional<Action> action =
                    findDirectAction(List.of(last.calls().getFirst().withKind(Call.Kind.ACTION)), last.state());
            isPrintable &= action.isPresent()
                    && labeler.findPicksInside(last.calls().getFirst().action()).isEmpty();
            action.ifPresent(forbidden -> body.append("\n      .then(" + forbidden.text() + ".fail())"));
        } else if (!expected.isEmpty()) {
            body.append("\n      .expect(" + printExpectation(last.state(), expected) + ")");
        }
        String source = "  run " + name + " =\n    " + body;
        String escaped = Strings.escapeControlCharacters(source);
        String run = escaped.equals(source)
                ? source
                : "  // Quint has no escapes, so replace each \\uXXXX in a string by that character.\n" + escaped;
        return isPrintable && run.length() < MAX_LENGTH ? Optional.of(run) : Optional.empty();
    }

    /** Prints a last step that has a few outcomes, any of which the run accepts. Empty for any other step. */
    private Optional<String> printEndingWithAlternatives(List<Transition> transitions, Set<String> names) {
        Transition last = transitions.getLast();
        List<Variable> variables = streamAssignedVariables(last.state())
                .filter(variable -> names.contains(variable.name()))
                .toList();
        if (transitions.size() < 2 || variables.isEmpty() || variables.size() < names.size()) {
            return Optional.empty();
        }
        return findDirectAction(last.calls(), last.state()).flatMap(action -> {
            TransitionRelation relation = TransitionRelation.ofActions(model, action.term(), action.term());
            DomainSampler sampler = new DomainSampler(SAMPLE_COUNT);
            Set<String> alternatives = new LinkedHashSet<>();
            relation.enumerateSuccessors(
                    relation.newFrame(Mode.ENUMERATE),
                    transitions.get(transitions.size() - 2).state(),
                    0,
                    sampler,
                    state -> {
                        alternatives.add(variables.stream()
                                .map(variable -> printVariable(variable, " == ", state))
                                .collect(joining(" and ")));
                        return alternatives.size() > MAX_ALTERNATIVES;
                    });
            return alternatives.size() < 2
                            || alternatives.size() > MAX_ALTERNATIVES
                            || !sampler.getSampledSites().isEmpty()
                    ? Optional.empty()
                    : Optional.of("\n      .then(" + action.text() + ")"
                            + alternatives.stream()
                                    .collect(joining(",\n        ", "\n      .expect(or {\n        ", ",\n      })")));
        });
    }

    /** Returns the transition's call, and its internal picks. */
    private String describeTransition(Transition transition) {
        return Strings.abbreviate(
                converter.extractNondetChoices(transition).stream()
                        .filter(choice -> model.methodOptions().internal().contains(choice.name()))
                        .map(choice -> ", " + choice.name() + " = " + ValuePrinter.printAbbreviated(choice.value()))
                        .collect(joining("", transition.calls().getFirst().formatWithResult(), "")),
                100);
    }

    private String printExpectation(Value[] state, Map<String, Value> expected) {
        return Stream.concat(
                        streamAssignedVariables(state)
                                .filter(variable -> expected.containsKey(variable.name()))
                                .map(variable -> printVariable(variable, " == ", state)),
                        model.requireStateMachine().views().stream()
                                .map(Model.NamedTerm::name)
                                .filter(expected::containsKey)
                                .map(view -> view + " == " + printValue(requireNonNull(expected.get(view)))))
                .collect(joining(" and "));
    }

    private String printInit(Transition transition) {
        return new EffectAnalysis().hasEffect(model.requireStateMachine().init().term(), EffectAnalysis.Effect.CHOOSES)
                ? printAssignments(transition.state())
                : model.requireStateMachine().init().name();
    }

    private String printStep(Value[] source, Transition transition) {
        if (transition.calls().getFirst().kind() == Call.Kind.INIT) {
            return "\n      .then(" + printInit(transition) + ")";
        }
        if (transition.isStuttering(source)) {
            return "";
        }
        Model.NamedTerm step = model.requireStateMachine().step();
        Action action = findDirectAction(transition.calls(), transition.state())
                .orElseGet(() -> new Action(step.name(), step.term()));
        int hitCount = countHits(action.term(), source, transition.state());
        String first = "\n      .then(" + action.text() + ")";
        if (hitCount > SAMPLE_COUNT) {
            return first;
        }
        isPrintable &= hitCount >= MIN_HIT_COUNT;
        String hasTarget = streamAssignedVariables(transition.state())
                .map(variable -> printVariable(variable, " == ", transition.state()))
                .collect(joining(" and "));
        return first + " // repeated until it takes " + describeTransition(transition)
                + "\n      .then(" + EXPECTED_HIT_COUNT * SAMPLE_COUNT / Math.max(1, hitCount) + ".reps(_ =>"
                + "\n        if (" + hasTarget + ") " + printAssignments(transition.state())
                + "\n        else " + printAssignments(source) + ".then(" + action.text() + ")))"
                + "\n      .expect(" + hasTarget + ")";
    }

    /** Returns how many samples of {@code action} reach {@code target}; more than there are if every outcome does. */
    private int countHits(Term action, Value[] source, Value[] target) {
        TransitionRelation relation = TransitionRelation.ofActions(model, action, action);
        DomainSampler sampler = new DomainSampler(SAMPLE_COUNT);
        boolean[] hasOutcomes = new boolean[2];
        relation.enumerateSuccessors(relation.newFrame(Mode.ENUMERATE), source, 0, sampler, state -> {
            hasOutcomes[Arrays.equals(state, target) ? 0 : 1] = true;
            return hasOutcomes[1];
        });
        if (hasOutcomes[0] && !hasOutcomes[1] && sampler.getSampledSites().isEmpty()) {
            return SAMPLE_COUNT + 1;
        }
        Frame frame = relation.newFrame(Mode.SAMPLE).withRandom(new SplitMix64Random(0));
        int hitCount = 0;
        for (int i = 0; i < SAMPLE_COUNT; i++) {
            Value[] state = relation.computeSuccessor(frame, source);
            // A sample in which the action is disabled would end the run.
            isPrintable &= state != null;
            hitCount += Arrays.equals(state, target) ? 1 : 0;
        }
        return hitCount;
    }

    /** Returns the named actions of {@code calls}, with the variables that the step assigns beside them. */
    private Optional<Action> findDirectAction(List<Call> calls, Value[] target) {
        List<Action> parts = new ArrayList<>();
        Set<Variable> assigned = new HashSet<>();
        for (Call call : calls) {
            Term.Call source = call.kind() == Call.Kind.ACTION
                    ? labeler.findDirectCall(call.action()).orElse(null)
                    : null;
            String name = source == null
                    ? null
                    : requireNonNull(source.routine().getSource()).visibleName();
            if (source == null || name == null || capturesBinder(source)) {
                return Optional.empty();
            }
            Terms.listSubterms(source, Term.Assign.class).forEach(assign -> assigned.add(assign.variable()));
            List<Value> arguments = call.arguments().values().stream()
                    .limit(source.arguments().size())
                    .toList();
            parts.add(new Action(
                    name
                            + (arguments.isEmpty()
                                    ? ""
                                    : arguments.stream().map(this::printValue).collect(joining(", ", "(", ")"))),
                    new Term.Call(
                            source.id(),
                            source.routine(),
                            arguments.stream()
                                    .<Term>map(value -> new Term.Literal(source.id(), value))
                                    .toList(),
                            source.types())));
        }
        int site = parts.getFirst().term().id();
        streamAssignedVariables(target)
                .filter(variable -> !assigned.contains(variable))
                .forEach(variable -> parts.add(new Action(
                        printVariable(variable, "' = ", target),
                        new Term.Assign(site, variable, new Term.Literal(site, target[variable.index()])))));
        return Optional.of(
                parts.size() == 1
                        ? parts.getFirst()
                        : new Action(
                                parts.stream().map(Action::text).collect(joining(", ", "all { ", " }")),
                                new Term.All(
                                        site, parts.stream().map(Action::term).toList())));
    }

    private static boolean capturesBinder(Term.Call call) {
        Term body = new Term.Lambda(
                call.id(), call.routine().getParameters(), call.routine().getBody());
        EffectAnalysis analysis = new EffectAnalysis();
        return Terms.listSubterms(body, Term.Local.class).stream()
                .anyMatch(local -> analysis.usesBinder(body, local.binder()));
    }

    private String printAssignments(Value[] state) {
        return streamAssignedVariables(state)
                .map(variable -> printVariable(variable, "' = ", state))
                .collect(joining(", ", "all { ", " }"));
    }

    private Stream<Variable> streamAssignedVariables(Value[] state) {
        return model.variables().subList(0, state.length).stream().filter(variable -> state[variable.index()] != null);
    }

    private String printVariable(Variable variable, String operator, Value[] state) {
        return printVisibleName(variable.symbol().visibleName()) + operator + printValue(state[variable.index()]);
    }

    private String printValue(Value value) {
        return ValuePrinter.print(value, label -> printVisibleName(constructors.get(label)));
    }

    private String printVisibleName(@Nullable String name) {
        isPrintable &= name != null;
        return String.valueOf(name);
    }
}
