package dev.quintmbt.pipeline.oracle;

import static dev.quintmbt.pipeline.oracle.StateConverter.convertState;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.eval.DomainSampler;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.search.BreadthFirstSearch;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.search.SearchResult;
import dev.quintmbt.core.simulation.Backend;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.SuccessorGenerator;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.pipeline.testing.Specs;
import dev.quintmbt.pipeline.testing.TestProject;
import dev.quintmbt.quint.backend.QuintBackend;
import dev.quintmbt.quint.bridge.QuintSession;
import dev.quintmbt.quint.ir.Program;
import dev.quintmbt.quint.link.LinkedSpec;
import dev.quintmbt.quint.link.ModelOptions;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** On generated state machines, the engine agrees with an independent interpretation and with Quint's evaluator. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OracleTest {
    private static final long SEED_OFFSET = Long.getLong("oracle.offset", 0);
    private static final long SEED = 7 + SEED_OFFSET;
    private static final int DRAWS_PER_STATE = 3;
    private static final int SAMPLE_COUNT = 12;
    private static final int MAX_SAMPLE_STEPS = 12;
    private static final int UNBOUNDED_DEPTH = Integer.MAX_VALUE;

    private List<Machine> machines;
    private TestProject project;
    private QuintSession quint;
    private Program program;

    @BeforeAll
    void loadMachines(@TempDir Path directory) {
        quint = Specs.openSession(directory);
        // Quint starts concurrently with the generation.
        quint.start(null);
        machines = IntStream.range(0, MachineGenerator.MACHINE_COUNT)
                .mapToObj(new MachineGenerator(SEED)::generateMachine)
                .toList();
        project = new TestProject(directory)
                .writeSpec("machines.qnt", machines.stream().map(Machine::text).collect(joining()));
        program = quint.load("src/test/quint/machines.qnt", null).program();
    }

    @AfterAll
    void closeSession() {
        quint.close();
    }

    @Test
    void machinesCoverEveryConstructAndVerdict() {
        assertThat(machines).flatMap(Machine::executed).contains(Construct.values());
        assertThat(machines)
                .anyMatch(machine -> machine.violationDepth().isEmpty(), "the invariant holds")
                .anyMatch(machine -> machine.violationDepth().orElse(0) >= 3, "a violation at depth 3 or more")
                .anyMatch(machine -> machine.graph().countDeadlocks(UNBOUNDED_DEPTH) > 0, "a deadlock")
                .anyMatch(machine -> machine.graph().countDeadlocks(UNBOUNDED_DEPTH) == 0, "no deadlock")
                .anyMatch(machine -> machine.graph().initialStates().size() > 1, "several initial states")
                .anyMatch(machine -> machine.graph().depths().size() < 20, "fewer than 20 states")
                .anyMatch(machine -> machine.graph().depths().size() >= 1000, "1000 states or more");
    }

    @ParameterizedTest
    @FieldSource("machines")
    void searchMatchesTheReference(Machine machine) {
        checkModel(machine, model -> {
            if (machine.violationDepth().isEmpty()) {
                assertCompleteSearch(machine, model);
            } else {
                assertShortestViolation(machine, model);
                assertCompleteSearch(machine, model.withInvariants(List.of()));
            }
        });
    }

    @ParameterizedTest
    @FieldSource("machines")
    void evaluationModesMatchTheReference(Machine machine) {
        checkModel(machine, model -> {
            ReferenceGraph graph = machine.graph();
            SuccessorGenerator generator = new SuccessorGenerator(new TransitionReplayer(model));
            SplitMix64Random random = new SplitMix64Random(SEED);
            Set<Map<String, Object>> visited = new HashSet<>();
            Queue<Transition> queue = new ArrayDeque<>(assertSuccessors(generator, null, graph.initialStates()));
            int sampledCount = assertSamples(generator, null, graph.initialStates(), random);
            while (!queue.isEmpty()) {
                Value[] from = queue.remove().state();
                Map<String, Object> state = convertState(model, from);
                if (visited.add(state)) {
                    Set<Map<String, Object>> expected = graph.successors().get(state);
                    queue.addAll(assertSuccessors(generator, from, expected));
                    sampledCount += assertSamples(generator, from, expected, random);
                }
            }
            assertThat(visited).hasSameSizeAs(graph.depths().keySet());
            assertThat(sampledCount).as("successful draws").isGreaterThan(DRAWS_PER_STATE);
        });
    }

    @ParameterizedTest
    @FieldSource("machines")
    void quintSamplesMatchTheReference(Machine machine) {
        checkModel(machine, model -> {
            assertSamples(machine, model);
            if (machine.violationDepth().isPresent()) {
                // A batch ends at its first violation, so the states after it need a model without the invariant.
                assertSamples(machine, model.withInvariants(List.of()));
            }
        });
    }

    /** Adds the machine's text to a failure, since the spec file is temporary. */
    private void checkModel(Machine machine, Consumer<Model> assertions) {
        try {
            assertions.accept(link(machine).model());
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    "%s%nWith oracle.offset=%d, in:%n%s".formatted(e.getMessage(), SEED_OFFSET, machine.text()), e);
        }
    }

    private static void assertCompleteSearch(Machine machine, Model model) {
        SearchResult result = runSearch(model);
        assertThat(result.failure()).isNull();
        assertThat(result.complete()).as("complete").isTrue();
        assertThat(result.stateCount()).as("states").isEqualTo(machine.graph().countStates(UNBOUNDED_DEPTH));
        assertThat(result.deadlockCount())
                .as("deadlocks")
                .isEqualTo(machine.graph().countDeadlocks(UNBOUNDED_DEPTH));
    }

    private static void assertShortestViolation(Machine machine, Model model) {
        ReferenceGraph graph = machine.graph();
        int depth = machine.violationDepth().orElseThrow();
        SearchResult result = runSearch(model);
        assertThat(result.failure()).isEqualTo(new CheckFailure.InvariantViolation(Machine.INVARIANT_NAME));
        assertThat(result.failurePath()).as("counterexample").hasSize(depth + 1);
        assertPath(machine, model, new TransitionReplayer(model).replayPath(result.failurePath()), true);
        // The search stops within the violation's level, whose order is unspecified.
        assertThat(result.stateCount())
                .as("states")
                .isBetween(graph.countStates(depth - 1) + 1, graph.countStates(depth));
        assertThat(result.deadlockCount()).as("deadlocks").isEqualTo(graph.countDeadlocks(depth - 1));
    }

    /** Returns the enumerated moves. {@code from} is null for the initial states. */
    private static List<Transition> assertSuccessors(
            SuccessorGenerator generator, Value[] from, Set<Map<String, Object>> expected) {
        Model model = generator.getReplayer().getModel();
        List<Transition> moves = new ArrayList<>();
        boolean finished = generator.forEachSuccessor(
                from, new DomainSampler(SearchBudget.COMPLETE.getMaxDomainSize()), Long.MAX_VALUE, successor -> {
                    moves.add(generator.labelSuccessor(successor));
                    return false;
                });
        assertThat(finished).isTrue();
        Set<Map<String, Object>> enumerated = new HashSet<>();
        for (Transition move : moves) {
            Map<String, Object> state = convertState(model, move.state());
            enumerated.add(state);
            Transition followed = generator.getReplayer().replayStep(from, move.choices());
            assertThat(followed).as(() -> "the move to " + state).isNotNull();
            assertThat(convertState(model, followed.state())).isEqualTo(state);
            assertThat(followed.calls()).isEqualTo(move.calls());
        }
        assertThat(enumerated)
                .as(() -> from == null ? "initial states" : "successors of " + model.toValuesByName(from))
                .isEqualTo(expected);
        return moves;
    }

    /** Returns the number of draws with a successor. A draw may have none, since sampling does not backtrack. */
    private static int assertSamples(
            SuccessorGenerator generator, Value[] from, Set<Map<String, Object>> expected, SplitMix64Random random) {
        List<Map<String, Object>> drawn = IntStream.range(0, DRAWS_PER_STATE)
                .mapToObj(_ -> generator.sampleSuccessor(from, random, Long.MAX_VALUE))
                .flatMap(Optional::stream)
                .map(successor -> convertState(generator.getReplayer().getModel(), successor.state()))
                .toList();
        assertThat(drawn).as("drawn successors").allMatch(expected::contains);
        return drawn.size();
    }

    private LinkedSpec link(Machine machine) {
        return LinkedSpec.link(program, ModelOptions.of(machine.name(), null, null, List.of(Machine.INVARIANT_NAME)));
    }

    private void assertSamples(Machine machine, Model model) {
        List<Long> seeds = LongStream.range(0, SAMPLE_COUNT)
                .map(index -> SplitMix64Random.deriveSeed(SEED, index))
                .boxed()
                .toList();
        List<Backend.Sample> samples = new QuintBackend(
                        quint, link(machine), new TransitionReplayer(model), project::info)
                .runSamples(new Backend.Batch(seeds, MAX_SAMPLE_STEPS, true, true), new BitSet());
        assertThat(samples)
                .anyMatch(sample ->
                        sample.transitions() != null && !sample.transitions().isEmpty());
        for (Backend.Sample sample : samples) {
            assertThat(sample.failure()).isIn(null, new CheckFailure.InvariantViolation(Machine.INVARIANT_NAME));
            // The moves are null if they repeat an earlier sample's.
            if (sample.transitions() != null) {
                assertPath(machine, model, sample.transitions(), sample.failure() != null);
            }
        }
    }

    /** Asserts that {@code moves} is a path in the reference graph, and that the invariant's value agrees on it. */
    private static void assertPath(Machine machine, Model model, List<Transition> moves, boolean endsInViolation) {
        Set<Map<String, Object>> expected = machine.graph().initialStates();
        for (int i = 0; i < moves.size(); i++) {
            Map<String, Object> state = convertState(model, moves.get(i).state());
            assertThat(expected).as("reference states at step %d", i).contains(state);
            if (!model.requireStateMachine().invariants().isEmpty()) {
                assertThat(machine.satisfiesInvariant(state))
                        .as("the invariant in %s", state)
                        .isEqualTo(!endsInViolation || i < moves.size() - 1);
            }
            expected = machine.graph().successors().get(state);
        }
    }

    private static SearchResult runSearch(Model model) {
        try (OrderedExecutor workers = new OrderedExecutor(2)) {
            return new BreadthFirstSearch(model, SearchBudget.COMPLETE, UNBOUNDED_DEPTH, workers).run();
        }
    }
}
