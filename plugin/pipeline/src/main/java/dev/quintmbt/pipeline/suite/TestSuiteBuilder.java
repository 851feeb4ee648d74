package dev.quintmbt.pipeline.suite;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.io.Digest;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.obligation.CodeChosenBranches;
import dev.quintmbt.core.obligation.Obligation;
import dev.quintmbt.core.obligation.ObligationIndex;
import dev.quintmbt.core.obligation.ObligationTracker;
import dev.quintmbt.core.obligation.Reachability;
import dev.quintmbt.core.obligation.TemporalObligations;
import dev.quintmbt.core.search.BreadthFirstSearch;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.search.SearchResult;
import dev.quintmbt.core.simulation.TestRunner;
import dev.quintmbt.core.source.SourcePrinter;
import dev.quintmbt.core.source.SourceRange;
import dev.quintmbt.core.testgen.ForbiddenCallInserter;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.transition.FoldOrderDetector;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.pipeline.spec.SpecContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the traces to replay for one spec, and the obligations that their steps exercise. */
public final class TestSuiteBuilder {

    private final SpecContext spec;
    private final Model model;
    private final SourcePrinter printer;
    private final RequirementTagScanner tagScanner;
    private final TraceListener traceListener;
    private final Map<String, TraceKind> kinds = new LinkedHashMap<>();
    private final Set<String> normalizedIds = new HashSet<>();
    private final Map<String, Map<String, List<Integer>>> exercised = new TreeMap<>();
    private final Set<String> unreachable = new HashSet<>();
    private final @Nullable ObligationTracker obligations;
    private final @Nullable ForbiddenCallInserter refusalInserter;

    private final @Nullable CodeChosenBranches codeChosenBranches;
    private final Set<String> calledMethods = new HashSet<>();
    private final Map<String, Value> firstValues = new HashMap<>();
    private final Set<String> varyingFields = new TreeSet<>();
    private final FoldOrderDetector foldDetector;
    private final Set<String> ruledOutBranches;
    private final Set<String> shortenedScenarios = new HashSet<>();
    private @Nullable String graphJson;

    public TestSuiteBuilder(SpecContext spec, FoldOrderDetector foldDetector, TraceListener traceListener) {
        this.foldDetector = foldDetector;
        this.traceListener = traceListener;
        this.spec = spec;
        this.model = spec.model();
        this.printer = spec.createPrinter();
        this.tagScanner = new RequirementTagScanner(model);
        boolean replays = model.hasStateMachine() && spec.settings().isReplayEnabled();

        this.obligations = replays
                ? new ObligationTracker(model, spec.getLabeler(), printer, tagScanner.listCitingDefinitionsInStep())
                : null;
        this.ruledOutBranches = obligations == null ? Set.of() : obligations.findRuledOutBranches();
        this.codeChosenBranches = obligations != null && spec.getLabeler().hasInternalChoices()
                ? new CodeChosenBranches(spec.getReplayer(), obligations)
                : null;
        this.refusalInserter =
                replays && spec.settings().java().refusals() ? new ForbiddenCallInserter(spec.getReplayer()) : null;
    }

    /** Returns the kind of each trace, by its id, in the order in which they were added. */
    public Map<String, TraceKind> getTraceKinds() {
        return kinds;
    }

    public ObligationIndex getObligationIndex() {
        return requireNonNull(obligations).getIndex();
    }

    /** Returns the methods that the step called in some trace. */
    public Set<String> getCalledMethods() {
        return calledMethods;
    }

    /** Adds {@code transitions} as a trace, unmodified. */
    public void addTrace(TraceKind kind, String id, List<Transition> transitions, Map<String, String> meta) {
        foldDetector.inspectBehaviour(transitions);
        transitions.stream()
                .flatMap(transition -> transition.calls().stream())
                .filter(call -> call.kind() == Call.Kind.ACTION)
                .forEach(call -> calledMethods.add(call.action()));
        if (obligations != null) {
            addTrace(kind, id, transitions, meta, obligations.findExercised(transitions));
        }
    }

