package dev.quintmbt.core.eval;

/** A compiled boolean expression or action. */
@FunctionalInterface
public interface Condition {
    Condition TRUE = frame -> true;

    boolean test(Frame frame);
}
