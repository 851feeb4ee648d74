package dev.quintmbt.pipeline.check;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.simulation.Seeds;
import dev.quintmbt.core.source.SourceMap;
import dev.quintmbt.core.source.SourceRange;
import dev.quintmbt.core.temporal.Verdict;
import dev.quintmbt.core.term.QualifiedName;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.TraceFormatter;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.FoldOrderDetector;
import dev.quintmbt.pipeline.check.FailureSummary.Kind;
import dev.quintmbt.pipeline.spec.SpecContext;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts a {@link SpecFailure} to its entry in {@code summary.json}, with the message that the build prints. */
final class SpecFailureFormatter {
    private final SpecContext spec;
    private final Model model;
    private final SourceMap sourceMap;
    private final FoldOrderDetector specFolds;

    /** @param specFolds the detector that inspects all of the spec's traces */
    SpecFailureFormatter(SpecContext spec, FoldOrderDetector specFolds) {
        this.spec = spec;
        this.model = spec.model();
        this.sourceMap = model.sourceMap();
        this.specFolds = specFolds;
    }

    FailureSummary summarize(SpecFailure failure) {
        return switch (failure) {
            case SpecFailure.Rejected(SpecException cause) ->
                createSummary(Kind.ERROR, null, null, "The spec has an error", String.valueOf(cause.getMessage()));
            case SpecFailure.InvalidPin(String file, SpecException cause) ->
                createSummary(
                        Kind.PINNED_TRACE,
                        file,
                        null,
                        "The pinned trace " + file + " cannot be used",
                        String.valueOf(cause.getMessage()));
            case SpecFailure.FalseAssumption(Model.NamedTerm assumption, FoldOrderDetector folds) ->
                createDiagnostic(
                        Kind.ASSUMPTION,
                        assumption,
                        describeAssumption(assumption) + " is false",
                        ". Change the constants that the instance is given, or the assumption.",
                        folds.explainFailure());
            case SpecFailure.AssumptionError error -> summarizeAssumptionError(error);
            case SpecFailure.FailedTest test -> summarizeTest(test);
            case SpecFailure.ViolatedInvariant violation -> summarizeInvariant(violation);
            case SpecFailure.EvaluationError error -> summarizeEvaluationError(error);
            case SpecFailure.UntracedError(CheckFailure.EvaluationError error) -> createError(null, error, "");
            case SpecFailure.Deadlock deadlock -> summarizeDeadlock(deadlock);
            case SpecFailure.ViolatedProperties violated -> summarizeProperties(violated);
            case SpecFailure.PropertyError(String name, CheckFailure.EvaluationError error, List<Step> steps) ->
                createError(
                                name,
                                error,
                                "\nThis happens in a temporal property, " + describeDepth(steps.size()) + ":\n"
                                        + TraceFormatter.formatWithChanges(steps))
                        .withCalls(steps);
            case SpecFailure.VacuousProperty(Model.NamedTerm property) ->
                createDiagnostic(
                        Kind.VACUOUS,
                        property,
                        "The temporal property " + property.name() + " holds vacuously",
                        ": no behaviour satisfies its fairness conditions. One of them requires an action that stays enabled, but that "
                                + getMachine().step().name()
                                + " does not take. Add the action there, or fix the condition.",
                        "");
            case SpecFailure.UnviolatedInvariant unviolated ->
                createMissingViolation("invariant", unviolated.name(), explainUnviolated(unviolated));
            case SpecFailure.UnviolatedProperty unviolated ->
                createMissingViolation(
                        "temporal property",
                        unviolated.name(),
                        unviolated.limit() == null
                                ? "it holds. If the design is fixed, remove expectViolation."
                                : "it is inconclusive: " + explainInconclusive(unviolated.limit()));
            case SpecFailure.DisabledInit _ ->
                createDiagnostic(
                        Kind.VACUOUS,
                        getMachine().init(),
                        getMachine().init().name() + " is never enabled",
                        ", so no behaviour was explored and no invariant was checked. Make its conditions satisfiable.",
                        "");
            case SpecFailure.DisabledStep _ ->
                createDiagnostic(
                        Kind.VACUOUS,
                        getMachine().step(),
                        getMachine().step().name() + " is never enabled",
                        ", so only initial states were explored. Make one of its actions possible after "
                                + getMachine().init().name() + ".",
                        "");
            case SpecFailure.UnreachableObservation(Model.NamedTerm observation) ->
                createDiagnostic(
                        Kind.OBSERVATION,
                        observation,
                        "The observation " + observation.name() + " holds in no reachable state",
                        ", so the invariants may hold only because it never happens. Fix the action that should lead there, or remove the observation.",
                        specFolds.explainFailure());
            case SpecFailure.IncompleteSearch(List<Term> choices) ->
                createSummary(
                        Kind.INCOMPLETE_SEARCH,
                        null,
                        sourceMap.findLocation(choices.getFirst().id()),
                        "The search cannot be complete",
                        "The search cannot be complete, because these nondeterministic choices have domains too large to enumerate: "
                                + formatChoices(choices, sourceMap) + ". Use smaller sets, or set search to thorough.");
        };
    }

