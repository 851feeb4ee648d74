package dev.quintmbt.smt.formula;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.List;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** A node of a formula. {@link ExprFactory} shares equal nodes, so they are compared by identity. */
public final class Expr {
    private final int id;
    private final Kind kind;
    private final boolean isBoolean;
    private final List<Expr> operands;
    private final Interval bounds;
    private final boolean isWide;
    private final @Nullable SortedSet<BigInteger> leafValues;

    /** The dividend of {@code DIVIDE} and {@code MODULO} is never negative, and the divisor is always positive. */
    public enum Kind {
        CONSTANT,
        VARIABLE,
        NOT,
        AND,
        ITE,
        EQUAL,
        LESS_OR_EQUAL,
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE,
        MODULO,
        ABS
    }

    Expr(
            int id,
            Kind kind,
            boolean isBoolean,
            List<Expr> operands,
            Interval bounds,
            boolean isWide,
            @Nullable SortedSet<BigInteger> leafValues) {
        this.id = id;
        this.kind = kind;
        this.isBoolean = isBoolean;
        this.operands = operands;
        this.bounds = bounds;
        this.isWide = isWide;
        this.leafValues = leafValues;
    }

    /** Ids ascend in order of creation, so an operand's is less than its parent's. */
    public int getId() {
        return id;
    }

    public Kind getKind() {
        return kind;
    }

    public boolean isBoolean() {
        return isBoolean;
    }

    public List<Expr> getOperands() {
        return operands;
    }

    /** Returns bounds that hold under every assignment. False is 0 and true is 1. */
    public Interval getBounds() {
        return bounds;
    }

    /** Whether this is an integer that is computed from a variable with a large domain. */
    public boolean isWide() {
        return isWide;
    }

    /** Returns the leaves if this is a small tree of {@code ITE}s over constants, and otherwise null. */
    public @Nullable SortedSet<BigInteger> getLeafValues() {
        return leafValues;
    }

    /** Returns a superset of the possible values; null if more than {@code limit} are known. */
    public @Nullable List<BigInteger> listValues(int limit) {
        return leafValues != null && leafValues.size() <= limit ? List.copyOf(leafValues) : bounds.listValues(limit);
    }

    public boolean isConstant() {
        return kind == Kind.CONSTANT;
    }

    /** Requires {@link #isConstant}. */
    public BigInteger getValue() {
        return requireNonNull(bounds.min());
    }

    public boolean isTrue() {
        return isBoolean && isConstant() && getValue().signum() != 0;
    }

    public boolean isFalse() {
        return isBoolean && isConstant() && getValue().signum() == 0;
    }
}
