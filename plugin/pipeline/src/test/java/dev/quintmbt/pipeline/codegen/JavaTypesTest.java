package dev.quintmbt.pipeline.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.TestProject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the generated types and literals. A test of conversion has an adapter with values that are written in Java. */
class JavaTypesTest extends AbstractProjectTest {

    /** The echo adapter shows only that the generated code compiles and runs. */
    private String compileAndReadSpecSource(String body) {
        assertThat(writeModule(body)
                        .putSettings("nTraces", "3")
                        .scaffoldEchoAdapters()
                        .buildAndReplay())
                .isEmpty();
        return readSpecSource();
    }

    private String readSpecSource() {
        return project.readGeneratedSource("MSpec").replaceAll("\\s+", " ");
    }

    private void replayWithAdapter(String members) {
        assertThat(writeAdapter(members).buildAndReplay()).isEmpty();
    }

    private TestProject writeAdapter(String members) {
        return project.writeJavaSource("MAdapter", """
                import static java.util.stream.LongStream.*;
                import static org.junit.jupiter.api.Assertions.*;
                import acme.MSpec.*;
                import java.util.stream.Collectors;
                public class MAdapter implements Adapter { %s }
                """.formatted(members));
    }

    /** Returns a spec body that passes {@code value} to the adapter and stores it in a variable of {@code type}. */
    private static String formatRoundTripSpec(String type, String value) {
        return "  var held: " + type + "\n  action init = held' = " + value + "\n  action put_(given: " + type
                + "): bool = held' = given\n  action step = any { put_(" + value + ") }\n";
    }

    @Test
    void convertsAndComparesEveryKindOfType() {
        writeModule("""
                  /// A <b>point</b> & more. @see `x`
                  type Point = { x: int, y: int }
                  type Colour = Red | Green | Blue
                  type Option[a] = Some(a) | None
                  type Result[a, e] = Ok(a) | Err(List[e])
                  type Shape = Dot(Point) | Line({ start: Point, length: int }) | SHAPE(bool) | Nothing
                  type All = {
                    shapes: List[Shape], colours: Colour -> Set[Option[int]], pair: (str, bool), unit: (),
                    outcome: Result[Point, str], wide: int -> int, least: int
                  }
                """ + formatRoundTripSpec("All", """
                { shapes: [Dot({ x: 1, y: -2 }), Line({ start: { x: 0, y: 0 }, length: 3000000000 }), SHAPE(true), Nothing],
                  colours: Map(Red -> Set(Some(1), None)), pair: ("$L \\u0041 é", false), unit: (),
                  outcome: Err(["no"]), wide: 1.to(11).mapBy(i => i), least: -9223372036854775808 }"""))
                .putSettings("nTraces", "1", "maxSteps", "1", "search", "off");
        // The tests of this spec compare the value with fault 0. Each other fault changes one part of it.
        project.writeJavaSource("Faults", """
                import static org.assertj.core.api.Assertions.*;
                class Faults {
                    void run() {
                        List<String> parts = List.of("shapes", "shapes", "shapes", "colours", "colours", "pair", "pair", "outcome", "wide", "least");
                        for (String part : parts) {
                            MAdapter.fault++;
                            assertThatThrownBy(MSpec.replay(Faults.class, "seed1-trace01", MAdapter::new)::start)
                                    .as("fault %d", MAdapter.fault)
                                    .hasMessageContaining("held." + part);
                        }
                    }
                }
                """);
        replayWithAdapter("""
                static int fault;
                static All createValue(int fault) {
                    return new All(
                            List.of(
                                    new Shape.Dot(new Point(1, fault == 1 ? 2 : -2)),
                                    new Shape.Line(new LineValue(new Point(0, 0), 3000000000L)),
                                    new Shape.SHAPE_(fault != 2),
                                    fault == 3 ? new Shape.SHAPE_(true) : new Shape.Nothing()),
                            Map.of(
                                    fault == 4 ? Colour.Blue : Colour.Red,
                                    Set.of(new Option.Some<>(fault == 5 ? 2L : 1L), new Option.None<>())),
                            new Pair(fault == 6 ? "$L A \\u00e9" : "$L \\\\u0041 \\u00e9", fault == 7),
                            new Unit(),
                            new Result.Err<>(fault == 8 ? List.of() : List.of("no")),
                            rangeClosed(1, fault == 9 ? 10 : 11).boxed().collect(Collectors.toMap(i -> i, i -> i)),
                            fault == 10 ? Long.MAX_VALUE : Long.MIN_VALUE);
                }
                public void init(State initial) { assertEquals(createValue(0), initial.held()); }
                public void put_(All given) { assertEquals(createValue(0), given); }
                public void observe(Check check) { check.held(createValue(fault)); }
                """);
        assertThat(project.runTest("Faults")).isEmpty();
        assertThat(readSpecSource())
                .contains(
                        "record Point(long x, long y)",
                        "A &lt;b&gt;point&lt;/b&gt; &amp; more. @see <code>x</code>",
                        "enum Colour { Red, Green, Blue }",
                        "sealed interface Option<A> { record Some<A>(A value) implements Option<A>",
                        "record Line(LineValue value) implements Shape",
                        "record Pair(String _1, boolean _2)",
                        "Map<Colour, Set<Option<Long>>> colours",
                        "Result<Point, String> outcome");
    }

