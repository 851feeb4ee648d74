package dev.quintmbt.core.shrink;

import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueStructure;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.stream.Stream;

/** Orders transitions by the total size of their choice values: small integers and collections first. */
final class ArgumentSizeOrder {
    static final Comparator<Transition> ORDER = Comparator.comparing(ArgumentSizeOrder::computeTotalSize)
            .thenComparing(
                    transition -> new ListValue(streamChoiceValues(transition).toArray(Value[]::new)));

    private ArgumentSizeOrder() {}

    private static Stream<Value> streamChoiceValues(Transition transition) {
        return transition.choices().stream().map(Choice::value);
    }

    private static BigInteger computeTotalSize(Transition transition) {
        return streamChoiceValues(transition)
                .map(ArgumentSizeOrder::computeSize)
                .reduce(BigInteger.ZERO, BigInteger::add);
    }

    private static BigInteger computeSize(Value value) {
        return value instanceof IntValue number
                ? number.toBigInteger().abs()
                : ValueStructure.getChildren(value).stream()
                        .map(ArgumentSizeOrder::computeSize)
                        .reduce(BigInteger.ONE, BigInteger::add);
    }
}
