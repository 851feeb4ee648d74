package dev.quintmbt.core.eval;

import dev.quintmbt.core.value.Value;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A lazily evaluated constant: an unused one raises no error and has no cost. */
final class ConstantNode implements Node {
    private final Node source;
    private final boolean countsCost;
    // Results are immutable, so threads may race to store this.
    private @Nullable Result cachedResult;

    private record Result(Value value, Set<Integer> orderDependentFolds) {}

    /** @param countsCost whether the first evaluation counts towards its frame's cost */
    ConstantNode(Node source, boolean countsCost) {
        this.source = source;
        this.countsCost = countsCost;
    }

    @Override
    public Value eval(Frame frame) {
        Result result = cachedResult;
        if (result == null) {
            result = evaluate(frame);
            cachedResult = result;
        }
        if (!result.orderDependentFolds().isEmpty()) {
            frame.addOrderDependentFolds(result.orderDependentFolds());
        }
        return result.value();
    }

    private Result evaluate(Frame frame) {
        Set<Integer> outerFolds = frame.orderDependentFolds;
        boolean wasPermuting = frame.isPermutingFold;
        frame.orderDependentFolds = Set.of();
        frame.isPermutingFold = false;
        try {
            Value value = countsCost ? source.eval(frame) : frame.evaluateWithoutCost(source);
            return new Result(value, frame.orderDependentFolds);
        } finally {
            frame.orderDependentFolds = outerFolds;
            frame.isPermutingFold = wasPermuting;
        }
    }
}
