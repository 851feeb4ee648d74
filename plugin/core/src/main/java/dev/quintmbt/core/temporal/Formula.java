package dev.quintmbt.core.temporal;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * A formula of linear temporal logic in negation normal form. A position of a behaviour is a step, so atoms may relate
 * two states. The factory methods simplify.
 */
sealed interface Formula {
    record Literal(int atom, boolean isPositive) implements Formula {}

    record And(List<Formula> operands) implements Formula {
        static final Formula TRUE = new And(List.of());
    }

    record Or(List<Formula> operands) implements Formula {
        static final Formula FALSE = new Or(List.of());
    }

    record Always(Formula operand) implements Formula {}

    record Eventually(Formula operand) implements Formula {}

    /**
     * If {@code request} holds infinitely often, so does {@code response}. Both are propositional. No finite prefix
     * affects it, so it is checked on components and adds no automaton states.
     *
     * @param isFairness whether it comes from {@code weakFair} or {@code strongFair}
     */
    record StreettPair(Formula request, Formula response, boolean isFairness) implements Formula {}

    /** The negation of {@code pair}. Its only child is the equivalent conjunction of two pairs. */
    record NegatedPair(StreettPair pair) implements Formula {}

    static Formula and(List<Formula> operands) {
        List<Formula> flattened = operands.stream()
                .flatMap(operand -> operand.listConjuncts().stream())
                .distinct()
                .toList();
        return flattened.contains(Or.FALSE)
                ? Or.FALSE
                : flattened.size() == 1 ? flattened.getFirst() : new And(flattened);
    }

    static Formula or(List<Formula> operands) {
        List<Formula> flattened = operands.stream()
                .flatMap(operand -> operand instanceof Or or ? or.operands().stream() : Stream.of(operand))
                .distinct()
                .toList();
        return flattened.contains(And.TRUE)
                ? And.TRUE
                : flattened.size() == 1 ? flattened.getFirst() : new Or(flattened);
    }

    static Formula and(Formula first, Formula second) {
        return and(List.of(first, second));
    }

    static Formula or(Formula first, Formula second) {
        return or(List.of(first, second));
    }

    static Formula always(Formula operand) {
        return switch (operand) {
            case Always _, StreettPair _, NegatedPair _ -> operand;
            case And and
            when and.operands().isEmpty() || !and.isPropositional() ->
                and(and.operands().stream().map(Formula::always).toList());
            case Eventually(Formula inner) when inner.isPropositional() -> new StreettPair(And.TRUE, inner, false);
            default -> operand.equals(Or.FALSE) ? Or.FALSE : new Always(operand);
        };
    }

    static Formula eventually(Formula operand) {
        return switch (operand) {
            case Eventually _, StreettPair _, NegatedPair _ -> operand;
            case Or or
            when or.operands().isEmpty() || !or.isPropositional() ->
                or(or.operands().stream().map(Formula::eventually).toList());
            case Always(Formula inner) when inner.isPropositional() -> new StreettPair(inner.negate(), Or.FALSE, false);
            default -> operand.equals(And.TRUE) ? And.TRUE : new Eventually(operand);
        };
    }

    default Formula negate() {
        return switch (this) {
            case Literal(int atom, boolean isPositive) -> new Literal(atom, !isPositive);
            case And(List<Formula> operands) ->
                or(operands.stream().map(Formula::negate).toList());
            case Or(List<Formula> operands) ->
                and(operands.stream().map(Formula::negate).toList());
            case Always(Formula operand) -> eventually(operand.negate());
            case Eventually(Formula operand) -> always(operand.negate());
            case StreettPair pair -> new NegatedPair(pair);
            case NegatedPair(StreettPair pair) -> pair;
        };
    }

    default List<Formula> listConjuncts() {
        return this instanceof And and ? and.operands() : List.of(this);
    }

    default List<Formula> getChildren() {
        return switch (this) {
            case Literal _ -> List.of();
            case And(List<Formula> operands) -> operands;
            case Or(List<Formula> operands) -> operands;
            case Always(Formula operand) -> List.of(operand);
            case Eventually(Formula operand) -> List.of(operand);
            case StreettPair pair -> List.of(pair.request(), pair.response());
            case NegatedPair(StreettPair pair) ->
                List.of(and(
                        always(eventually(pair.request())),
                        eventually(always(pair.response().negate()))));
        };
    }

    default boolean isPropositional() {
        return this instanceof Literal
                || ((this instanceof And || this instanceof Or)
                        && getChildren().stream().allMatch(Formula::isPropositional));
    }

    /** Adds the atoms of this formula to {@code atoms}, and returns it. */
    default BitSet collectAtoms(BitSet atoms) {
        if (this instanceof Literal literal) {
            atoms.set(literal.atom());
        }
        getChildren().forEach(child -> child.collectAtoms(atoms));
        return atoms;
    }

    /** Evaluates a propositional formula. */
    default boolean evaluate(IntPredicate valuation) {
        if (this instanceof Literal literal) {
            return valuation.test(literal.atom()) == literal.isPositive();
        }
        boolean isDisjunction = this instanceof Or;
        for (Formula operand : getChildren()) {
            if (operand.evaluate(valuation) == isDisjunction) {
                return isDisjunction;
            }
        }
        return !isDisjunction;
    }
}
