package dev.quintmbt.pipeline.oracle;

import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Generates a graph of four states with three actions, and temporal formulas over it. Each formula has its Quint text
 * and a reference evaluator, which follows the definitions of TLA+ and shares no code with the engine.
 */
final class TemporalFormulaGenerator {
    static final int STATE_COUNT = 4;
    private static final int ACTION_COUNT = 3;
    /** State n has x = n % 2 and y = n / 2, so a subscript is a mask. */
    private static final List<String> SUBSCRIPTS = List.of("x", "y", "vars");

    private final Random random;
    private final boolean[][][] actions = new boolean[ACTION_COUNT][STATE_COUNT][STATE_COUNT];
    private final int stepActionCount;
    final int initialStateCount;

    /** A behaviour: after the last of {@code states} comes the one at {@code loopIndex}. */
    record Behaviour(List<Integer> states, int loopIndex) {
        int getState(int index) {
            return states.get(index);
        }

        int getNextState(int index) {
            return states.get(index + 1 < states.size() ? index + 1 : loopIndex);
        }

        boolean holdsInFuture(int index, IntPredicate predicate) {
            for (int later = Math.min(index, loopIndex); later < states.size(); later++) {
                if (predicate.test(later)) {
                    return true;
                }
            }
            return false;
        }
    }

    @FunctionalInterface
    interface Semantics {
        boolean holdsAt(Behaviour behaviour, int index);
    }

    record Formula(String text, Semantics semantics) {
        boolean holdsAt(Behaviour behaviour, int index) {
            return semantics.holdsAt(behaviour, index);
        }

        /** Returns the same formula, written as {@code format} applied to the texts of its operands. */
        Formula withText(String format, Formula first, Formula second) {
            return new Formula(format.formatted(first.text, second.text), semantics);
        }
    }

    TemporalFormulaGenerator(long seed) {
        this.random = new Random(seed);
        this.stepActionCount = 2 + random.nextInt(2);
        this.initialStateCount = 1 + random.nextInt(2);
        for (boolean[][] action : actions) {
            for (int i = 2 + random.nextInt(4); i > 0; i--) {
                action[random.nextInt(STATE_COUNT)][random.nextInt(STATE_COUNT)] = true;
            }
        }
    }

    boolean allowsStep(int source, int target) {
        return source == target || IntStream.range(0, stepActionCount).anyMatch(i -> actions[i][source][target]);
    }

    /** Returns the declarations of the state machine, in which each action is written in another style. */
    String formatMachine() {
        return """
                var x: int
                var y: int
                val n = x + 2 * y
                val vars = (x, y)
                action become(target: int): bool = all { x' = target %% 2, y' = target / 2 }
                action init = { nondet start = 0.to(%d).oneOf() become(start) }
                action a0 = any { %s }
                action a1 = { nondet edge = Set(%s).oneOf() all { n == edge._1, become(edge._2) } }
                action a2 = { nondet target = 0.to(3).oneOf() all { become(target), Set(%s).contains((n, target)) } }
                action act(i: int): bool = if (i == 0) a0 else if (i == 1) a1 else a2
                action step = any { a0, a1%s }
                temporal infinitelyOften(p: bool): bool = always(eventually(p))
                """.formatted(
                        initialStateCount - 1,
                        formatEdges(0, "all { n == %d, become(%d) }"),
                        formatEdges(1, "(%d, %d)"),
                        formatEdges(2, "(%d, %d)"),
                        stepActionCount == ACTION_COUNT ? ", a2" : "");
    }

    private String formatEdges(int action, String format) {
        return IntStream.range(0, STATE_COUNT * STATE_COUNT)
                .filter(edge -> actions[action][edge / STATE_COUNT][edge % STATE_COUNT])
                .mapToObj(edge -> format.formatted(edge / STATE_COUNT, edge % STATE_COUNT))
                .collect(Collectors.joining(", "));
    }

    Formula generateFormula(int depth) {
        if (depth == 0) {
            return generateAtom();
        }
        Formula a = generateFormula(depth - 1);
        Formula b = generateFormula(random.nextInt(depth));
        return switch (random.nextInt(14)) {
            case 0, 1 -> always(a);
            case 2, 3 -> eventually(a);
            case 4 -> not(a);
            case 5 -> and(a, b);
            case 6 -> not(and(not(a), not(b))).withText("(%s or %s)", a, b);
            case 7 -> implies(a, b);
            case 8 -> and(implies(a, b), implies(b, a)).withText("(%s iff %s)", a, b);
            case 9 -> always(implies(a, eventually(b))).withText("(%s leadsTo %s)", a, b);
            case 10 -> always(eventually(a)).withText("infinitelyOften(%s)", a, b);
            case 11 -> eventually(always(a));
            case 12 ->
                and(implies(isState(0), a), implies(not(isState(0)), b)).withText("(if (n == 0) %s else %s)", a, b);
            default -> {
                String name = "state" + depth;
                yield and(implies(eventually(isState(1)), a), implies(eventually(isState(2)), a))
                        .withText("Set(1, 2).forall(" + name + " => eventually(n == " + name + ") implies %s)", a, b);
            }
        };
    }

