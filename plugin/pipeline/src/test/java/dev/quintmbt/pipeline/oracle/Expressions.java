package dev.quintmbt.pipeline.oracle;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Generates random well-typed Quint expressions. Some fail at run time, so that errors are compared too. */
final class Expressions {
    static final Map<String, String> TYPES = new TreeMap<>(Map.of(
            "int",
            "int",
            "bool",
            "bool",
            "set",
            "Set[int]",
            "list",
            "List[int]",
            "map",
            "int -> int",
            "sets",
            "Set[Set[int]]",
            "pair",
            "(int, bool)",
            "pairs",
            "Set[(int, int)]",
            "record",
            "{ a: int, b: Set[int] }",
            "option",
            "Option"));

    /** In a template, {@code $type} is a subexpression, and {@code x} and {@code y} are bound integer variables. */
    private static final Map<String, List<String>> TEMPLATES = Map.of(
            "int",
                    List.of(
                            "0",
                            "1",
                            "(-2)",
                            "3",
                            "7",
                            "9223372036854775807",
                            "(-9223372036854775808)",
                            "4294967296",
                            "($int + $int)",
                            "($int - $int)",
                            "($int * $int)",
                            "($int / $int)",
                            "($int % $int)",
                            "($int ^ ($int % 4))",
                            "(-$int)",
                            "$set.size()",
                            "$sets.size()",
                            "$pairs.size()",
                            "$list.length()",
                            "$list.head()",
                            "$list.nth($small)",
                            "$map.get($small)",
                            "$pair._1",
                            "$record.a",
                            "$set.getOnlyElement()",
                            "(if ($bool) $int else $int)",
                            "$set.fold($int, (@x, @y) => @x + @y * $int)",
                            "$list.foldl($int, (@x, @y) => @x * 2 - @y)",
                            "$list.foldr($int, (@x, @y) => @x * 2 - @y)",
                            "(match $option { | Some(@x) => @x + $int | None => $int })",
                            "{ val @x = $int; @x * $int }",
                            "twice(@x => @x + $small, $int)",
                            "$set.allListsUpTo(2).size()",
                            "$set.setOfMaps(Bool).size()",
                            "$record.fieldNames().size()"),
            "bool",
                    List.of(
                            "true",
                            "false",
                            "($int < $int)",
                            "($int <= $int)",
                            "($int > $int)",
                            "($int >= $int)",
                            "($int == $int)",
                            "($set == $set)",
                            "($list != $list)",
                            "($map == $map)",
                            "($sets == $sets)",
                            "($record == $record)",
                            "($option == $option)",
                            "($pairs == $pairs)",
                            "not($bool)",
                            "($bool and $bool)",
                            "($bool or $bool)",
                            "($bool implies $bool)",
                            "($bool iff $bool)",
                            "$set.contains($int)",
                            "$int.in(Nat)",
                            "$sets.contains($set)",
                            "$set.union(Set()).subseteq($set)",
                            "$pair._2",
                            "$set.exists(@x => @x > $int)",
                            "$set.forall(@x => $bool or @x != $int)",
                            "$map.in($set.setOfMaps($set))",
                            "$pairs.contains(($small, $small))",
                            "$set.isFinite()"),
            "set",
                    List.of(
                            "Set(1)",
                            "Set(3, 0, 2)",
                            "1.to(3)",
                            "Set($int, $int, $small)",
                            "$small.to($small)",
                            "$set.union($set)",
                            "$set.intersect($set)",
                            "$set.exclude($set)",
                            "$set.filter(@x => @x < $int)",
                            "$set.map(@x => @x % 3 + $small)",
                            "$sets.flatten()",
                            "$map.keys()",
                            "$list.indices()",
                            "$record.b"),
            "list",
                    List.of(
                            "[1]",
                            "[2, 0, 2]",
                            "[$int, $int]",
                            "range($small, $small)",
                            "$list.append($int)",
                            "$list.concat($list)",
                            "$list.tail()",
                            "$list.slice($small, $small)",
                            "$list.replaceAt($small, $int)",
                            "$list.select(@x => @x != $int)",
                            "$set.fold([], (acc@x, @y) => acc@x.append(@y))"),
            "map",
                    List.of(
                            "Map(0 -> 1)",
                            "Map(1 -> 2, 0 -> 5, 1 -> 3)",
                            "$set.mapBy(@x => @x + $int)",
                            "$map.put($small, $int)",
                            "$map.set($small, $int)",
                            "$map.setBy($small, @x => @x - $int)",
                            "$set.map(@x => (@x, $small)).setToMap()"),
            "sets",
                    List.of(
                            "Set(Set(1), 1.to(1), Set())",
                            "Set($set, $set)",
                            "$small.to($small).powerset()",
                            "$sets.union($sets)",
                            "$sets.exclude($sets)",
                            "$set.map(@x => $set)"),
            "pair", List.of("(1, true)", "($int, $bool)"),
            "pairs", List.of("Set((0, 1))", "tuples($set, $set)", "$pairs.union($pairs)", "$set.map(@x => (@x, $int))"),
            "record",
                    List.of(
                            "{ a: 1, b: Set(2) }",
                            "{ b: $set, a: $int }",
                            "$record.with(\"a\", $int)",
                            "{ ...$record, b: $set }"),
            "option", List.of("None", "Some(1)", "Some($int)", "(if ($bool) $option else $option)"));

    static final String DECLARATIONS =
            "type Option = Some(int) | None\npure def twice(f: int => int, n: int): int = f(f(n))\n";

    private static final Pattern PLACEHOLDER = Pattern.compile("\\$(\\w+)");

    private final Random random;
    private int nextVariableId;

    Expressions(long seed) {
        random = new Random(seed);
    }

    String generateExpression(String type, int depth) {
        if (type.equals("small")) {
            return String.valueOf(random.nextInt(4));
        }
        List<String> templates = TEMPLATES.get(type).stream()
                .filter(template -> PLACEHOLDER.matcher(template).find() == depth > 0)
                .toList();
        int variableId = nextVariableId++;
        String template = templates
                .get(random.nextInt(templates.size()))
                .replace("@x", "x" + variableId)
                .replace("@y", "y" + variableId);
        return PLACEHOLDER
                .matcher(template)
                .replaceAll(placeholder -> Matcher.quoteReplacement(
                        generateExpression(placeholder.group(1), random.nextInt(5) == 0 ? 0 : depth - 1)));
    }
}
