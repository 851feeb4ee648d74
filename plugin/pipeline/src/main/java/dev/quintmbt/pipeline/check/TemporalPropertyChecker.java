package dev.quintmbt.pipeline.check;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.search.BreadthFirstSearch;
import dev.quintmbt.core.search.SearchMonitor;
import dev.quintmbt.core.search.SearchResult;
import dev.quintmbt.core.simulation.Simulator;
import dev.quintmbt.core.temporal.Counterexample;
import dev.quintmbt.core.temporal.TemporalChecker;
import dev.quintmbt.core.temporal.Verdict;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionRelation;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.pipeline.settings.Settings;
import dev.quintmbt.pipeline.spec.SpecContext;
import dev.quintmbt.pipeline.suite.TraceKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the verdicts on a spec's temporal properties from the search, samples and traces, and reports them. */
final class TemporalPropertyChecker {
    private final SpecContext spec;
    private final CheckResult checkResult;
    private final List<Model.TemporalProperty> properties;
    private final Map<String, Verdict> searchVerdicts = new HashMap<>();
    private final Map<String, TemporalViolation> violations = new HashMap<>();
    private @Nullable TemporalChecker checker;

    TemporalPropertyChecker(SpecContext spec, CheckResult checkResult) {
        this.spec = spec;
        this.checkResult = checkResult;
        this.properties = spec.model().hasStateMachine()
                ? spec.model().requireStateMachine().temporalProperties()
                : List.of();
    }

    /** @throws SpecException if a property is not a supported formula */
    void compileProperties() {
        try {
            checker = properties.isEmpty()
                    ? null
                    : new TemporalChecker(spec.model(), spec.settings().search().getMaxCost());
        } catch (EvaluationException e) {
            throw new SpecException(
                    e.formatMessage(spec.model().sourceMap())
                            + "\nOr list the temporal property in the setting ignore.",
                    e);
        }
    }

    List<SearchMonitor> listMonitors() {
        return checker == null ? List.of() : checker.listMonitors();
    }

    /** Takes the verdicts of {@code search}, whose counterexamples replace those from traces. */
    void inspectSearch(BreadthFirstSearch search, SearchResult result) {
        // A fairness condition would repeat an error in the step action.
        if (checker == null || result.failure() instanceof CheckFailure.EvaluationError) {
            return;
        }
        searchVerdicts.putAll(checker.computeVerdicts(search, result));
        checkResult.foldDetector.getOrderDependentFolds().addAll(checker.getOrderDependentFolds());
        searchVerdicts.forEach((name, verdict) -> {
            if (verdict instanceof Verdict.Violated(Counterexample counterexample)) {
                violations.put(
                        name,
                        TemporalViolation.of(
                                counterexample,
                                spec.getReplayer().replayPath(counterexample.path()),
                                "The search found it."));
            }
        });
    }

    /** Checks the safety properties on random samples of the engine, unless the search has decided all properties. */
    void inspectSamples() {
        if (checker == null || !checker.hasSafetyProperties() || listUndecided().isEmpty()) {
            return;
        }
        Settings settings = spec.settings();
        TransitionRelation relation = new TransitionRelation(spec.model().withoutProperties());
        for (long seed : settings.seeds()) {
            for (int index = 0; index < settings.maxSamples(); index++) {
                long sampleSeed = SplitMix64Random.deriveSeed(seed, index);
                Frame frame = relation.newFrame(Mode.SAMPLE).withRandom(new SplitMix64Random(sampleSeed));
                List<Value[]> states = new ArrayList<>();
                while (states.size() <= settings.maxSteps() && relation.advanceFrame(frame, states.isEmpty())) {
                    states.add(frame.getState());
                }
                if (!violations.keySet().containsAll(checker.checkPath(states).keySet())) {
                    Simulator.Result sample =
                            new Simulator(relation).simulateTrace(sampleSeed, settings.maxSteps(), true, new BitSet());
                    inspectTrace(spec.getReplayer().replayPath(sample.path()), "A random sample found it.", true);
                }
            }
        }
    }

    /**
     * Checks the safety properties on {@code transitions}.
     *
     * @param isBehaviour whether the step action allows each transition, which is not so for every scenario
     */
    void inspectTrace(List<Transition> transitions, String origin, boolean isBehaviour) {
        if (checker == null || !checker.hasSafetyProperties()) {
            return;
        }
        List<Transition> executed = transitions.stream()
                .filter(transition -> !transition.isRefusal())
                .toList();
        Set<String> violatedNames = checkPath(executed).keySet();
        for (Model.TemporalProperty property : properties) {
            String name = property.formula().name();
            if (!violatedNames.contains(name)
                    || violations.containsKey(name)
                    || (property.isExpectedViolation() && !isBehaviour)) {
                continue;
            }
            List<Transition> path = executed.subList(
                    0, requireNonNull(checkPath(executed).get(name)).stateCount());
            if (isBehaviour) {
                path = new CounterexampleReporter(spec, checkResult).shrinkPath(path, candidate -> {
                    TemporalChecker.PathViolation violation =
                            checkPath(candidate).get(name);
                    return violation == null ? OptionalInt.empty() : OptionalInt.of(violation.stateCount() - 1);
                });
            }
            Set<Integer> stutterSteps =
                    requireNonNull(checkPath(path).get(name)).isStutter() ? Set.of(path.size()) : Set.of();
            Counterexample counterexample = new Counterexample(
                    path.stream().map(Transition::choices).toList(), stutterSteps, Counterexample.NO_LOOP);
            violations.put(name, TemporalViolation.of(counterexample, path, origin));
        }
    }

