package dev.quintmbt.core.conformance;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.action.CallLabeler;
import dev.quintmbt.core.eval.DomainSampler;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.transition.SuccessorGenerator;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueStructure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the transitions from a state that match a {@link TransitionPattern}, or explains why none does. Thread-safe. */
public final class TransitionMatcher {
    private static final long EVALUATION_BUDGET = 200_000_000;
    private static final int MAX_BLOCKED_PATHS = 20_000;
    private static final int MAX_HINTS = 200;

    private final Model model;
    private final CallLabeler labeler;
    private final SuccessorGenerator generator;
    private final Map<String, List<Integer>> nondetSitesByName = new HashMap<>();

    private final Map<String, MethodSlice> slicesByMethod = new ConcurrentHashMap<>();
    private final MethodSlice internalSlice;
    private final boolean hasInternalActions;
    private final boolean allowsAnyArguments;

    /**
     * The step sliced to one method.
     *
     * @param parametersBySite the parameter name that each nondet site supplies
     * @param constantSites those of the sites that pick from a constant set
     * @param enclosingSites the nondet sites on the paths to the method, except internal ones
     */
    private record MethodSlice(
            SuccessorGenerator generator,
            Map<Integer, String> parametersBySite,
            Set<Integer> constantSites,
            List<Integer> enclosingSites) {}

    /** @param exhaustive false if a choice was sampled or the budget ran out, so that more transitions may match */
    public record Matches(List<Transition> transitions, boolean exhaustive) {}

    public TransitionMatcher(TransitionReplayer replayer) {
        this(replayer, false);
    }

    /** @param allowsAnyArguments whether an argument may lie outside the constant set that the step picks it from */
    public TransitionMatcher(TransitionReplayer replayer, boolean allowsAnyArguments) {
        this.allowsAnyArguments = allowsAnyArguments;
        this.model = replayer.getModel();
        this.labeler = replayer.getLabeler();
        this.generator = new SuccessorGenerator(replayer);
        this.hasInternalActions = labeler.hasInternalActions();
        this.internalSlice = new MethodSlice(
                hasInternalActions ? new SuccessorGenerator(replayer, labeler.sliceStepToInternalActions()) : generator,
                Map.of(),
                Set.of(),
                List.of());
        model.listNondets()
                .forEach(nondet -> nondetSitesByName
                        .computeIfAbsent(nondet.binder().getName(), name -> new ArrayList<>())
                        .add(nondet.id()));
    }

    /**
     * Returns the transitions from {@code source} that match {@code pattern} and {@code filter}. Tries the pattern's
     * stored choices first, and searches without them only if they yield no match.
     */
    public Matches findTransitions(Value @Nullable [] source, TransitionPattern pattern, Predicate<Transition> filter) {
        Predicate<Transition> isMatch =
                transition -> pattern.matchesCalls(transition.calls()) && filter.test(transition);
        Matches matches = pattern.choices().isEmpty() ? null : findTransitions(source, pattern, isMatch, true);
        return matches == null || matches.transitions().isEmpty()
                ? findTransitions(source, pattern, isMatch, false)
                : matches;
    }

    public TransitionReplayer getReplayer() {
        return generator.getReplayer();
    }

    boolean hasInternalActions() {
        return hasInternalActions;
    }

    /**
     * Returns the transitions from {@code source} among which the code chooses when it is given {@code inputs}. These
     * need no argument that {@code inputs} lack. A result in {@code inputs} is only a hint for a sampled choice.
     */
    public Matches findOutcomes(Value[] source, List<Call> inputs) {
        return findOutcomes(source, inputs, List.of());
    }

    /**
     * Like {@link #findOutcomes(Value[], List)}, but first tries only the {@code picks} that gave {@code inputs} in a
     * trace. Arguments that are computed from picks would otherwise need a search of all their combinations.
     */
    public Matches findOutcomes(Value[] source, List<Call> inputs, List<Step.Choice> picks) {
        List<Step.Choice> inputPicks = removeInternalPicks(picks);
        Matches matches = inputPicks.isEmpty() ? null : enumerateOutcomes(source, inputs, inputPicks);
        return matches == null || matches.transitions().isEmpty()
                ? enumerateOutcomes(source, inputs, List.of())
                : matches;
    }

