package dev.quintmbt.pipeline.oracle;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.eval.Condition;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.eval.TermCompiler;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.search.BreadthFirstSearch;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.search.SearchResult;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.pipeline.testing.Specs;
import dev.quintmbt.pipeline.testing.TestProject;
import dev.quintmbt.pipeline.testing.TestSolver;
import dev.quintmbt.quint.bridge.QuintSession;
import dev.quintmbt.quint.ir.Program;
import dev.quintmbt.quint.link.LinkedSpec;
import dev.quintmbt.quint.link.ModelOptions;
import dev.quintmbt.smt.check.BoundedChecker;
import dev.quintmbt.smt.check.Counterexample;
import dev.quintmbt.smt.check.SolverBudget;
import dev.quintmbt.smt.check.Verdict;
import dev.quintmbt.smt.execution.Event;
import dev.quintmbt.smt.execution.Execution;
import dev.quintmbt.smt.execution.SymbolicExecutor;
import dev.quintmbt.smt.formula.Assignment;
import dev.quintmbt.smt.solver.SolverProcess;
import dev.quintmbt.smt.value.ModelDecoder;
import dev.quintmbt.smt.value.UnsupportedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** On generated specs with small domains, symbolic execution agrees with concrete evaluation and explicit search. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SymbolicOracleTest {
    private static final long SEED = 11 + Long.getLong("oracle.offset", 0);
    private static final int MAX_DEPTH = 3;
    private static final SolverBudget BUDGET = new SolverBudget(2_000_000, 300_000, MAX_DEPTH, 0, 0);
    private static final Map<Character, String> TYPES = new TreeMap<>(Map.of(
            'I', "int", 'B', "bool", 'S', "Set[int]", 'L', "List[int]", 'M', "int -> int", 'V', "Option", 'T', "str"));
    private static final List<Character> TYPE_LETTERS = List.copyOf(TYPES.keySet());

    private final SolverProcess solver = TestSolver.createProcess();
    private TestProject project;
    private QuintSession quint;

    @BeforeAll
    void openSession(@TempDir Path directory) {
        project = new TestProject(directory);
        quint = Specs.openSession(directory);
    }

    @AfterAll
    void closeProcesses() {
        quint.close();
        solver.close();
    }

    @Test
    void expressionsMatchTheEvaluatorOnEveryInput() {
        TemplateGenerator generator = new TemplateGenerator(new Random(SEED), 4);
        List<String> expressions = IntStream.range(0, 400)
                .mapToObj(
                        i -> generator.generateExpression("IBIBSLMV".charAt(i % 8), 2 + i / 8 % 2, List.of("i1", "i2")))
                .toList();
        String text = IntStream.range(0, expressions.size())
                .mapToObj(i ->
                        "var x%1$d: %2$s\naction a%1$d = { nondet i1 = Int.oneOf() nondet i2 = Int.oneOf() x%1$d' = %3$s }\nrun a%1$dTest = a%1$d\n"
                                .formatted(
                                        i,
                                        TYPES.get("IBIBSLMV".charAt(i % 8)),
                                        expressions
                                                .get(i)
                                                .replaceAll("\\bi([12])\\b", i % 3 == 0 ? "i$1" : "clamp(i$1 % 4)")))
                .collect(joining("", "module m {\n" + TemplateGenerator.DECLARATIONS, "}\n"));
        Model model = LinkedSpec.link(loadProgram("expressions.qnt", text), ModelOptions.of("m"))
                .model();
        List<String> outcomes = new ArrayList<>();
        for (Model.NamedTerm test : model.tests()) {
            try {
                outcomes.addAll(compareOnAllInputs(model, test));
            } catch (UnsupportedException _) {
                outcomes.add("unsupported");
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError(
                        expressions.get(Integer.parseInt(test.name().replaceAll("\\D", ""))), e);
            }
        }
        assertThat(generator.getUnusedTemplates()).hasSizeLessThan(3);
        assertThat(Collections.frequency(outcomes, "unsupported")).isLessThan(expressions.size() / 10);
        assertThat(Collections.frequency(outcomes, "value")).isGreaterThan(5000);
        assertThat(Collections.frequency(outcomes, "error")).isGreaterThan(1000);
    }

    private static List<String> compareOnAllInputs(Model model, Model.NamedTerm test) {
        SymbolicExecutor executor = new SymbolicExecutor(BUDGET.encodingSize());
        Execution execution = executor.execute(test.term(), Map.of());
        List<Event.Pick> picks = execution.events().keySet().stream()
                .filter(Event.Pick.class::isInstance)
                .map(Event.Pick.class::cast)
                .toList();
        TermCompiler compiler = new TermCompiler(Mode.REPLAY, model.variables().size());
        Condition action = compiler.compileAction(test.term());
        List<String> outcomes = new ArrayList<>();
        for (int input = 0; input < 36; input++) {
            List<IntValue> numbers = List.of(IntValue.of(input / 6 - 2), IntValue.of(input % 6 - 2));
            Assignment assignment = new Assignment(IntStream.range(0, 2)
                    .boxed()
                    .collect(Collectors.toMap(
                            i -> executor.getValues().toExpr(picks.get(i).value()),
                            i -> numbers.get(i).toBigInteger())));
            Frame frame = compiler.newFrame()
                    .withChoices(
                            IntStream.range(0, 2)
                                    .mapToObj(i -> new Choice(picks.get(i).site(), numbers.get(i)))
                                    .toList(),
                            null);
            try {
                assertThat(frame.evaluatePredicate(action)).isTrue();
            } catch (EvaluationException e) {
                assertThat(assignment.satisfies(execution.fails()))
                        .as("%s for %s", e.getMessage(), numbers)
                        .isTrue();
                outcomes.add("error");
                continue;
            }
            frame.commitNextState();
            assertThat(assignment.satisfies(execution.holds()))
                    .as("no error for %s", numbers)
                    .isTrue();
            assertThat(execution.nextState())
                    .hasSize(1)
                    .allSatisfy((variable, value) -> assertThat(
                                    new ModelDecoder(executor.getValues(), assignment).decode(value))
                            .as("%s", numbers)
                            .isEqualTo(frame.getState()[variable.index()]));
            outcomes.add("value");
        }
        return outcomes;
    }

    @Test
    void verdictsMatchExplicitSearch() {
        TemplateGenerator generator = new TemplateGenerator(new Random(SEED), 25);
        List<String> modules = IntStream.range(0, 60)
                .mapToObj(i -> generateModule("m" + i, generator))
                .toList();
        Program program = loadProgram(
                "generated.qnt",
                "module common {\n" + TemplateGenerator.DECLARATIONS + "}\n" + String.join("", modules));
        List<String> outcomes = new ArrayList<>();
        for (int i = 0; i < modules.size(); i++) {
            TransitionReplayer replayer = createReplayer(program, "m" + i);
            Verdict verdict = BoundedChecker.checkModel(replayer, solver, BUDGET);
            // A proof is also compared one step beyond the bound.
            outcomes.add(assertVerdict(
                    replayer,
                    verdict,
                    searchFailingStep(replayer, verdict.proved() ? MAX_DEPTH + 1 : MAX_DEPTH),
                    modules.get(i)));
        }
        assertThat(outcomes)
                .contains("proved", "bounded", "violation at 1", "violation at 2", "violation at 3")
                .anyMatch(outcome -> outcome.startsWith("error"));
        assertThat(Collections.frequency(outcomes, "undecided")).isLessThan(modules.size() / 6);
    }

    @Test
    void verdictsMatchTheReferenceInterpreter() {
        List<Machine> machines = IntStream.range(0, MachineGenerator.MACHINE_COUNT)
                .mapToObj(new MachineGenerator(SEED)::generateMachine)
                .toList();
        Program program =
                loadProgram("machines.qnt", machines.stream().map(Machine::text).collect(joining()));
        assertThat(machines.stream().map(machine -> {
                    TransitionReplayer replayer = createReplayer(program, machine.name());
                    return assertVerdict(
                            replayer,
                            BoundedChecker.checkModel(replayer, solver, BUDGET),
                            machine.violationDepth(),
                            machine.text());
                }))
                .contains("proved")
                .anyMatch(outcome -> outcome.startsWith("violation"))
                .doesNotContain("undecided");
    }

    /** Returns the kind of {@code verdict}. */
    private static String assertVerdict(
            TransitionReplayer replayer, Verdict verdict, OptionalInt failingStep, String text) {
        Counterexample counterexample = verdict.counterexample();
        if (counterexample != null) {
            int step = getFailingStep(replayer, counterexample.transitions());
            assertThat(failingStep).as(text).hasValue(step);
            return (counterexample.failure() instanceof CheckFailure.InvariantViolation ? "violation at " : "error at ")
                    + step;
        }
        assertThat(failingStep.orElse(Integer.MAX_VALUE))
                .as(text)
                .isGreaterThan(verdict.proved() ? Integer.MAX_VALUE - 1 : verdict.depth());
        assertThat(String.valueOf(verdict.limitation())).as(text).doesNotContain("disagree");
        return verdict.proved() ? "proved" : verdict.limitation() == null ? "bounded" : "undecided";
    }

    private static OptionalInt searchFailingStep(TransitionReplayer replayer, int maxDepth) {
        try (OrderedExecutor executor = new OrderedExecutor(1)) {
            SearchResult result =
                    new BreadthFirstSearch(replayer.getModel(), SearchBudget.COMPLETE, maxDepth, executor).run();
            return result.failure() == null
                    ? OptionalInt.empty()
                    : OptionalInt.of(getFailingStep(replayer, replayer.replayPath(result.failurePath())));
        }
    }

    /** The path to an error in a step ends in the state before that step. */
    private static int getFailingStep(TransitionReplayer replayer, List<Transition> path) {
        return path.isEmpty() || replayer.checkState(path.getLast().state(), new BitSet()) == null
                ? path.size()
                : path.size() - 1;
    }

    private static String generateModule(String name, TemplateGenerator generator) {
        List<String> variables = List.of("i0", Character.toLowerCase(generator.drawElement(TYPE_LETTERS)) + "1");
        char type = Character.toUpperCase(variables.getLast().charAt(0));
        List<String> names = List.of("i0", variables.getLast(), "iPick");
        Supplier<String> action =
                () -> "nondet iPick = %s.oneOf() all { %s, i0' = clamp(%s), %s' = %s, count' = count + 1 }"
                        .formatted(
                                generator.drawElement(List.of(
                                        "(-1).to(1)",
                                        "Set(-2, 2)",
                                        "i0.to(1).intersect((-1).to(1))",
                                        "tuples(0.to(1), Set(i0)).map(p => p._1 - p._2)",
                                        "(if (i0 > 0) 1.to(0) else 0.to(1))")),
                                "(%s or iPick > 0)".formatted(generator.generateExpression('B', 1, names)),
                                generator.generateExpression('I', 2, names),
                                variables.getLast(),
                                generator.generateExpression(type, 1, names));
        return """
                module %s {
                  import common.*
                  var count: int
                  var i0: int
                  var %s: %s
                  action init = all { count' = 0, i0' = 0, %2$s' = %s }
                  action step = any { %s, %s }
                  val inv = count < %d or %s
                }
                """.formatted(
                        name,
                        variables.getLast(),
                        TYPES.get(type),
                        generator.generateExpression(type, 0, List.of()),
                        action.get(),
                        action.get(),
                        generator.drawElement(List.of(1, 2, 3)),
                        generator.generateExpression('B', 2, variables));
    }

    private Program loadProgram(String file, String text) {
        project.writeSpec(file, text);
        return quint.load("src/test/quint/" + file, null).program();
    }

    private static TransitionReplayer createReplayer(Program program, String module) {
        Model model = LinkedSpec.link(program, ModelOptions.of(module, null, null, List.of("inv")))
                .model();
        return new TransitionReplayer(model);
    }
}
