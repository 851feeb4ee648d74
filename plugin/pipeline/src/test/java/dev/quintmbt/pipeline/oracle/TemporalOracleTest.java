package dev.quintmbt.pipeline.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.search.BreadthFirstSearch;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.search.SearchResult;
import dev.quintmbt.core.temporal.Counterexample;
import dev.quintmbt.core.temporal.TemporalChecker;
import dev.quintmbt.core.temporal.Verdict;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionRelation;
import dev.quintmbt.core.value.Fingerprints;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.pipeline.oracle.TemporalFormulaGenerator.Behaviour;
import dev.quintmbt.pipeline.oracle.TemporalFormulaGenerator.Formula;
import dev.quintmbt.pipeline.testing.Specs;
import dev.quintmbt.quint.bridge.QuintSession;
import dev.quintmbt.quint.link.LinkedSpec;
import dev.quintmbt.quint.link.ModelOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares the temporal checker with an enumeration of all short lassos, on generated formulas and graphs. The system
 * property {@code temporal.graphs} raises the number of graphs.
 */
class TemporalOracleTest {
    private static final int FORMULAS_PER_GRAPH = 24;
    private static final int MAX_LASSO_LENGTH = 7;

    private final Map<String, Integer> verdictCounts = new TreeMap<>();

    /** @param assumption the fairness conditions on the left of an implication; null if there are none */
    private record Property(Formula formula, @Nullable Formula assumption) {}

    @Test
    void agreesWithEnumerationOfLassos(@TempDir Path directory) throws IOException {
        try (QuintSession quint = Specs.openSession(directory)) {
            for (int seed = 0; seed < Integer.getInteger("temporal.graphs", 40); seed++) {
                TemporalFormulaGenerator generator = new TemporalFormulaGenerator(Fingerprints.mix(seed));
                Map<String, Property> properties = generateProperties(generator);
                StringBuilder text = new StringBuilder("module m {\n" + generator.formatMachine());
                // The negations keep a property that has only fairness conditions in the default selection.
                properties.forEach((name, property) -> text.append(
                        "temporal " + name + " = not(not(" + property.formula().text() + "))\n"));
                String file = "graph" + seed + ".qnt";
                Files.writeString(directory.resolve(file), text + "}\n");
                Model model = LinkedSpec.link(quint.load(file, null).program(), ModelOptions.of("m"))
                        .model();
                checkVerdicts(generator, model, properties, Integer.MAX_VALUE);
                checkVerdicts(generator, model, properties, 1);
            }
        }
        assertThat(verdictCounts).containsOnlyKeys("Holds", "Violated", "Vacuous", "Inconclusive", "loop");
        assertThat(verdictCounts.values()).as("%s", verdictCounts).allMatch(count -> count >= 10);
    }

    private static Map<String, Property> generateProperties(TemporalFormulaGenerator generator) {
        Map<String, Property> properties = new TreeMap<>();
        for (int i = 0; i < FORMULAS_PER_GRAPH; i++) {
            Formula formula = generator.generateFormula(1 + i % 3);
            Formula assumption = i % 2 == 0 ? generator.generateFairness() : null;
            properties.put(
                    "p" + i,
                    new Property(
                            assumption == null ? formula : TemporalFormulaGenerator.implies(assumption, formula),
                            assumption));
        }
        return properties;
    }