    public List<Step.Choice> removeInternalPicks(List<Step.Choice> picks) {
        return picks.stream()
                .filter(pick -> !model.methodOptions().internal().contains(pick.name()))
                .toList();
    }

    private Matches enumerateOutcomes(Value[] source, List<Call> inputs, List<Step.Choice> picks) {
        TransitionPattern pattern = new TransitionPattern(inputs, picks, Map.of());
        DomainSampler sampler = createSampler(pattern, true);
        if (!picks.isEmpty()) {
            // Disables the other paths to the method, whose picks the trace does not have.
            findSlice(pattern).ifPresent(slice -> slice.enclosingSites().forEach(sampler::restrictSite));
        }
        if (inputs.size() == 1) {
            findSlice(pattern)
                    .ifPresent(slice -> slice.parametersBySite().keySet().forEach(sampler::restrictSite));
        }
        return findTransitions(source, pattern, sampler, transition -> isOutcome(transition.calls(), inputs));
    }

    private static boolean isOutcome(List<Call> calls, List<Call> inputs) {
        boolean matches = calls.size() == inputs.size();
        for (int i = 0; matches && i < calls.size(); i++) {
            Call input = inputs.get(i);
            matches = input.kind() == calls.get(i).kind()
                    && input.action().equals(calls.get(i).action())
                    && input.arguments()
                            .entrySet()
                            .containsAll(calls.get(i).arguments().entrySet());
        }
        return matches;
    }

    /** Returns true only if an exhaustive search finds no transition from {@code state} that makes {@code call}. */
    public boolean isForbidden(Value[] state, Call call) {
        Matches matches = findTransitions(
                state,
                new TransitionPattern(List.of(call.withKind(Call.Kind.ACTION)), List.of(), Map.of()),
                transition -> true);
        return matches.transitions().isEmpty() && matches.exhaustive();
    }

    /** Returns the transitions from {@code source} whose first call matches {@code pattern}. */
    Matches findStartingWith(Value[] source, TransitionPattern pattern) {
        return prepareStartingWith(pattern).apply(source);
    }

    /** Prepares {@link #findStartingWith} for many states. Once a result is not exhaustive, no later one is. */
    public Function<Value[], Matches> prepareStartingWith(TransitionPattern pattern) {
        DomainSampler sampler = createSampler(pattern, false);
        return source -> findTransitions(
                source,
                pattern,
                sampler,
                transition -> pattern.matchesCalls(transition.calls().subList(0, 1)));
    }

    private Matches findTransitions(
            Value @Nullable [] source,
            TransitionPattern pattern,
            Predicate<Transition> isMatch,
            boolean useStoredChoices) {
        return findTransitions(source, pattern, createSampler(pattern, useStoredChoices), isMatch);
    }

    private Matches findTransitions(
            Value @Nullable [] source,
            TransitionPattern pattern,
            DomainSampler sampler,
            Predicate<Transition> isMatch) {
        SuccessorGenerator sliceGenerator =
                findSlice(pattern).map(MethodSlice::generator).orElse(generator);
        List<Transition> transitions = new ArrayList<>();
        boolean finished = sliceGenerator.forEachSuccessor(source, sampler, EVALUATION_BUDGET, successor -> {
            Transition transition = sliceGenerator.labelSuccessor(successor);
            if (isMatch.test(transition)) {
                transitions.add(transition);
            }
            return false;
        });
        return new Matches(transitions, finished && sampler.getSampledSites().isEmpty());
    }

    private Optional<MethodSlice> findSlice(TransitionPattern pattern) {
        Call first = pattern.calls() == null ? null : pattern.calls().get(0);
        if (first != null && first.kind() == Call.Kind.INTERNAL) {
            return Optional.of(internalSlice);
        }
        return first == null || first.kind() != Call.Kind.ACTION
                ? Optional.empty()
                : Optional.of(slicesByMethod.computeIfAbsent(first.action(), this::createSlice));
    }

