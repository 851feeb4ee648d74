package dev.quintmbt.pipeline.oracle;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.pipeline.check.Summary;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.Specs;
import dev.quintmbt.quint.backend.QuintBackend;
import dev.quintmbt.quint.bridge.QuintSession;
import dev.quintmbt.quint.link.LinkedSpec;
import dev.quintmbt.quint.link.ModelOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Differential test: Quint and the engine return the same value for an expression, or both fail. */
class DifferentialEvaluationTest extends AbstractProjectTest {

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void matchesQuintOnRandomExpressions(long seed) {
        Expressions expressions = new Expressions(seed + Long.getLong("agreement.offset", 0));
        StringBuilder spec = new StringBuilder(Expressions.DECLARATIONS);
        Expressions.TYPES.forEach((name, type) -> {
            spec.append("var " + name + "_: " + type + "\n");
            for (int i = 0; i < (name.equals("int") || name.equals("bool") ? 60 : 15); i++) {
                spec.append("run " + name + i + "Test = " + name + "_' = "
                        + expressions.generateExpression(name, 1 + i % 3) + "\n");
            }
        });
        writeModule(spec.toString());
        try (QuintSession quint = Specs.openSession(projectDirectory)) {
            LinkedSpec linked =
                    LinkedSpec.link(quint.load("src/test/quint/m.qnt", null).program(), ModelOptions.of("m"));
            Model model = linked.model();
            QuintBackend backend = new QuintBackend(quint, linked, null, project::info);
            List<String> mismatches = new ArrayList<>();
            int successCount = 0;
            for (Model.NamedTerm test : model.tests()) {
                try {
                    successCount += backend.runTest(test, 1, 1).run().failure() == null ? 1 : 0;
                } catch (SpecException e) {
                    mismatches.add(model.sourceMap()
                                    .sources()
                                    .getLine(model.sourceMap()
                                            .findLocation(test.term().id())) + "\n" + e.getMessage());
                }
            }
            assertThat(mismatches).isEmpty();
            assertThat(successCount)
                    .isBetween(model.tests().size() / 2, model.tests().size() - 1);
        }
    }

    @Test
    void evaluatesExpressionsThatQuintMishandles() {
        List<String> trueExpressions = List.of(
                "1.to(0).subseteq(5.to(6))",
                "not(Int.isFinite())",
                "Nat.subseteq(Int) and not(Int.subseteq(Nat))",
                "Set(-1, 2).intersect(Nat) == Set(2)",
                "Set(-1, 2).exclude(Nat) == Set(-1)",
                "1.to(100).powerset().size() == 2^100",
                "tuples(Nat, Int).contains((1, -1))",
                "Set(1).allLists().contains([1, 1, 1])",
                "Set(4, 2).chooseSome().in(Set(2, 4))",
                "0.to(2^200) == 0.to(2^200) and 0.to(2^200) != Nat",
                "Set(1).setOfMaps(Set()) == Set() and Set().setOfMaps(Set(1)).size() == 1",
                "{ nondet t = tuples(tuples(Set(1), Set(2)), Set(3)).oneOf()  t == ((1, 2), 3) }",
                "call(same(x => x + 1), call(same(same(x => x * 2)), 3)) == 7",
                "call({ val k = 2  x => x * k }, 3) == 6");
        writeModule("pure def call(f: int => int, n: int): int = f(n)\npure def same(f) = f\n"
                + IntStream.range(0, trueExpressions.size())
                        .mapToObj(i -> "run truth" + i + "Test = " + trueExpressions.get(i) + "\n")
                        .collect(joining()));
        assertThat(project.putSettings("backend", "jvm").generateSummary().tests())
                .isEqualTo(new Summary.Tests(trueExpressions.size(), 0));
    }

    @Test
    void reportsLocationOfOversizedSet() {
        assertThat(writeModule("run hugeTest = 1.to(40).powerset().forall(s => s.size() < 50)\n")
                        .putSettings("backend", "jvm")
                        .expectGenerateFailure())
                .contains("m.qnt:2:16: Cannot list 1,099,511,627,776 elements");
    }
}
