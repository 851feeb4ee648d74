package dev.quintmbt.smt.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.z3.Context;
import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.io.ClassLocations;
import dev.quintmbt.smt.formula.Assignment;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import dev.quintmbt.smt.formula.Interval;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.aqua.turnkey.support.TurnKey;

class SolverTest {
    private static final List<Path> JARS =
            List.of(ClassLocations.find(Context.class), ClassLocations.find(TurnKey.class));
    private static final int BOUND = 70;

    @TempDir
    Path cacheDirectory;

    private final ExprFactory factory = new ExprFactory();
    private SolverProcess process;

    @BeforeEach
    void createProcess() {
        process = new SolverProcess(cacheDirectory, () -> JARS);
    }

    @AfterEach
    void closeProcess() {
        process.close();
        assertThat(cacheDirectory).isEmptyDirectory();
    }

    @Test
    void coordinatesNameTheJarsThatAreTested() {
        assertThat(JARS)
                .map(jar -> jar.getFileName().toString())
                .isEqualTo(SolverJars.COORDINATES.stream()
                        .map(coordinates -> coordinates.replaceFirst(".*:(.*):(.*)", "$1-$2.jar"))
                        .toList());
    }

    @Test
    void canonicalModelMatchesBruteForce() {
        Random random = new Random(1);
        Expr x = factory.newInteger(Interval.of(-BOUND, BOUND));
        Expr y = factory.newInteger(Interval.of(-BOUND, BOUND));
        List<Integer> byMagnitude = IntStream.rangeClosed(0, BOUND)
                .boxed()
                .flatMap(n -> Stream.of(n, -n))
                .toList();
        SolverSession session = new SolverSession(process, Long.MAX_VALUE, 10_000_000);
        Set<Boolean> outcomes = new HashSet<>();
        for (int i = 0; i < 60; i++) {
            int[] c = random.ints(4, -9, 10).map(n -> n == 0 ? 1 : n).toArray();
            int threshold = random.nextInt(-100, 600);
            Expr sum = factory.add(factory.multiply(x, factory.of(c[0])), factory.multiply(y, factory.of(c[1])));
            Expr formula = factory.and(
                    factory.less(factory.of(threshold), sum),
                    factory.equal(factory.remainder(factory.subtract(x, y), factory.of(c[2])), factory.of(c[3] / 2)));
            Optional<List<Integer>> expected = byMagnitude.stream()
                    .flatMap(a -> byMagnitude.stream()
                            .filter(b -> threshold < a * c[0] + b * c[1] && (a - b) % c[2] == c[3] / 2)
                            .map(b -> List.of(a, b)))
                    .findFirst();

            Answer answer = session.check(formula);

            assertThat(answer)
                    .isInstanceOf(expected.isPresent() ? Answer.Satisfiable.class : Answer.Unsatisfiable.class);
            outcomes.add(expected.isPresent());
            if (answer instanceof Answer.Satisfiable(Assignment model)) {
                ModelMinimizer.Result result = ModelMinimizer.minimize(session, factory, formula, factory.of(0), model);
                assertThat(result.isMinimal()).isTrue();
                assertThat(Stream.of(x, y)
                                .map(variable ->
                                        result.model().evaluate(variable).intValueExact()))
                        .isEqualTo(expected.orElseThrow());
            }
        }
        assertThat(outcomes).hasSize(2);
    }

    @Test
    void resourceLimitEndsHardQuery() {
        SolverSession session = new SolverSession(process, 20_000, 20_000);

        assertThat(session.check(createSumOfCubes())).isEqualTo(new Answer.Unknown());
        assertThat(session.isExhausted()).isTrue();
        assertThat(session.hasTimedOut()).isFalse();
    }

    @Test
    void timeoutEndsProcess() {
        process = new SolverProcess(cacheDirectory, () -> JARS, Duration.ofSeconds(1));
        SolverSession session = new SolverSession(process, Long.MAX_VALUE, Integer.MAX_VALUE);

        assertThat(session.check(createSumOfCubes())).isEqualTo(new Answer.Unknown());
        assertThat(session.hasTimedOut()).isTrue();
        assertThat(cacheDirectory).isEmptyDirectory();
    }

    @Test
    void namesSettingWhenSolverCannotRun() {
        process = new SolverProcess(cacheDirectory, List::of);
        assertThatThrownBy(() -> process.sendCommands("(check-sat)"))
                .isInstanceOf(SpecException.class)
                .hasMessageContainingAll("ended unexpectedly", "Set solver to off");
        assertThatThrownBy(() -> SolverJars.requireSupportedHost("Windows 11", "aarch64"))
                .hasMessageContainingAll("Windows 11 on aarch64", "Set solver to off");
        assertThatThrownBy(() -> SolverJars.requireSupportedHost("FreeBSD", "amd64"))
                .hasMessageContaining("no build");
    }

    /** No solver finds three cubes that sum to 33. */
    private Expr createSumOfCubes() {
        Expr sum = factory.of(0);
        for (int i = 0; i < 3; i++) {
            Expr variable = factory.newInteger(Interval.ALL);
            sum = factory.add(sum, factory.multiply(variable, factory.multiply(variable, variable)));
        }
        return factory.equal(sum, factory.of(33));
    }
}