    /** Adds {@code transitions} as a trace, with forbidden calls inserted if {@code refusals} is enabled. */
    public void addWithRefusals(TraceKind kind, String id, List<Transition> transitions, Map<String, String> meta) {
        addTrace(
                kind,
                id,
                refusalInserter == null ? transitions : refusalInserter.insertForbiddenCalls(transitions),
                meta);
    }

    public void addScenario(Model.NamedTerm test, TestRunner.Run run, List<Transition> transitions) {
        String id = "scenario-" + test.name().replaceAll("(?<=.)_?Test$", "");
        List<Transition> replayed = transitions.subList(0, transitions.size() - run.omittedStepCount());
        if (run.omittedStepCount() > 0) {
            shortenedScenarios.add(Obligation.Kind.SCENARIO.formatId(test.name()));
        }
        addTrace(
                TraceKind.SCENARIO,
                id,
                replayed,
                Map.of(Trace.DESCRIPTION, "The scenario `" + test.name() + "`."),
                requireNonNull(obligations).findExercised(test, run, replayed));
    }

    private void addTrace(
            TraceKind kind,
            String requestedId,
            List<Transition> transitions,
            Map<String, String> meta,
            List<Set<String>> obligationsByStep) {
        // The id is used in a file name and a class name.
        String base = Strings.abbreviate(requestedId.replaceAll("[^A-Za-z0-9_]+", "-"), 60)
                .replace("...", "");
        String id = base;
        for (int suffix = 2; !normalizedIds.add(id.replaceAll("[-_]", "").toLowerCase(Locale.ROOT)); suffix++) {
            id = base + "-" + suffix;
        }

        Trace trace = new Trace(meta, spec.getReplayer().getConverter().toSteps(transitions))
                .withMeta(Trace.SOURCE, spec.file());
        traceListener.onTrace(id, kind, trace);
        if (codeChosenBranches != null) {
            codeChosenBranches.inspectTrace(transitions);
        }
        trace.steps()
                .forEach(step -> step.state().forEach((name, value) -> {
                    if (!varyingFields.contains(name)
                            && !firstValues.computeIfAbsent(name, _ -> value).isEqualTo(value)) {
                        varyingFields.add(name);
                    }
                }));
        kinds.put(id, kind);

        Map<String, List<Integer>> steps = new TreeMap<>();
        Set<String> coveredSinceInit = new HashSet<>();
        for (int i = 0; i < transitions.size(); i++) {
            int step = i;
            if (transitions.get(i).calls().get(0).kind() == Call.Kind.INIT) {
                coveredSinceInit.clear();
            }
            obligationsByStep.get(i).stream()
                    .filter(coveredSinceInit::add)
                    .forEach(obligation -> steps.computeIfAbsent(obligation, key -> new ArrayList<>())
                            .add(step));
        }
        exercised.put(id, steps);
    }

