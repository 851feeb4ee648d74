package dev.quintmbt.core.eval;

import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.value.Value;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Initializes slots or logs a marker before a body is evaluated. */
final class BindingPrologue {
    private final Term body;
    private final @Nullable Consumer<Frame> initializer;

    private BindingPrologue(Term body, @Nullable Consumer<Frame> initializer) {
        this.body = body;
        this.initializer = initializer;
    }

    static BindingPrologue ofBody(Term body) {
        return new BindingPrologue(body, null);
    }

    @SuppressWarnings("NullAway")
    static BindingPrologue ofClearedSlot(int slot, Term body) {
        return new BindingPrologue(body, frame -> frame.slots[slot] = null);
    }

    static BindingPrologue ofStoredValues(int[] slots, Node[] values, Term body) {
        if (slots.length == 0) {
            return ofBody(body);
        }
        return new BindingPrologue(body, frame -> {
            for (int i = 0; i < slots.length; i++) {
                Value value = values[i].eval(frame);
                frame.slots[slots[i]] = value;
            }
        });
    }

    /**
     * Evaluates {@code values} even if {@code isLogged} is false: reading a {@code nondet}'s slot is what makes an
     * enumeration try every element of its domain.
     */
    static BindingPrologue ofMarker(Object tag, Node[] values, boolean isLogged, Term body) {
        return new BindingPrologue(body, frame -> {
            if (isLogged && frame.log != null) {
                frame.log.getEntries().add(new EvaluationLog.Marker(tag, evaluateToList(values, frame)));
            } else {
                for (Node value : values) {
                    value.eval(frame);
                }
            }
        });
    }

    /** Most markers have one or two values, which need no array. */
    private static List<Value> evaluateToList(Node[] values, Frame frame) {
        return switch (values.length) {
            case 1 -> List.of(values[0].eval(frame));
            case 2 -> List.of(values[0].eval(frame), values[1].eval(frame));
            default -> List.of(BuiltinCompiler.evalAll(values, frame));
        };
    }

    /**
     * Returns a call of a shared operator. Its {@code arguments} may call it too, so all are evaluated before any is
     * stored in {@code slots}.
     */
    static Node createInvocation(int[] slots, Node[] arguments, int cost, Node body) {
        if (slots.length == 0) {
            return body;
        }
        int firstSlot = slots[0];
        Node firstArgument = arguments[0];
        if (slots.length == 1) {
            return frame -> {
                Value firstValue = firstArgument.eval(frame);
                frame.slots[firstSlot] = firstValue;
                frame.addCost(cost);
                return body.eval(frame);
            };
        }
        Node secondArgument = arguments[1];
        if (slots.length == 2) {
            return frame -> {
                Value firstValue = firstArgument.eval(frame);
                Value secondValue = secondArgument.eval(frame);
                frame.slots[firstSlot] = firstValue;
                frame.slots[firstSlot + 1] = secondValue;
                frame.addCost(cost);
                return body.eval(frame);
            };
        }
        return frame -> {
            Value[] values = BuiltinCompiler.evalAll(arguments, frame);
            for (int i = 0; i < values.length; i++) {
                frame.slots[firstSlot + i] = values[i];
            }
            frame.addCost(cost);
            return body.eval(frame);
        };
    }

    Term getBody() {
        return body;
    }

    Node wrapNode(Node node) {
        Consumer<Frame> nonNullInitializer = initializer;
        if (nonNullInitializer == null) {
            return node;
        }
        return frame -> {
            nonNullInitializer.accept(frame);
            return node.eval(frame);
        };
    }

    Condition wrapCondition(Condition condition) {
        Consumer<Frame> nonNullInitializer = initializer;
        if (nonNullInitializer == null) {
            return condition;
        }
        return frame -> {
            nonNullInitializer.accept(frame);
            return condition.test(frame);
        };
    }
}