    @Test
    void passesEveryKindOfLiteral() {
        writeModule("""
                  type Option[a] = Some(a) | None
                  type Box[a] = { item: a, more: List[a] }
                  var n: int
                  action init = n' = 0
                  action take(a: Option[Box[int]], b: Set[Option[str]], c: int -> int, d: (int, ()), e: str): bool = n' = n + 1
                  action step = any { take(Some({ item: 1, more: [3000000000] }), Set(None, Some("x")), 1.to(11).mapBy(i => -i), (1, ()), "D:\\users\\é
                */") }
                """).putSettings("nTraces", "1", "maxSteps", "1");
        replayWithAdapter("""
                long callCount;
                public void init(State initial) {}
                public void take(Option<Box<Long>> a, Set<Option<String>> b, Map<Long, Long> c, TakeD d, String e) {
                    assertEquals(new Option.Some<>(new Box<>(1L, List.of(3000000000L))), a);
                    assertEquals(Set.of(new Option.None<String>(), new Option.Some<>("x")), b);
                    assertEquals(rangeClosed(1, 11).boxed().collect(Collectors.toMap(i -> i, i -> -i)), c);
                    assertEquals(new TakeD(1, new Unit()), d);
                    assertEquals("D:\\\\users\\\\\\u00e9\\n*/", e);
                    callCount++;
                }
                public void observe(Check check) { check.n(callCount); }
                """);
        assertThat(project.readGeneratedSource("MSeed1Trace01Test"))
                .contains(
                        "new MSpec.Option.Some<>(new MSpec.Box<>(1L, List.of(3000000000L)))",
                        "Map.ofEntries(",
                        "\"D:\\\\users\\\\\\u00e9\\n*/\"");
    }

    @Test
    void renamesTypesThatCollideWithJavaTypes() {
        String source = compileAndReadSpecSource(
                "  type State = { List_: int }\n  type String = { a: State }\n  type STRING = { b: String }\n  type Test = Long(STRING) | Optional\n"
                        + formatRoundTripSpec("Test", "Long({ b: { a: { List_: 1 } } })"));
        assertThat(source).contains("record MState(long List_)", "sealed interface MTest");
    }

    @Test
    void preservesNamesOfStructurallyEqualTypes() {
        assertThat(compileAndReadSpecSource("  type Price = { n: int }\n  type Weight = { n: int }\n"
                        + formatRoundTripSpec("(Price, Weight)", "({ n: 1 }, { n: 2 })")))
                .contains("(Price _1, Weight _2)");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{ nondet k = Nat.oneOf()  set_(k) }|BigInteger",
                "set_(2^64 % 5 + n % 2^64)|BigInteger",
                "set_(2^63 - 1)|long",
                "set_(if (n.in(Nat)) 1 else 2)|long"
            })
    void usesBigIntegerOnlyWhenRequired(String step, String type) {
        assertThat(compileAndReadSpecSource(
                        "  var n: int\n  action init = n' = 0\n  action set_(k) = n' = k\n  action step = " + step
                                + "\n"))
                .contains("record State(" + type + " n)");
    }

    @Test
    void passesLargeArgumentsInLongTraces() {
        writeModule("""
                  var n: int
                  action init = n' = 0
                  action add(few: List[int], many: Set[int]): bool = n' = n + 1
                  action step = any { add(range(n, n + 40), if (n < 2) 1.to(5000) else Set()) }
                """)
                .putSettings("maxSteps", "2000", "nTraces", "1", "maxSamples", "1", "search", "off", "backend", "jvm");
        replayWithAdapter("""
                long n;
                public void init(State initial) {}
                public void add(List<Long> few, Set<Long> many) {
                    assertEquals(range(n, n + 40).boxed().toList(), few);
                    assertEquals(rangeClosed(1, n < 2 ? 5000 : 0).boxed().collect(Collectors.toSet()), many);
                    n++;
                }
                public void observe(Check check) { check.n(n); }
                public void close() { assertEquals(2000, n); }
                """);
        assertThat(project.readGeneratedSource("MSeed1Trace01Test"))
                .contains("replay.argument(1)", "part2(replay, adapter);", "replay.rest();");
    }

    @Test
    void generatesViewsAsStateFields() {
        writeModule(
                        "  var items: Set[int]\n  action init = items' = Set()\n  action step = items' = items.union(Set(items.size()))\n  /// How many.\n  val count = items.size()\n")
                .addSpecEntry("file", "m.qnt", "views", "count", "maxSteps", "2");
        String adapter = """
                long count;
                public void init(State initial) {}
                public void step() { count++; }
                public void observe(Check check) { check.count(count); }
                """;
        replayWithAdapter(adapter);
        assertThat(project.readGeneratedSource("MSpec"))
                .contains("record State(Set<Long> items, long count)", "How many.", "public Check count(long actual)");
        assertThat(getValues(project.loadTrace("m", "seed1-trace01"), "count")).containsExactly("0", "1", "2");

        assertThat(writeAdapter(adapter.replace("count++", "count += 2"))
                        .buildAndReplay()
                        .get("seed1-trace01"))
                .hasMessageContaining("count: spec 1, code 2");
    }
}
