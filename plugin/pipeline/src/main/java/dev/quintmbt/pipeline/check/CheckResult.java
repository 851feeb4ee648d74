package dev.quintmbt.pipeline.check;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.obligation.ObligationIndex;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.transition.FoldOrderDetector;
import dev.quintmbt.pipeline.spec.SpecContext;
import dev.quintmbt.pipeline.suite.CoverageData;
import dev.quintmbt.pipeline.suite.StateGraphExporter;
import dev.quintmbt.pipeline.suite.TestSuiteBuilder;
import dev.quintmbt.pipeline.suite.TraceKind;
import dev.quintmbt.pipeline.suite.TraceListener;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Accumulates the results of checking one spec. */
public final class CheckResult {
    private final SpecContext spec;
    final TestSuiteBuilder suite;
    final List<String> notes = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();
    final FoldOrderDetector foldDetector;
    final TemporalPropertyChecker temporal;
    final BitSet observed = new BitSet();
    int testsPassed;
    int testsFailed;
    long sampleCount;

    @Nullable
    SymbolicSummary symbolic;

    Summary.SearchStatistics search = Summary.SearchStatistics.NONE;
    private final SpecFailureFormatter formatter;
    private final List<FailureSummary> failures = new ArrayList<>();
    private @Nullable Trace counterexample;

    /** The index of the failure that {@code counterexample} belongs to; -1 if it is expected, or there is none. */
    private int counterexampleOwner = -1;

    private @Nullable String counterexampleFile;
    private @Nullable String violationGraph;

    CheckResult(SpecContext spec, TraceListener traceListener) {
        this.spec = spec;
        this.foldDetector = new FoldOrderDetector(spec.model());
        this.formatter = new SpecFailureFormatter(spec, foldDetector);
        this.suite = new TestSuiteBuilder(spec, foldDetector, traceListener);
        this.temporal = new TemporalPropertyChecker(spec, this);
    }

    public CoverageData buildCoverageData() {
        CoverageData data = suite.buildCoverageData();
        return violationGraph == null ? data : data.withGraph(violationGraph);
    }

    /** Exports the state graph if an invariant is violated. The suite does so only after a complete search. */
    void exportViolationGraph() {
        if (spec.settings().search() != SearchBudget.OFF
                && failures.stream().anyMatch(failure -> failure.kind() == FailureSummary.Kind.INVARIANT)) {
            violationGraph = StateGraphExporter.exportGraph(spec.getReplayer(), SearchBudget.QUICK)
                    .map(Json::toJsonString)
                    .orElse(null);
        }
    }

    public ObligationIndex getObligationIndex() {
        return suite.getObligationIndex();
    }

    /** Fails the check with an error from outside the checkers, such as from code generation. */
    public void addError(SpecException error) {
        addFailure(new SpecFailure.Rejected(error));
    }

    void addFailure(SpecFailure failure) {
        failures.add(formatter.summarize(failure));
    }

    /** Adds {@code failure}, and saves {@code trace} as the counterexample unless an earlier failure has one. */
    void addFailure(SpecFailure failure, Trace trace) {
        FailureSummary summary = formatter.summarize(failure);
        if (counterexampleOwner < 0) {
            setCounterexample(trace);
            counterexampleOwner = failures.size();
            summary = summary.withTrace(FailureSummary.COUNTEREXAMPLE_ID);
        }
        failures.add(summary);
    }

    void setCounterexample(Trace trace) {
        counterexample = trace.withMeta(Trace.SOURCE, spec.file());
    }

    /** @param file where the counterexample was written, relative to the project */
    public void setCounterexampleFile(String file) {
        counterexampleFile = file;
    }

    public boolean hasFailed() {
        return !failures.isEmpty();
    }

    private @Nullable String formatFailures() {
        return failures.isEmpty()
                ? null
                : failures.stream().map(FailureSummary::message).collect(Collectors.joining("\n\n"))
                        + (counterexampleOwner < 0 || counterexampleFile == null
                                ? ""
                                : "\n\nThe counterexample is in " + counterexampleFile + ".");
    }

    /** Returns the kind of each trace by id; empty if the spec failed or replay is disabled. */
    public Map<String, TraceKind> getTraceKinds() {
        return isReplayable() ? suite.getTraceKinds() : Map.of();
    }

    public Optional<Trace> getCounterexample() {
        return Optional.ofNullable(counterexample);
    }

    private boolean isReplayable() {
        return !hasFailed() && spec.settings().isReplayEnabled();
    }

    public Summary buildSummary() {
        Model model = spec.model();
        List<String> invariants = new ArrayList<>();
        Map<String, Boolean> observations = new LinkedHashMap<>();
        if (model.hasStateMachine()) {
            model.requireStateMachine().invariants().forEach(namedTerm -> invariants.add(namedTerm.name()));
            model.requireStateMachine()
                    .observations()
                    .forEach(namedTerm -> observations.put(namedTerm.name(), observed.get(observations.size())));
        }
        String expectedViolation = spec.getModelOptions().expectViolation();
        return new Summary(
                Summary.VERSION,
                spec.name(),
                spec.file(),
                spec.getModelOptions().main(),
                model.hasStateMachine(),
                formatFailures(),
                List.copyOf(failures),
                new Summary.Tests(testsPassed, testsFailed),
                invariants,
                invariants.stream()
                        .filter(name -> model.requireStateMachine().isInferred(name))
                        .toList(),
                spec.getModelOptions().ignore(),
                expectedViolation,
                expectedViolation == null || !model.hasStateMachine()
                        ? null
                        : formatter.findProperty(expectedViolation),
                temporal.listVerdicts(),
                observations,
                spec.settings().backend().name().toLowerCase(Locale.ROOT),
                sampleCount,
                search,
                symbolic,
                foldDetector.getOrderDependentFolds().stream()
                        .map(site -> String.valueOf(model.sourceMap().findLocation(site)))
                        .toList(),
                getTraceKinds().values().stream()
                        .collect(Collectors.toMap(TraceKind::getLabel, _ -> 1, Integer::sum, TreeMap::new)),
                notes,
                warnings);
    }
}
