package dev.quintmbt.core.mutation;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.search.BreadthFirstSearch;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.search.SearchResult;
import dev.quintmbt.core.simulation.Simulator;
import dev.quintmbt.core.simulation.TestRunner;
import dev.quintmbt.core.temporal.TemporalChecker;
import dev.quintmbt.core.temporal.Verdict;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.TransitionRelation;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.SplitMix64Random;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a spec's tests, simulation and model checking on its mutants. Thread-safe. */
public final class MutantChecker {
    /** If the spec's search is incomplete, each of the many mutants gets the search budget divided by this value. */
    private static final int INCOMPLETE_SEARCH_BUDGET_DIVISOR = 16;

    private static final int TEST_SAMPLES = 20;
    private static final int SIMULATION_SAMPLES = 100;

    private final Model model;
    private final SearchBudget budget;
    private final int maxSteps;
    private final boolean failsOnDeadlock;
    private final long costLimit;
    private final EquivalenceChecker equivalenceChecker;

    /** @param complete whether the search of the unmutated spec is exhaustive */
    public MutantChecker(
            TransitionReplayer replayer, SearchBudget budget, boolean complete, int maxSteps, boolean failsOnDeadlock) {
        this.failsOnDeadlock = failsOnDeadlock;
        this.model = replayer.getModel();
        // A mutant of a finite-state spec may have infinitely many states, so the budget must be bounded.
        this.budget = budget == SearchBudget.OFF
                ? SearchBudget.QUICK
                : budget == SearchBudget.COMPLETE ? SearchBudget.THOROUGH : budget;
        this.maxSteps = maxSteps;
        this.costLimit = this.budget.getMaxCost() / (complete ? 1 : INCOMPLETE_SEARCH_BUDGET_DIVISOR);
        this.equivalenceChecker = new EquivalenceChecker(replayer, this.budget, costLimit);
    }

    public MutantStatus checkMutant(Mutation mutation) {
        Model mutant = mutation.apply(model);
        try (OrderedExecutor executor = new OrderedExecutor(1)) {
            for (Model.NamedTerm test : mutant.tests()) {
                if (new TestRunner(mutant, test, null)
                                .sampleRuns(1, TEST_SAMPLES, executor)
                                .run()
                                .failure()
                        != null) {
                    return new MutantStatus.Killed(test.name());
                }
            }
            MutantStatus equivalenceStatus = equivalenceChecker.checkMutant(mutation, mutant, 4 * costLimit);
            return equivalenceStatus instanceof MutantStatus.Equivalent
                    ? equivalenceStatus
                    : findKillingCheck(mutant, executor)
                            .<MutantStatus>map(MutantStatus.Killed::new)
                            .orElse(equivalenceStatus);
        } catch (EvaluationException e) {
            return new MutantStatus.Killed(getCheckName(CheckFailure.EvaluationError.of(e, mutant)));
        }
    }

    private Optional<String> findKillingCheck(Model mutant, OrderedExecutor executor) {
        Simulator simulator = new Simulator(new TransitionRelation(mutant));
        for (int sample = 0; sample < SIMULATION_SAMPLES; sample++) {
            CheckFailure failure = simulator
                    .simulateTrace(SplitMix64Random.deriveSeed(1, sample), maxSteps, false, new BitSet())
                    .failure();
            if (failure != null) {
                return Optional.of(getCheckName(failure));
            }
        }
        if (mutant.requireStateMachine().expectedViolation() != null) {
            SearchResult violationSearch = new BreadthFirstSearch(
                            mutant.withOnlyExpectedViolation(), budget, costLimit, Integer.MAX_VALUE, executor)
                    .run();
            if (violationSearch.complete() && violationSearch.failure() == null) {
                return Optional.of("expectViolation");
            }
        }
        TemporalChecker temporalChecker = new TemporalChecker(mutant, costLimit);
        BreadthFirstSearch mutantSearch =
                new BreadthFirstSearch(mutant, budget, costLimit, Integer.MAX_VALUE, executor);
        SearchResult search = mutantSearch.run(temporalChecker.listMonitors());
        List<Model.NamedTerm> observations = mutant.requireStateMachine().observations();
        int unmetIndex = search.observed().nextClearBit(0);
        return search.failure() != null
                ? Optional.of(getCheckName(search.failure()))
                : search.complete() && unmetIndex < observations.size()
                        ? Optional.of(observations.get(unmetIndex).name())
                        : failsOnDeadlock && search.deadlockCount() > 0
                                ? Optional.of("failOnDeadlock")
                                : findFailingProperty(temporalChecker.computeVerdicts(mutantSearch, search));
    }

    private Optional<String> findFailingProperty(Map<String, Verdict> verdicts) {
        return model.requireStateMachine().temporalProperties().stream()
                .filter(property -> switch (requireNonNull(
                        verdicts.get(property.formula().name()))) {
                    case Verdict.Holds _ -> property.isExpectedViolation();
                    case Verdict.Violated _ -> !property.isExpectedViolation();
                    case Verdict.Vacuous _, Verdict.EvaluationFailed _ -> true;
                    case Verdict.Inconclusive _ -> false;
                })
                .map(property -> property.formula().name())
                .findFirst();
    }

    private static String getCheckName(CheckFailure failure) {
        return failure instanceof CheckFailure.InvariantViolation violation
                ? violation.invariant()
                : "a run-time error";
    }
}
