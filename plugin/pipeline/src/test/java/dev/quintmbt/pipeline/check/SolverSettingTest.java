package dev.quintmbt.pipeline.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.pipeline.suite.CoverageData;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.Repository;
import dev.quintmbt.pipeline.testing.TestProject;
import dev.quintmbt.smt.solver.SolverProcess;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SolverSettingTest extends AbstractProjectTest {
    private static final String PRICING =
            TestProject.readText(Repository.resolve("spec-examples/pricing/src/test/quint/pricing.qnt"));
    private static final String SIXTY_PERCENT = "total * 100 >= order * 60";

    private static final String THREE_PICKS = """
            var total: int
            var unlocked: bool
            action init = all { total' = 0, unlocked' = false }
            action enter(a: int, b: int, c: int): bool = all {
              total' = a + b + c,
              unlocked' = (a + b == 1111111110 and 2 * b - c == 1419753087 and a + b + c == 1666666665),
            }
            action step = {
              nondet a = 1.to(10^9).oneOf()
              nondet b = 1.to(10^9).oneOf()
              nondet c = 1.to(10^9).oneOf()
              enter(a, b, c)
            }
            invariant locked = not(unlocked)
            """;

    @BeforeEach
    void limitSampling() {
        project.putSettings("backend", "jvm", "nTraces", "1", "maxSteps", "3", "searchDepth", "4");
    }

    @Test
    void findsSmallestPricingCounterexampleAndBoundaries() {
        project.writeSpec("pricing.qnt", PRICING)
                .addSpecEntry("file", "pricing.qnt", "expectViolation", "atLeastSixtyPercent");

        assertThat(project.generateSummary().describeOutcome())
                .contains("1 invariant holds for all inputs and all depths");
        assertThat(getLabels(project.loadTrace("pricing", "counterexample")))
                .containsExactly("init", "quote(1, true, false)");
        assertThat(listSolvedLabels("pricing"))
                .contains(
                        "quote(2999, false, true)",
                        "quote(3000, false, true)",
                        "quote(3334, true, true)",
                        "quote(3335, true, true)");
    }

    @Test
    void findsOtherPricingViolationsAndProvesCorrectedRule() {
        project.putSettings("searchDepth", "1");
        assertThat(writePricingRule("order <= 2").expectGenerateFailure())
                .contains("quote(3000, true, true)", "with the smallest picks");
        assertThat(writePricingRule("order <= 3333").expectGenerateFailure()).contains("quote(3334, true, true)");
        writePricingRule("order <= 2 or (isMember and hasCoupon and order.in(3000.to(3334)))")
                .generate();
        assertThat(readSymbolicSummary("pricing")).isEqualTo(new SymbolicSummary(1, true));
        assertThat(project.addSpecEntry("file", "pricing.qnt", "expectViolation", "atLeastSixtyPercent")
                        .expectGenerateFailure())
                .contains("was expected to be violated, but it holds for all inputs and all depths");
    }

    private TestProject writePricingRule(String exception) {
        return project.writeSpec("pricing.qnt", PRICING.replace(SIXTY_PERCENT, exception + " or " + SIXTY_PERCENT));
    }

    @Test
    void findsViolationThatNeedsThreeParticularPicks() {
        assertThat(writeModule(THREE_PICKS).putSettings("searchDepth", "1").expectGenerateFailure())
                .contains("locked is violated after 1 step", "enter(123456789, 987654321, 555555555)");
        assertThat(project.putSettings("solver", "off").generateSummary().describeOutcome())
                .doesNotContain("all inputs");
    }

    @Test
    void resolvesSolverOnlyForWideIntegers() {
        project.setSolver(new SolverProcess(projectDirectory, () -> {
            throw new SpecException("resolved");
        }));
        writeModule("""
                var chosen: Set[int]
                action init = chosen' = Set()
                action step = { nondet ids = 1.to(40).powerset().oneOf() nondet id = 1.to(200).oneOf() chosen' = ids.intersect(Set(id)) }
                """);
        assertThat(project.putSettings("searchDepth", "1").generateSummary().notes())
                .anyMatch(note -> note.startsWith("Sampled by the search"));
        assertThat(writeModule(THREE_PICKS).expectGenerateFailure()).contains("resolved");
    }

    @Test
    void boundsInvariantThatIsNotInductive() {
        writeModule("""
                var total: int
                action init = total' = 0
                action step = { nondet amount = 1.to(10^9).oneOf() total' = total + amount }
                invariant avoidsValue = total != 4 * 10^9 + 7
                """);
        assertThat(project.generateSummary().describeOutcome())
                .contains("1 invariant holds for all inputs, up to 4 steps");
        assertThat(project.putSettings("searchDepth", "5").expectGenerateFailure())
                .contains("violated after 5 steps", "4000000007");
    }

    @Test
    void reportsRunTimeErrorOnlyWhereLazyValueIsUsed() {
        String spec = """
                var share: int
                action init = share' = 0
                action step = {
                  nondet n = Int.oneOf()
                  val quotient = 1000 / (7 * n + 86419746)
                  share' = if (n %s 0) quotient else 0
                }
                """;
        project.putSettings("searchDepth", "1");
        assertThat(writeModule(spec.formatted(">")).generateSummary().describeOutcome())
                .contains("all inputs and all depths");
        assertThat(writeModule(spec.formatted("<")).expectGenerateFailure())
                .contains("m.qnt:6:", "Division by zero", "The solver found it");
    }

    @Test
    void namesUnsupportedConstructAndClaimsNothing() {
        writeModule("""
                var count: int
                action init = count' = 0
                action step = { nondet n = 1.to(10^9).oneOf() count' = if (n == 10^9) 0 else 2 ^ (n % 1000) % 7 }
                invariant small = count < 7
                """);
        Summary summary = project.putSettings("searchDepth", "2").generateSummary();
        assertThat(readSymbolicSummary("m")).isEqualTo(new SymbolicSummary(0, false));
        assertThat(summary.notes())
                .anyMatch(note ->
                        note.matches(".*only sampled, since the solver does not support a power .*m.qnt:4:\\d+\\)."));
    }

    @Test
    void namesUnknownAndClaimsNoProof() {
        writeModule("""
                var sum: int
                action init = sum' = 0
                action step = { nondet p = tuples(Int, Int, Int).oneOf() sum' = p._1 ^ 3 + p._2 ^ 3 + p._3 ^ 3 }
                invariant avoidsValue = sum != 33
                """).addSpecEntry("file", "m.qnt", "replay", "false");
        Summary summary = project.putSettings("searchDepth", "1").generateSummary();
        assertThat(readSymbolicSummary("m")).isEqualTo(new SymbolicSummary(0, false));
        assertThat(summary.notes())
                .anyMatch(note -> note.matches(".*answered unknown.* nonlinear arithmetic \\(.*m.qnt:4:\\d+\\)."));
    }

    @Test
    void coversNarrowBranchesAndProvesOthersUnreachable() {
        writeModule("""
                var balance: int
                pure def getFee(amount: int): int = if (amount < 0) 1 else if (amount % 1000003 == 999999) 2 else 0
                action init = balance' = 0
                action deposit(amount: int): bool = balance' = balance + amount + getFee(amount)
                action withdraw(amount: int): bool = all { amount <= balance, balance' = balance - amount + getFee(-amount) }
                action rescue = all { balance < 0, balance' = 0 }
                action step = { nondet amount = 1.to(10^12).oneOf() any { deposit(amount), withdraw(amount), rescue } }
                invariant solvent = balance >= 0
                observation overdrawn = balance == -1
                observation lucky = balance * 3 == 370370367
                """);
        Summary summary = project.putSettings("searchDepth", "2").generateSummary();

        assertThat(summary.observations()).containsEntry("lucky", true).containsEntry("overdrawn", false);
        assertThat(listSolvedLabels("m")).contains("deposit(999999)");
        CoverageData coverage = Json.read(
                        project.layout.getSpecOutputDirectory("m").resolve(CoverageData.FILE), CoverageData.class)
                .orElseThrow();
        assertThat(coverage.obligations())
                .filteredOn(CoverageData.ObligationRecord::unreachable)
                .map(CoverageData.ObligationRecord::id)
                .containsExactlyInAnyOrder(
                        "action rescue",
                        "observation overdrawn",
                        "branch deposit: if (amount < 0) true",
                        "branch withdraw: if (amount < 0) false",
                        "branch withdraw: if ((amount % 1000003) == 999999) true",
                        "branch withdraw: if ((amount % 1000003) == 999999) false");
    }

    private List<String> listSolvedLabels(String spec) {
        return project.loadTraces(spec, "directed").stream()
                .filter(trace -> trace.getDescription().startsWith("Solved"))
                .flatMap(trace -> getLabels(trace).stream())
                .toList();
    }

    private SymbolicSummary readSymbolicSummary(String spec) {
        JsonNode symbolic = Json.parseTree(TestProject.readText(
                        project.layout.getSpecOutputDirectory(spec).resolve("summary.json")))
                .required("symbolic");
        return new SymbolicSummary(
                symbolic.required("depth").asInt(), symbolic.required("proved").asBoolean());
    }
}