    private MethodSlice createSlice(String method) {
        Map<Integer, String> parametersBySite = labeler.findNondetParameters(
                labeler.getSignature().findMethod(method).orElseThrow());
        EffectAnalysis analysis = new EffectAnalysis();
        Map<Integer, Boolean> isConstantBySite = new HashMap<>();
        model.listNondets()
                .forEach(nondet ->
                        isConstantBySite.merge(nondet.id(), analysis.isConstant(nondet.set()), Boolean::logicalAnd));
        return new MethodSlice(
                new SuccessorGenerator(getReplayer(), labeler.sliceStepToMethod(method)),
                parametersBySite,
                parametersBySite.keySet().stream()
                        .filter(site -> isConstantBySite.getOrDefault(site, false))
                        .collect(Collectors.toSet()),
                labeler.findEnclosingPicks(method).stream()
                        .filter(nondet -> !model.methodOptions()
                                .internal()
                                .contains(nondet.binder().getName()))
                        .map(Term.Nondet::id)
                        .toList());
    }

    /** Restricts each nondet site that supplies an argument to its value, so cost is independent of domain size. */
    private DomainSampler createSampler(TransitionPattern pattern, boolean useStoredChoices) {
        DomainSampler sampler = createHintedSampler(pattern);
        Set<Integer> argumentSites = new HashSet<>();
        findSlice(pattern).ifPresent(slice -> {
            List<Call> calls = requireNonNull(pattern.calls());
            Call first = calls.getFirst();
            if (calls.size() > 1
                    && calls.stream().skip(1).anyMatch(call -> call.action().equals(first.action()))) {
                return;
            }
            sampler.withUncheckedSites(allowsAnyArguments ? slice.constantSites() : Set.of());
            slice.parametersBySite().forEach((site, parameter) -> {
                Value value = first.arguments().get(parameter);
                if (value != null) {
                    sampler.addAllowedValue(site, value);
                    argumentSites.add(site);
                }
            });
        });
        for (Step.Choice choice : useStoredChoices ? pattern.choices() : List.<Step.Choice>of()) {
            nondetSitesByName.getOrDefault(choice.name(), List.of()).stream()
                    .filter(site -> !argumentSites.contains(site))
                    .forEach(site -> sampler.addAllowedValue(site, choice.value()));
        }
        return sampler;
    }

    private static DomainSampler createHintedSampler(TransitionPattern pattern) {
        return new DomainSampler(DomainSampler.DEFAULT_LIMIT).withHints(() -> {
            Set<Value> hints = new LinkedHashSet<>();
            pattern.choices().forEach(choice -> ValueStructure.collectSubvalues(choice.value(), hints));
            Objects.requireNonNullElse(pattern.calls(), List.<Call>of()).stream()
                    .flatMap(
                            call -> Stream.concat(call.arguments().values().stream(), Stream.ofNullable(call.result())))
                    .forEach(value -> ValueStructure.collectSubvalues(value, hints));
            pattern.state().values().forEach(value -> ValueStructure.collectSubvalues(value, hints));
            return hints.stream().limit(MAX_HINTS).toList();
        });
    }

    /** Finds which guard or nondet domain disables the calls of {@code pattern} in {@code source}. */
    CallBlocker findBlocker(Value[] source, TransitionPattern pattern) {
        List<Term> pathConditions = pattern.calls() == null
                ? List.of()
                : labeler.findConditionsBefore(pattern.calls().get(0).action());
        Integer outerGuard = null;
        for (SuccessorGenerator.BlockedPath blocked : findSlice(pattern)
                .map(MethodSlice::generator)
                .orElse(generator)
                .findBlockedPaths(source, createSampler(pattern, false), EVALUATION_BUDGET, MAX_BLOCKED_PATHS)) {
            List<Call> startedCalls = labeler.extractStartedCalls(blocked.markers());
            if (!startedCalls.isEmpty() && pattern.matchesPrefix(startedCalls, false)) {
                return toBlocker(blocked.guard());
            }
            if (outerGuard == null && pathConditions.stream().anyMatch(term -> term.id() == blocked.guard())) {
                outerGuard = blocked.guard();
            }
        }
        return outerGuard != null ? toBlocker(outerGuard) : new CallBlocker.NoTransition(pathConditions);
    }

    private CallBlocker toBlocker(int guard) {
        boolean isNondet = model.listNondets().stream().anyMatch(nondet -> nondet.id() == guard);
        return isNondet ? new CallBlocker.MissingPick(guard) : new CallBlocker.FalseGuard(guard);
    }
}