    private void checkVerdicts(
            TemporalFormulaGenerator generator, Model model, Map<String, Property> properties, int maxDepth) {
        TemporalChecker checker = new TemporalChecker(model, SearchBudget.QUICK.getMaxCost());
        Map<String, Verdict> verdicts;
        boolean isComplete;
        try (OrderedExecutor executor = new OrderedExecutor(1)) {
            BreadthFirstSearch search = new BreadthFirstSearch(model, SearchBudget.QUICK, maxDepth, executor);
            SearchResult result = search.run(checker.listMonitors());
            verdicts = checker.computeVerdicts(search, result);
            isComplete = result.complete();
        }
        assertThat(verdicts).containsOnlyKeys(properties.keySet());
        List<Behaviour> lassos = new ArrayList<>();
        for (int state = 0; state < generator.initialStateCount; state++) {
            collectLassos(generator, List.of(state), lassos);
        }
        verdicts.forEach((name, verdict) -> {
            Property property = properties.get(name);
            String description = generator.formatMachine() + property.formula().text() + "\n" + verdict;
            verdictCounts.merge(verdict.getClass().getSimpleName(), 1, Integer::sum);
            if (verdict instanceof Verdict.Violated(Counterexample counterexample)) {
                Behaviour behaviour = toBehaviour(generator, model, counterexample);
                assertThat(property.formula().holdsAt(behaviour, 0))
                        .as(description)
                        .isFalse();
            } else if (verdict instanceof Verdict.Inconclusive) {
                assertThat(isComplete).as(description).isFalse();
            } else {
                assertThat(verdict).as(description).isIn(new Verdict.Holds(), new Verdict.Vacuous());
                assertThat(lassos.stream()
                                .filter(lasso -> !property.formula().holdsAt(lasso, 0))
                                .findFirst())
                        .as(description)
                        .isEmpty();
                if (property.assumption() != null
                        && lassos.stream()
                                .noneMatch(lasso -> property.assumption().holdsAt(lasso, 0))) {
                    assertThat(verdict).as(description).isEqualTo(new Verdict.Vacuous());
                } else if (!property.formula()
                        .text()
                        .replace(
                                property.assumption() == null
                                        ? ""
                                        : property.assumption().text(),
                                "")
                        .contains("Fair")) {
                    assertThat(verdict).as(description).isEqualTo(new Verdict.Holds());
                }
            }
        });
    }

    private static void collectLassos(TemporalFormulaGenerator generator, List<Integer> path, List<Behaviour> lassos) {
        for (int loopIndex = 0; loopIndex < path.size(); loopIndex++) {
            if (generator.allowsStep(path.getLast(), path.get(loopIndex))) {
                lassos.add(new Behaviour(path, loopIndex));
            }
        }
        for (int next = 0; next < TemporalFormulaGenerator.STATE_COUNT && path.size() < MAX_LASSO_LENGTH; next++) {
            if (generator.allowsStep(path.getLast(), next)) {
                collectLassos(
                        generator, Stream.concat(path.stream(), Stream.of(next)).toList(), lassos);
            }
        }
    }

    /** Asserts that {@code counterexample} is a behaviour of the graph. A finite path stutters in its last state. */
    private Behaviour toBehaviour(TemporalFormulaGenerator generator, Model model, Counterexample counterexample) {
        TransitionRelation relation = new TransitionRelation(model);
        List<Transition> steps = new ArrayList<>();
        for (List<Choice> choices : counterexample.path()) {
            Value[] state = relation.computeSuccessor(
                    relation.newFrame(Mode.REPLAY).withChoices(choices, null),
                    steps.isEmpty() ? null : steps.getLast().state());
            steps.add(new Transition(choices, List.of(), state));
        }
        List<Integer> states = counterexample.insertStutterSteps(steps).stream()
                .map(step -> model.toValuesByName(step.state()))
                .map(state -> Integer.parseInt(state.get("y") + "" + state.get("x"), 2))
                .toList();
        assertThat(states.getFirst()).isLessThan(generator.initialStateCount);
        for (int i = 1; i < states.size(); i++) {
            assertThat(generator.allowsStep(states.get(i - 1), states.get(i))).isTrue();
        }
        int loopIndex = counterexample.loopIndex();
        if (loopIndex == Counterexample.NO_LOOP || loopIndex == states.size() - 1) {
            return new Behaviour(states, states.size() - 1);
        }
        verdictCounts.merge("loop", 1, Integer::sum);
        assertThat(states.getLast()).isEqualTo(states.get(loopIndex));
        return new Behaviour(states.subList(0, states.size() - 1), loopIndex);
    }
}
