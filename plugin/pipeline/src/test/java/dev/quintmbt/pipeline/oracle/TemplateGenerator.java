package dev.quintmbt.pipeline.oracle;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Generates well-typed Quint expressions over all kinds of value, including ones that raise run-time errors. */
final class TemplateGenerator {
    static final String DECLARATIONS = """
            type Option = None | Some(int) | Pair({ left: int, flag: bool })
            pure def clamp(n: int): int = if (n > 3) 3 else if (n < -3) -3 else n
            """;

    /** By type letter. {@code <I>} is an operand, {@code $} a new name, and {@code <I$>} an operand that can use it. */
    private static final Map<Character, List<String>> TOTAL = Map.of(
            'I',
                    List.of(
                            "<I> + <I>",
                            "<I> - <I>",
                            "clamp(<I>) * <I>",
                            "-<I>",
                            "<I> / -2",
                            "<I> % 3",
                            "<I> / 2",
                            "clamp(<I>) ^ 2",
                            "<S>.size()",
                            "<L>.length()",
                            "<S>.fold(<I>, (sum$, $) => sum$ + <I$>)",
                            "<L>.foldl(0, (sum$, $) => 2 * sum$ - <I$>)",
                            "<L>.foldr(1, ($, sum$) => $ - 2 * sum$)",
                            "match <V> { | Some($) => <I$> | _ => <I> }",
                            "match <V> { | Pair(p$) => if (p$.flag) p$.left else 0 | None => <I> | Some($) => $ }",
                            "(<I>, <B>)._1",
                            "{ low: <I>, high: <I> }.with(\"low\", <I>).low",
                            "{ val $ = <I>; if (<B>) <I$> else 0 }",
                            "tuples(<S>, <S>).size()",
                            "<S>.intersect(Set(0, 1, 2)).fold(0, (sum$, $) => 3 * sum$ + $)"),
            'B',
                    List.of(
                            "<I> < <I>",
                            "<I> <= <I>",
                            "<I> > <I>",
                            "<I> >= <I>",
                            "<I> == <I>",
                            "<I> != <I>",
                            "<B> and <B>",
                            "<B> or <B>",
                            "<B> implies <B>",
                            "<B> iff <B>",
                            "not(<B>)",
                            "any { <B>, <B> }",
                            "all { <B>, <B> }",
                            "<S>.contains(<I>)",
                            "<I>.in(<I>.to(<I>))",
                            "Nat.contains(<I>)",
                            "<S>.subseteq(<S>)",
                            "<S> == <S>",
                            "<L> == <L>",
                            "<M> == <M>",
                            "<V> == <V>",
                            "<T> != <T>",
                            "<S>.exists($ => <B$>)",
                            "<S>.forall($ => <B$>)",
                            "<S>.powerset().contains(<S>)",
                            "<S>.setOfMaps(<S>).contains(<M>)",
                            "tuples(<S>, Nat).contains((<I>, <I>))",
                            "Set(<I>, 1).powerset().exists(s$ => s$.size() == <I>)"),
            'S',
                    List.of(
                            "Set(<I>, <I>)",
                            "Set(100 * <I>, <I>)",
                            "clamp(<I>).to(clamp(<I>))",
                            "<S>.union(<S>)",
                            "<S>.intersect(<S>)",
                            "<S>.exclude(<S>)",
                            "<S>.filter($ => <B$>)",
                            "<S>.map($ => <I$>)",
                            "<M>.keys()",
                            "<L>.indices()",
                            "Set(<S>, <S>).flatten()"),
            'L',
                    List.of(
                            "[<I>, <I>]",
                            "<L>.append(<I>)",
                            "<L>.concat(<L>)",
                            "<L>.select($ => <B$>)",
                            "range(clamp(<I>), clamp(<I>))"),
            'M',
                    List.of(
                            "Map(<I> -> <I>, <I> -> <I>)",
                            "<S>.mapBy($ => <I$>)",
                            "<M>.put(<I>, <I>)",
                            "<M>.put(100 * <I>, <I>)",
                            "Set((0, <I>), (1, <I>)).setToMap()"),
            'V', List.of("Some(<I>)", "Pair({ left: <I>, flag: <B> })"),
            'T', List.of("if (<B>) \"c\" else <T>"));

    private static final Map<Character, List<String>> PARTIAL = Map.of(
            'I',
                    List.of(
                            "<I> / <I>",
                            "<I> % <I>",
                            "clamp(<I>) ^ clamp(<I>)",
                            "<L>.head()",
                            "<L>.nth(<I>)",
                            "<M>.get(<I>)",
                            "<S>.getOnlyElement()",
                            "<S>.intersect(Set(0, 1, 2)).chooseSome()"),
            'B', List.of("assert(<B>)"),
            'L', List.of("<L>.tail()", "<L>.slice(<I>, <I>)", "<L>.replaceAt(<I>, <I>)"),
            'M', List.of("<M>.set(<I>, <I>)", "<M>.setBy(<I>, $ => <I$>)"));

    private static final Map<Character, List<String>> LITERALS = Map.of(
            'I', List.of("0", "1", "2", "-1"),
            'B', List.of("true", "false"),
            'S', List.of("Set(0, 1)", "1.to(2)", "Set(1).exclude(Set(1))"),
            'L', List.of("[1, 0, 2]", "[1].tail()"),
            'M', List.of("Map(0 -> 1, 1 -> 2)"),
            'V', List.of("None", "Some(1)"),
            'T', List.of("\"a\"", "\"b\""));

    private static final Pattern OPERAND = Pattern.compile("<([A-Z])(e\\d+)?>");

    private final Random random;
    private final int partialOdds;
    private final Set<String> unusedTemplates = new HashSet<>();
    private int nameCount;

    /** @param partialOdds one in this many operators is one that can fail */
    TemplateGenerator(Random random, int partialOdds) {
        this.random = random;
        this.partialOdds = partialOdds;
        Stream.of(TOTAL, PARTIAL).forEach(templates -> templates.values().forEach(unusedTemplates::addAll));
    }

    Set<String> getUnusedTemplates() {
        return unusedTemplates;
    }

    /** @param names those in scope, each of which starts with its type letter in lower case, or with e for an integer */
    String generateExpression(char type, int depth, List<String> names) {
        if (depth == 0) {
            List<String> matching = names.stream()
                    .filter(name ->
                            Character.toUpperCase(name.replaceFirst("^e", "i").charAt(0)) == type)
                    .toList();
            return "(" + drawElement(matching.isEmpty() || random.nextInt(4) == 0 ? LITERALS.get(type) : matching)
                    + ")";
        }
        String template = random.nextInt(8) == 0
                ? "if (<B>) <%1$s> else <%1$s>".formatted(type)
                : drawElement(
                        (PARTIAL.containsKey(type) && random.nextInt(partialOdds) == 0 ? PARTIAL : TOTAL).get(type));
        unusedTemplates.remove(template);
        return "("
                + OPERAND.matcher(template.replace("$", "e" + nameCount++))
                        .replaceAll(operand -> generateExpression(
                                operand.group(1).charAt(0),
                                random.nextInt(3) == 0 ? 0 : depth - 1,
                                Stream.concat(names.stream(), Stream.ofNullable(operand.group(2)))
                                        .toList()))
                + ")";
    }

    <T> T drawElement(List<T> elements) {
        return elements.get(random.nextInt(elements.size()));
    }
}