    /**
     * Searches breadth-first for a trace to each uncovered obligation, and marks the rest unreachable if the search is
     * complete. Requires that a complete search found {@code stateCount} states.
     */
    public void coverRemainingObligations(int stateCount) {
        TransitionReplayer replayer = spec.getReplayer();
        SearchBudget budget = spec.settings().search();
        graphJson = StateGraphExporter.exportGraph(replayer, budget, stateCount)
                .map(Json::toJsonString)
                .orElse(null);
        if (obligations == null) {
            return;
        }
        Set<String> uncovered = obligations.getObligations().stream()
                .filter(obligation ->
                        obligation.kind() != Obligation.Kind.VARIABLE && obligation.kind() != Obligation.Kind.SCENARIO)
                .map(Obligation::id)
                .collect(Collectors.toCollection(HashSet::new));
        exercised.values().forEach(steps -> uncovered.removeAll(steps.keySet()));
        uncovered.removeAll(ruledOutBranches);
        if (uncovered.isEmpty()) {
            return;
        }
        BreadthFirstSearch search = new BreadthFirstSearch(
                replayer, budget, Math.min(budget.getMaxCost(), SearchBudget.THOROUGH.getMaxCost()));
        SearchResult result = search.run((sourceIndex, source, successor) -> {
            Transition transition = replayer.labelSuccessor(successor);
            Set<String> covered = obligations.findExercised(source, transition);
            covered.retainAll(uncovered);
            if (uncovered.removeAll(covered)) {
                String goal = covered.iterator().next();
                List<Transition> transitions = Stream.concat(
                                replayer.replayPath(search.findPathTo(sourceIndex)).stream(), Stream.of(transition))
                        .toList();
                addTrace(
                        TraceKind.DIRECTED,
                        "directed-" + transition.calls().get(0).action() + "-"
                                + Digest.of(goal).substring(0, 6),
                        transitions,
                        Map.of(Trace.DESCRIPTION, "A shortest path to the " + goal + "."));
            }
            return uncovered.isEmpty();
        });
        unreachable.addAll(result.complete() ? uncovered : Set.of());
    }

    /** Marks the obligations that no trace exercises and that {@code prover} rules out as unreachable. */
    public void markUnreachable(Reachability prover) {
        unreachable.addAll(requireNonNull(obligations)
                .findUnreachable(id -> !isExercised(id) && !ruledOutBranches.contains(id), prover));
    }

    private boolean isExercised(String id) {
        return exercised.values().stream().anyMatch(steps -> steps.containsKey(id));
    }

    private Obligation.Kind classifyObligation(Obligation obligation) {
        if (codeChosenBranches != null && codeChosenBranches.contains(obligation)) {
            return Obligation.Kind.CODE_CHOICE;
        }
        // A scenario may pass arguments that the step does not.
        return ruledOutBranches.contains(obligation.id()) && !isExercised(obligation.id())
                ? Obligation.Kind.RULED_OUT
                : obligation.kind();
    }

    public CoverageData buildCoverageData() {
        List<Obligation> allObligations = obligations == null ? List.of() : obligations.getObligations();
        List<CoverageData.ObligationRecord> records = new ArrayList<>();
        allObligations.forEach(obligation -> records.add(createObligationRecord(
                obligation.id(), classifyObligation(obligation), obligation.definition(), obligation.location())));
        int main = model.mainModule().site();
        boolean isConfigured = !spec.getModelOptions().supplementsOtherSpecs();
        if (allObligations.isEmpty() && isConfigured) {
            records.add(createObligationRecord(
                    "spec has obligations",
                    Obligation.Kind.SPEC,
                    printer.printDeclaration(main),
                    model.sourceMap().findLocation(main)));
        }
        if (model.hasStateMachine()
                && isConfigured
                && model.requireStateMachine().invariants().isEmpty()
                && model.requireStateMachine().expectedViolation() == null) {
            records.add(createObligationRecord(
                    CoverageData.HAS_INVARIANT,
                    Obligation.Kind.SPEC,
                    printer.printDeclaration(main),
                    model.sourceMap().findLocation(main)));
        }
        List<Obligation> temporalObligations = TemporalObligations.list(model, printer);
        temporalObligations.forEach(obligation -> records.add(createObligationRecord(
                obligation.id(), obligation.kind(), obligation.definition(), obligation.location())));
        return new CoverageData(
                model.sourceMap().sources().texts(),
                records,
                exercised,
                List.copyOf(varyingFields),
                tagScanner.listCitations(allObligations, temporalObligations),
                graphJson);
    }

    private CoverageData.ObligationRecord createObligationRecord(
            String id, Obligation.Kind kind, String definition, @Nullable SourceRange location) {
        return new CoverageData.ObligationRecord(
                id,
                kind,
                Digest.computeShortDigest(definition),
                location,
                unreachable.contains(id),
                shortenedScenarios.contains(id));
    }
}
