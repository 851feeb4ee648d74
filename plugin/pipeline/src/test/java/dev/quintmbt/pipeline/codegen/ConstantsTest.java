package dev.quintmbt.pipeline.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Tests the static fields for a spec's constants, against values that are written in Java. */
class ConstantsTest extends AbstractProjectTest {
    private static final String COUNTER = "var n: int\naction init = n' = 0\naction step = n' = (n + 1) % 3\n";

    /** Compiles the generated types with {@code statements}, and runs those. */
    private void runStatements(String statements) {
        project.addSpecEntry("file", "m.qnt", "main", "m", "adapter", "none")
                .writeJavaSource("Use", """
                import static acme.MSpec.*;
                import static org.assertj.core.api.Assertions.*;
                class Use { void run() { %s } }
                """.formatted(statements));
        assertThat(project.buildAndRunTest("Use")).isEmpty();
    }

    @Test
    void generatesTypedFieldForEachConstant() {
        writeModule(COUNTER + """
                type Tier = Free | Paid
                type Option[a] = Some(a) | None
                /// The most <open> orders.
                pure val LIMIT = 2 + 1
                val DOUBLED = 2 * LIMIT
                pure val NAME = "a\\b $L é"
                pure val STRICT = LIMIT > 2
                pure val IDS = 1.to(20)
                pure val PRICES = Map(Free -> None, Paid -> Some(3000000000))
                pure val RETRY = { delays: [1, 2], tier: Paid }
                pure val Origin = (0, "x")
                pure val class = 7
                pure val BINDING = 8
                val latest = n
                """);
        runStatements("""
                long limit = LIMIT;
                assertThat(List.of(limit, DOUBLED, class_, BINDING_)).containsExactly(3L, 6L, 7L, 8L);
                assertThat(NAME).isEqualTo("a\\\\b $L \\u00e9");
                assertThat(STRICT).isTrue();
                assertThat(List.copyOf(IDS)).isEqualTo(java.util.stream.LongStream.rangeClosed(1, 20).boxed().toList());
                assertThatThrownBy(IDS::clear).isInstanceOf(UnsupportedOperationException.class);
                assertThat(PRICES).containsExactly(
                        entry(Tier.Free, new Option.None<>()), entry(Tier.Paid, new Option.Some<>(3000000000L)));
                assertThat(RETRY).isEqualTo(new Retry(List.of(1L, 2L), Tier.Paid));
                assertThat(Origin).isEqualTo(new OriginValue(0, "x"));
                """);
        assertThat(project.readGeneratedSource("MSpec"))
                .contains("The most &lt;open&gt; orders.")
                .doesNotContain("latest", "final Tier Free");
    }

    @Test
    void qualifiesConstantsOfSeveralInstances() {
        project.writeSpec("m.qnt", """
                module units { pure val STEP = 10 }
                module tank { import units.*  const SIZE: int  const fill: int => int  pure val HALF = SIZE / 2  var level: int
                  action init = level' = 0  action step = level' = fill(level) % SIZE }
                module m { import units.*
                  import tank(SIZE = 4, fill = x => x + 1) as north
                  import tank(SIZE = STEP, fill = x => x + 2) as south
                  action init = all { north::init, south::init }
                  action step = all { north::step, south::step } }
                """);
        runStatements(
                "assertThat(List.of(STEP, northSIZE, northHALF, southSIZE, southHALF)).containsExactly(10L, 4L, 2L, 10L, 5L);");
    }

    @Test
    void explainsConstantsWithoutJavaValue() {
        writeModule(COUNTER + """
                pure val AMOUNTS = Nat
                pure val NESTED = Set(1.to(1000000000))
                pure val SLOW = 1.to(2000).fold(0, (a, i) => 1.to(2000).fold(a, (b, j) => b + i * j))
                pure val BROKEN = 1 / 0
                pure val HUGE = 2^64
                pure val OPEN = Set()
                pure val KEPT = 1
                """
                + IntStream.range(0, 7)
                        .mapToObj(i -> "pure val WIDE" + i + " = 1.to(480)\n")
                        .collect(Collectors.joining()));
        runStatements("assertThat(WIDE5).hasSize(480); assertThat(KEPT).isOne();");
        assertThat(project.readGeneratedSource("MSpec"))
                .contains(
                        "AMOUNTS has no Java value, since it is infinite",
                        "NESTED has no Java value",
                        "SLOW has no Java value",
                        "BROKEN has no Java value",
                        "HUGE has no Java value, since it does not fit a long",
                        "WIDE6 has no Java value, since the constants together are too large",
                        "record State(long n)");
    }

    @Test
    void keepsNamesOfAdapterTypes() {
        writeModule("""
                type Mode = On | Off
                type Limits = { most: int }
                pure val MAX: Limits = { most: 1 }
                pure val ORIGIN = { x: 0 }
                pure val ZERO = Set({ x: 0 })
                pure val Point = On
                var limits: { least: int }
                var point: { x: int }
                var mode: Mode
                action init = all { limits' = { least: 0 }, point' = ORIGIN, mode' = On }
                action step = all { limits' = limits, point' = point, mode' = Off }
                """);
        runStatements("""
                State state = new State(new Limits(0), new Point(0), MSpec.Mode.On);
                assertThat(List.of(state.limits().least(), MAX.most())).containsExactly(0L, 1L);
                assertThat(ORIGIN).isEqualTo(state.point());
                assertThat(Point_).isEqualTo(state.mode());
                """);
    }
}