    private FailureSummary summarizeAssumptionError(SpecFailure.AssumptionError failure) {
        Model.NamedTerm assumption = failure.assumption();
        return createSummary(
                Kind.EVALUATION_ERROR,
                assumption.name(),
                failure.error().location(),
                describeAssumption(assumption) + " cannot be evaluated",
                describeAssumption(assumption) + " (" + findLocation(assumption) + ") cannot be evaluated:\n"
                        + failure.error().explanation() + "\nFix it"
                        + (isAnonymous(assumption)
                                ? ", or name it and list it in the setting ignore."
                                : ", or set <ignore>" + assumption.name() + "</ignore>."));
    }

    private FailureSummary summarizeTest(SpecFailure.FailedTest failure) {
        String headline = "The test " + failure.test().name() + " failed";
        long seed = failure.result().seed();
        String message = headline + ", with seed " + Seeds.toHex(seed) + ":\n"
                + failure.result().run().failure() + formatPath(failure.steps())
                + QuintCommands.formatTestCommand(spec, failure.test(), seed)
                        .map(command -> "\nReproduce: " + command)
                        .orElse("")
                + failure.folds().explainFailure();
        return createSummary(Kind.TEST, failure.test().name(), findLocation(failure.test()), headline, message)
                .withCalls(failure.steps());
    }

    private FailureSummary summarizeInvariant(SpecFailure.ViolatedInvariant failure) {
        SpecFailure.Witness witness = failure.witness();
        String headline = "The invariant " + failure.name() + " is violated "
                + describeDepth(witness.steps().size());
        String message = headline + ":" + formatPath(witness.steps())
                + (failure.others().isEmpty()
                        ? ""
                        : "\nThat state also violates " + String.join(", ", failure.others()) + ".")
                + "\n" + witness.origin() + witness.folds().explainFailure() + explainInference(failure.name());
        return createSummary(Kind.INVARIANT, failure.name(), findProperty(failure.name()), headline, message)
                .withAlsoViolated(failure.others())
                .withCalls(witness.steps());
    }

    private FailureSummary summarizeEvaluationError(SpecFailure.EvaluationError failure) {
        SpecFailure.Witness witness = failure.witness();
        String context = witness.steps().isEmpty()
                ? "\nThis happens in " + getMachine().init().name() + "."
                : "\nThis happens " + describeDepth(witness.steps().size()) + ":" + formatPath(witness.steps()) + "\n"
                        + witness.origin();
        return createError(
                        failure.invariant(),
                        failure.error(),
                        context
                                + witness.folds().explainFailure()
                                + (failure.invariant() == null ? "" : explainInference(failure.invariant())))
                .withCalls(witness.steps());
    }

    private FailureSummary summarizeDeadlock(SpecFailure.Deadlock failure) {
        Model.NamedTerm step = getMachine().step();
        String headline = "There is a deadlock " + describeDepth(failure.steps().size());
        String message = headline + ", since " + step.name() + " is not enabled:" + formatPath(failure.steps()) + "\n"
                + failure.origin()
                + " If the system may stop there, add an action that leaves such states unchanged, or set failOnDeadlock to false.";
        return createSummary(Kind.DEADLOCK, step.name(), findLocation(step), headline, message)
                .withCalls(failure.steps());
    }

    private FailureSummary summarizeProperties(SpecFailure.ViolatedProperties failure) {
        List<String> names = failure.names();
        TemporalViolation violation = failure.violation();
        return createSummary(
                        Kind.TEMPORAL,
                        names.getFirst(),
                        findProperty(names.getFirst()),
                        violation.formatHeadline(names),
                        violation.formatMessage(spec, names))
                .withAlsoViolated(List.copyOf(names.subList(1, names.size())))
                .withCalls(violation.toTrace(spec, names).steps());
    }

