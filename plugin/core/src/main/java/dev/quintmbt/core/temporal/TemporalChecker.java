package dev.quintmbt.core.temporal;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.search.BreadthFirstSearch;
import dev.quintmbt.core.search.SearchMonitor;
import dev.quintmbt.core.search.SearchResult;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks the temporal properties of a model with the semantics of TLA+: every state may stutter, and no fairness is
 * implied. Pass {@link #listMonitors} to one search, and then call {@link #computeVerdicts}.
 */
public final class TemporalChecker {
    /** Each monitor may spend this multiple of the search's budget, since it evaluates actions again on each step. */
    private static final int MONITOR_COST_FACTOR = 8;

    private static final long MAX_COST_PER_PATH = 20_000_000;
    private static final long MIN_PRODUCT_SIZE_LIMIT = 30_000_000;
    private static final long MAX_PRODUCT_SIZE_LIMIT = 2_000_000_000;

    private final Model model;
    private final Atoms atoms;
    private final List<Property> properties = new ArrayList<>();
    private final List<Property> safetyProperties;
    private final SafetyMonitor safetyMonitor;
    private final GraphRecorder graphRecorder;
    private final long maxProductSize;

    /**
     * The first violation of a property on a path.
     *
     * @param stateCount the length of the violating prefix
     * @param isStutter whether a stuttering step after that prefix is the violation
     */
    public record PathViolation(int stateCount, boolean isStutter) {}

    /**
     * @param searchCost the cost limit of the search
     * @throws EvaluationException if a property is not a supported formula
     */
    public TemporalChecker(Model model, long searchCost) {
        this.model = model;
        this.atoms = new Atoms(model.requireStateMachine().width());
        FormulaTranslator translator = new FormulaTranslator(model, atoms);
        BitSet graphAtoms = new BitSet();
        for (Model.TemporalProperty temporal : model.requireStateMachine().temporalProperties()) {
            Formula formula = translator.translateProperty(temporal.formula().term());
            properties.add(Property.of(temporal.formula().name(), temporal.isExpectedViolation(), formula, atoms));
            properties.getLast().liveness().collectAtoms(graphAtoms);
        }
        // Simplification can remove the atom that is the precondition of another.
        IntStream.of(graphAtoms.stream().toArray())
                .map(atoms::getPrecondition)
                .filter(atom -> atom != Atoms.NONE)
                .forEach(graphAtoms::set);
        long maxCost = Math.min(searchCost, Long.MAX_VALUE / MONITOR_COST_FACTOR) * MONITOR_COST_FACTOR;
        this.safetyProperties =
                properties.stream().filter(Property::hasSafetyPart).toList();
        this.safetyMonitor = new SafetyMonitor(safetyProperties, atoms, maxCost);
        this.graphRecorder = new GraphRecorder(graphAtoms, atoms, maxCost);
        this.maxProductSize = Math.clamp(searchCost / 8, MIN_PRODUCT_SIZE_LIMIT, MAX_PRODUCT_SIZE_LIMIT);
    }

    public List<SearchMonitor> listMonitors() {
        List<SearchMonitor> monitors = new ArrayList<>();
        if (hasSafetyProperties()) {
            monitors.add(safetyMonitor);
        }
        if (properties.stream().anyMatch(Property::needsGraph)) {
            monitors.add(graphRecorder);
        }
        return monitors;
    }

    /** Whether a finite path can violate some property, so that {@link #checkPath} applies. */
    public boolean hasSafetyProperties() {
        return !safetyProperties.isEmpty();
    }

    /** Returns the ids of the order-dependent folds that the properties evaluated during the search. */
    public Set<Integer> getOrderDependentFolds() {
        Set<Integer> folds = new TreeSet<>(safetyMonitor.getOrderDependentFolds());
        folds.addAll(graphRecorder.getOrderDependentFolds());
        return folds;
    }

    /**
     * Returns the violations of {@code always(p)} and {@code always(a.orKeep(v))} on a path, by property name.
     *
     * @throws EvaluationException if a property cannot be evaluated on {@code states}
     */
    public Map<String, PathViolation> checkPath(List<Value[]> states) {
        SafetyMonitor.SafetyTask task = new SafetyMonitor(safetyProperties, atoms, MAX_COST_PER_PATH).createTask();
        for (int i = 0; i < states.size(); i++) {
            if (i > 0) {
                task.visitTransition(i, states.get(i - 1), states.get(i), 0);
            }
            task.visitState(i, states.get(i), i == 0);
        }
        Map<String, PathViolation> violations = new LinkedHashMap<>();
        for (int i = 0; i < safetyProperties.size(); i++) {
            SafetyMonitor.Finding finding = task.taskFindings[i];
            if (finding != null && finding.error() == null) {
                violations.put(
                        safetyProperties.get(i).name(),
                        new PathViolation(
                                finding.position().stateIndex() + 1,
                                finding.position().isStutter()));
            } else if (finding != null && !requireNonNull(finding.error()).exceedsLimit()) {
                throw finding.error();
            }
        }
        return violations;
    }

    /**
     * Returns the verdict of each property by name, in the model's order.
     *
     * @param result the result of {@code search}, which ran with the monitors
     * @throws SpecException if the graph does not fit in memory
     */
    public Map<String, Verdict> computeVerdicts(BreadthFirstSearch search, SearchResult result) {
        try {
            StateGraph graph = graphRecorder.buildGraph();
            Map<Formula, Boolean> satisfiability = new HashMap<>();
            Map<String, Verdict> verdicts = new LinkedHashMap<>();
            for (Property property : properties) {
                Verdict safety = property.hasSafetyPart()
                        ? classify(safetyMonitor.getFinding(property), safetyMonitor, search, result)
                        : new Verdict.Holds();
                Verdict liveness = !property.needsGraph() || safety instanceof Verdict.Violated
                        ? new Verdict.Holds()
                        : checkLiveness(property, graph, search, result, satisfiability);
                boolean isSafetyDecisive =
                        liveness instanceof Verdict.Holds || safety instanceof Verdict.EvaluationFailed;
                verdicts.put(property.name(), isSafetyDecisive ? safety : liveness);
            }
            return verdicts;
        } catch (OutOfMemoryError _) {
            throw new SpecException(
                    "The graph of " + Strings.formatCount(result.stateCount(), "state")
                            + " for the temporal properties does not fit in memory. Make the model smaller, or give Maven more heap (MAVEN_OPTS=-Xmx8g).");
        }
    }

    private Verdict classify(
            SafetyMonitor.@Nullable Finding finding,
            AtomMonitor monitor,
            BreadthFirstSearch search,
            SearchResult result) {
        if (finding == null) {
            return monitor.isStopped()
                    ? new Verdict.Inconclusive(Verdict.Limit.EVALUATION_COST)
                    : result.complete() && result.failure() == null
                            ? new Verdict.Holds()
                            : new Verdict.Inconclusive(Verdict.Limit.SEARCH);
        }
        EvaluationException error = finding.error();
        if (error != null && error.exceedsLimit()) {
            return new Verdict.Inconclusive(Verdict.Limit.VALUE_SIZE);
        }
        Counterexample path = finding.position().toCounterexample(search);
        return error == null
                ? new Verdict.Violated(path)
                : new Verdict.EvaluationFailed(CheckFailure.EvaluationError.of(error, model), path);
    }

    private Verdict checkLiveness(
            Property property,
            StateGraph graph,
            BreadthFirstSearch search,
            SearchResult result,
            Map<Formula, Boolean> satisfiability) {
        Verdict verdict = classify(graphRecorder.getError(), graphRecorder, search, result);
        if (verdict instanceof Verdict.EvaluationFailed) {
            return verdict;
        }
        Formula negation = property.liveness().negate();
        ProductGraph product = new ProductGraph(graph, negation, maxProductSize);
        FairComponentFinder.Component component = FairComponentFinder.findNearest(product);
        if (component != null) {
            return new Verdict.Violated(
                    toCounterexample(LassoBuilder.build(product, component).shrink(negation, graph), graph, search));
        }
        if (!product.isComplete()) {
            return new Verdict.Inconclusive(Verdict.Limit.PRODUCT_SIZE);
        }
        boolean isVacuous = verdict instanceof Verdict.Holds
                && !property.listFairnessAssumptions().stream()
                        .allMatch(assumption ->
                                satisfiability.computeIfAbsent(assumption, _ -> maySatisfy(graph, assumption)));
        return isVacuous ? new Verdict.Vacuous() : verdict;
    }

    private boolean maySatisfy(StateGraph graph, Formula assumption) {
        // Most models have a state in which stuttering is fair, which saves building a product.
        for (int state = graph.getStateCount() - 1; state >= 0; state--) {
            if (isFairStutter(assumption, graph.getValuation(state, state))) {
                return true;
            }
        }
        ProductGraph product = new ProductGraph(graph, assumption, maxProductSize);
        return !product.isComplete() || FairComponentFinder.findNearest(product) != null;
    }

    private static boolean isFairStutter(Formula assumption, BitSet valuation) {
        for (Formula conjunct : assumption.listConjuncts()) {
            if (!(conjunct instanceof Formula.StreettPair pair)
                    || (pair.request().evaluate(valuation::get)
                            && !pair.response().evaluate(valuation::get))) {
                return false;
            }
        }
        return true;
    }

    private static Counterexample toCounterexample(Lasso lasso, StateGraph graph, BreadthFirstSearch search) {
        // A loop of one step stutters, which the index of the last state expresses without that step.
        int stateCount =
                lasso.states().size() - (lasso.loopIndex() == lasso.states().size() - 2 ? 1 : 0);
        long[] fingerprints = lasso.states().stream()
                .limit(stateCount)
                .mapToLong(state -> graph.fingerprints()[state])
                .toArray();
        return Counterexample.of(search, fingerprints, lasso.loopIndex());
    }
}