    /** Returns one or more fairness conditions. */
    Formula generateFairness() {
        boolean isStrong = random.nextBoolean();
        int mask = 1 + random.nextInt(SUBSCRIPTS.size());
        int action = random.nextInt(ACTION_COUNT);
        String suffix = (isStrong ? ".strongFair(" : ".weakFair(") + SUBSCRIPTS.get(mask - 1) + ")";
        return switch (random.nextInt(6)) {
            case 0 -> new Formula("step" + suffix, defineFairness(this::allowsStep, mask, isStrong));
            case 1 ->
                new Formula(
                        "Set(0, 1).exists(i => act(i))" + suffix,
                        defineFairness((s, t) -> actions[0][s][t] || actions[1][s][t], mask, isStrong));
            case 2 -> {
                Semantics first = defineFairness((s, t) -> actions[0][s][t], mask, isStrong);
                Semantics second = defineFairness((s, t) -> actions[1][s][t], mask, isStrong);
                yield new Formula(
                        "Set(0, 1).forall(i => act(i)" + suffix + ")",
                        (behaviour, i) -> first.holdsAt(behaviour, i) && second.holdsAt(behaviour, i));
            }
            case 3 -> and(generateFairness(), generateFairness());
            default ->
                new Formula("a" + action + suffix, defineFairness((s, t) -> actions[action][s][t], mask, isStrong));
        };
    }

    private static Semantics defineFairness(BiPredicate<Integer, Integer> action, int mask, boolean isStrong) {
        BiPredicate<Integer, Integer> isTaken = (s, t) -> action.test(s, t) && ((s ^ t) & mask) != 0;
        List<Boolean> isEnabled = IntStream.range(0, STATE_COUNT)
                .mapToObj(s -> IntStream.range(0, STATE_COUNT).anyMatch(t -> isTaken.test(s, t)))
                .toList();
        return (b, _) -> b.holdsInFuture(b.loopIndex(), i -> isTaken.test(b.getState(i), b.getNextState(i)))
                || (isStrong
                        ? !b.holdsInFuture(b.loopIndex(), i -> isEnabled.get(b.getState(i)))
                        : b.holdsInFuture(b.loopIndex(), i -> !isEnabled.get(b.getState(i))));
    }

    private Formula generateAtom() {
        int state = random.nextInt(STATE_COUNT);
        int index = random.nextInt(ACTION_COUNT);
        boolean[][] action = actions[index];
        int mask = 1 + random.nextInt(SUBSCRIPTS.size());
        String subscript = "(" + SUBSCRIPTS.get(mask - 1) + ")";
        return switch (random.nextInt(10)) {
            case 0 -> defineStep("a" + index + ".orKeep" + subscript, (s, t) -> action[s][t] || ((s ^ t) & mask) == 0);
            case 1 ->
                defineStep("a" + index + ".mustChange" + subscript, (s, t) -> action[s][t] && ((s ^ t) & mask) != 0);
            case 2 -> defineStep("(next(n) > n).orKeep" + subscript, (s, t) -> t > s || ((s ^ t) & mask) == 0);
            case 3 -> defineStep("(next(n) != " + state + ")", (_, t) -> t != state);
            case 4 ->
                defineStep(
                        "enabled(a" + index + ")",
                        (s, _) -> IntStream.range(0, STATE_COUNT).anyMatch(t -> action[s][t]));
            case 5 -> generateFairness();
            case 6, 7 -> not(isState(state));
            default -> isState(state);
        };
    }

    private static Formula defineStep(String text, BiPredicate<Integer, Integer> relation) {
        return new Formula(text, (b, i) -> relation.test(b.getState(i), b.getNextState(i)));
    }

    private static Formula isState(int state) {
        return defineStep("(n == " + state + ")", (s, _) -> s == state);
    }

    private static Formula not(Formula a) {
        return new Formula("not(" + a.text() + ")", (b, i) -> !a.holdsAt(b, i));
    }

    private static Formula and(Formula first, Formula second) {
        return new Formula(
                "(" + first.text() + " and " + second.text() + ")",
                (b, i) -> first.holdsAt(b, i) && second.holdsAt(b, i));
    }

    static Formula implies(Formula first, Formula second) {
        return not(and(first, not(second))).withText("(%s implies %s)", first, second);
    }

    private static Formula eventually(Formula a) {
        return new Formula("eventually(" + a.text() + ")", (b, i) -> b.holdsInFuture(i, later -> a.holdsAt(b, later)));
    }

    private static Formula always(Formula a) {
        return not(eventually(not(a))).withText("always(%s)", a, a);
    }
}