    private String explainUnviolated(SpecFailure.UnviolatedInvariant failure) {
        return switch (failure.extent()) {
            case COMPLETE_SEARCH ->
                "it holds in all " + Strings.formatCount(failure.stateCount(), "state")
                        + ". If the design is fixed, remove expectViolation." + specFolds.explainFailure();
            case PROOF -> "it holds for all inputs and all depths. If the design is fixed, remove expectViolation.";
            case INCOMPLETE ->
                "it holds in every state that was explored. Raise search or maxSamples or, if the design is fixed, remove expectViolation.";
        };
    }

    private String explainInference(String invariant) {
        return !getMachine().isInferred(invariant)
                ? ""
                : "\nThe name " + invariant
                        + " was inferred: the spec declares no invariant, and this val is true initially. If it is not an invariant, set <ignore>"
                        + invariant + "</ignore>, or list the real ones in <invariants> in the spec's <spec> entry.";
    }

    private FailureSummary createMissingViolation(String noun, String name, String explanation) {
        String headline = "The " + noun + " " + name + " was expected to be violated";
        return createSummary(
                Kind.MISSING_VIOLATION, name, findProperty(name), headline, headline + ", but " + explanation);
    }

    private static FailureSummary createError(
            @Nullable String name, CheckFailure.EvaluationError error, String context) {
        return createSummary(
                Kind.EVALUATION_ERROR,
                name,
                error.location(),
                (name == null ? "The spec" : name) + " fails to evaluate",
                error.explanation() + context);
    }

    /** The message is {@code headline} and {@code continuation}, the source line, and then {@code footer}. */
    private FailureSummary createDiagnostic(
            Kind kind, Model.NamedTerm definition, String headline, String continuation, String footer) {
        String diagnostic = sourceMap.formatDiagnostic(definition.term().id(), headline + continuation);
        return createSummary(kind, definition.name(), findLocation(definition), headline, diagnostic + footer);
    }

    private static FailureSummary createSummary(
            Kind kind, @Nullable String name, @Nullable SourceRange at, String headline, String message) {
        return new FailureSummary(kind, name, List.of(), at, null, List.of(), headline, message);
    }

    /** Returns the location of the invariant or temporal property {@code name}. */
    @Nullable
    SourceRange findProperty(String name) {
        return Stream.concat(
                        getMachine().getNamedTerms().stream(),
                        getMachine().temporalProperties().stream().map(Model.TemporalProperty::formula))
                .filter(property -> property.name().equals(name))
                .findFirst()
                .map(this::findLocation)
                .orElse(null);
    }

    private @Nullable SourceRange findLocation(Model.NamedTerm definition) {
        return sourceMap.findLocation(definition.term().id());
    }

    private Model.TransitionSystem getMachine() {
        return model.requireStateMachine();
    }

    private static String formatPath(List<Step> steps) {
        return steps.isEmpty() ? "" : "\n" + TraceFormatter.formatWithChanges(steps);
    }

    private static String describeAssumption(Model.NamedTerm assumption) {
        return isAnonymous(assumption) ? "An assumption" : "The assumption " + assumption.name();
    }

    private static boolean isAnonymous(Model.NamedTerm assumption) {
        return QualifiedName.of(List.of(), assumption.name()).simple().equals("_");
    }

    static String describeDepth(int stateCount) {
        return stateCount <= 1 ? "in an initial state" : "after " + Strings.formatCount(stateCount - 1L, "step");
    }

    /** Lists the names and locations of {@code choices}, which are {@code nondet} and {@code any} terms. */
    static String formatChoices(List<Term> choices, SourceMap sourceMap) {
        return Strings.formatList(choices.stream()
                .map(term ->
                        (term instanceof Term.Nondet nondet ? nondet.binder().getName() : "any") + " ("
                                + sourceMap.findLocation(term.id()) + ")")
                .distinct()
                .toList());
    }

    static String explainInconclusive(Verdict.Limit limit) {
        return "no counterexample was found, and "
                + switch (limit) {
                    case SEARCH -> "the search was not complete. Raise the setting search, or use smaller constants.";
                    case EVALUATION_COST ->
                        "evaluating it exhausted the budget. Raise the setting search, or use smaller sets in its actions.";
                    case VALUE_SIZE ->
                        "it needs the elements of a set that is too large to list. Use smaller sets in its actions.";
                    case PRODUCT_SIZE -> "its automaton is too large. Raise the setting search, or split the property.";
                };
    }
}