    private Map<String, TemporalChecker.PathViolation> checkPath(List<Transition> path) {
        return requireNonNull(checker)
                .checkPath(path.stream().map(Transition::state).toList());
    }

    /** Fails the check for each unexpected violation, evaluation error and vacuous property. */
    void reportFailures() {
        Map<List<Object>, List<String>> namesByCounterexample = new LinkedHashMap<>();
        Set<Verdict> reportedErrors = new HashSet<>();
        for (Model.TemporalProperty property : properties) {
            String name = property.formula().name();
            TemporalViolation violation = violations.get(name);
            Verdict verdict = searchVerdicts.get(name);
            if (violation != null && !property.isExpectedViolation()) {
                namesByCounterexample
                        .computeIfAbsent(
                                List.of(violation.counterexample(), violation.origin()), _ -> new ArrayList<>())
                        .add(name);
            } else if (verdict instanceof Verdict.EvaluationFailed failed && reportedErrors.add(failed)) {
                List<Step> steps = spec.getReplayer()
                        .getConverter()
                        .toSteps(failed.path()
                                .insertStutterSteps(spec.getReplayer()
                                        .replayPath(failed.path().path())));
                checkResult.addFailure(new SpecFailure.PropertyError(name, failed.error(), steps));
            } else if (verdict instanceof Verdict.Vacuous) {
                checkResult.addFailure(new SpecFailure.VacuousProperty(property.formula()));
            }
        }
        for (List<String> names : namesByCounterexample.values()) {
            TemporalViolation violation = requireNonNull(violations.get(names.getFirst()));
            checkResult.addFailure(
                    new SpecFailure.ViolatedProperties(names, violation), violation.toTrace(spec, names));
        }
    }

    /** Handles {@code expectViolation}, and reports what is inconclusive or not checked. Requires no failure so far. */
    void reportRemainingVerdicts() {
        for (Model.TemporalProperty property : properties) {
            String name = property.formula().name();
            TemporalViolation violation = violations.get(name);
            if (violation != null) {
                recordExpectedViolation(name, violation);
            } else if (property.isExpectedViolation()) {
                checkResult.addFailure(new SpecFailure.UnviolatedProperty(
                        name, searchVerdicts.get(name) instanceof Verdict.Holds ? null : findLimit(name)));
            } else if (listUndecided().contains(name)) {
                checkResult.warnings.add("The temporal property " + name + " is inconclusive: "
                        + SpecFailureFormatter.explainInconclusive(findLimit(name)));
            }
        }
        noteUncheckedDefinitions();
    }

    private void recordExpectedViolation(String name, TemporalViolation violation) {
        Trace trace = violation.toTrace(spec, List.of(name));
        checkResult.notes.add(("The counterexample has " + Strings.formatCount(trace.getLength(), "step") + ": "
                        + Strings.abbreviate(
                                Strings.formatList(trace.steps().stream()
                                        .map(Step::formatLabel)
                                        .toList()),
                                400)
                        + ". " + violation.describeLoop())
                .strip());
        checkResult.setCounterexample(trace);
        Map<String, String> meta = new HashMap<>(trace.meta());
        // The replay omits stuttering steps, which shifts the indexes.
        meta.keySet()
                .removeIf(key -> key.equals(Trace.LOOP)
                        && !violation.counterexample().stutterSteps().isEmpty());
        checkResult.suite.addTrace(TraceKind.COUNTEREXAMPLE, "counterexample", violation.unrollLoop(), meta);
    }

    private Verdict.Limit findLimit(String name) {
        return searchVerdicts.get(name) instanceof Verdict.Inconclusive inconclusive
                ? inconclusive.limit()
                : Verdict.Limit.SEARCH;
    }

    private void noteUncheckedDefinitions() {
        Set<Integer> usedSites = properties.stream()
                .flatMap(property -> Terms.listSubterms(property.formula().term(), Term.Call.class).stream())
                .flatMap(call -> Stream.ofNullable(call.routine().getSource()))
                .map(Symbol::site)
                .collect(Collectors.toSet());
        List<String> names = spec.model().symbols().stream()
                .filter(symbol -> symbol.kind() == Symbol.Kind.TEMPORAL
                        && !usedSites.contains(symbol.site())
                        && !spec.isIgnored(symbol))
                .flatMap(symbol -> Stream.ofNullable(symbol.visibleName()))
                .filter(name -> !spec.model().requireStateMachine().unused().contains(name))
                .sorted()
                .toList();
        if (!names.isEmpty() && !spec.getModelOptions().supplementsOtherSpecs()) {
            checkResult.notes.add(
                    "Temporal definitions that no checked property uses: " + Strings.formatList(names) + ".");
        }
    }

    private List<String> listUndecided() {
        return listVerdicts().stream()
                .filter(result -> result.verdict() == Summary.TemporalVerdict.INCONCLUSIVE)
                .map(Summary.TemporalResult::name)
                .toList();
    }

    List<Summary.TemporalResult> listVerdicts() {
        return properties.stream()
                .map(property -> property.formula().name())
                .map(name -> new Summary.TemporalResult(
                        name,
                        violations.containsKey(name)
                                ? Summary.TemporalVerdict.VIOLATED
                                : searchVerdicts.get(name) instanceof Verdict.Holds
                                        ? Summary.TemporalVerdict.HOLDS
                                        : Summary.TemporalVerdict.INCONCLUSIVE))
                .toList();
    }
}
