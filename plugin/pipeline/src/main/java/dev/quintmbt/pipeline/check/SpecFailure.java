package dev.quintmbt.pipeline.check;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.simulation.TestRunner;
import dev.quintmbt.core.temporal.Verdict;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.FoldOrderDetector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A failed check of a spec, as data. {@link SpecFailureFormatter} makes its text. */
sealed interface SpecFailure {
    /**
     * The path to a failure.
     *
     * @param origin a sentence that states how the path was found
     * @param folds the detector that inspected the path
     */
    record Witness(List<Step> steps, String origin, FoldOrderDetector folds) {}

    /** The spec cannot be checked, or has no Java representation. */
    record Rejected(SpecException cause) implements SpecFailure {}

    /** @param file relative to the project */
    record InvalidPin(String file, SpecException cause) implements SpecFailure {}

    record FalseAssumption(Model.NamedTerm assumption, FoldOrderDetector folds) implements SpecFailure {}

    record AssumptionError(Model.NamedTerm assumption, CheckFailure.EvaluationError error) implements SpecFailure {}

    record FailedTest(Model.NamedTerm test, TestRunner.SeededRun result, List<Step> steps, FoldOrderDetector folds)
            implements SpecFailure {}

    /** @param others the other invariants that the last state violates */
    record ViolatedInvariant(String name, List<String> others, Witness witness) implements SpecFailure {}

    /** @param invariant the invariant that fails to evaluate; null if an action or an observation does */
    record EvaluationError(
            CheckFailure.EvaluationError error, @Nullable String invariant, Witness witness) implements SpecFailure {}

    /** Evaluation failed outside any recorded path, as in a view. */
    record UntracedError(CheckFailure.EvaluationError error) implements SpecFailure {}

    record Deadlock(List<Step> steps, String origin) implements SpecFailure {}

    /** @param names the temporal properties that share {@code violation} */
    record ViolatedProperties(List<String> names, TemporalViolation violation) implements SpecFailure {}

    record PropertyError(String name, CheckFailure.EvaluationError error, List<Step> steps) implements SpecFailure {}

    /** No behaviour satisfies the fairness conditions of {@code property}. */
    record VacuousProperty(Model.NamedTerm property) implements SpecFailure {}

    /** The invariant of {@code expectViolation} has no known counterexample. */
    record UnviolatedInvariant(String name, Extent extent, int stateCount) implements SpecFailure {
        enum Extent {
            COMPLETE_SEARCH,
            PROOF,
            INCOMPLETE
        }
    }

    /** @param limit why the property of {@code expectViolation} is inconclusive; null if it holds */
    record UnviolatedProperty(String name, Verdict.@Nullable Limit limit) implements SpecFailure {}

    record DisabledInit() implements SpecFailure {}

    record DisabledStep() implements SpecFailure {}

    record UnreachableObservation(Model.NamedTerm observation) implements SpecFailure {}

    /** @param choices the {@code nondet} and {@code any} terms whose domains a complete search cannot enumerate */
    record IncompleteSearch(List<Term> choices) implements SpecFailure {}
}
