package dev.quintmbt.core.eval;

import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.LazySet;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.RangeSet;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueException;
import java.util.Arrays;
import java.util.Set;

/** Compiles the builtins that apply a lambda to each element of a collection. */
final class LoopCompiler {
    /** Materializing a lazy set, such as a power set, builds and sorts its elements. */
    private static final long COST_PER_MATERIALIZED_ELEMENT = 20;

    private LoopCompiler() {}

    static Value[] evaluateElements(int id, Node set, Frame frame) {
        SetValue value = (SetValue) set.eval(frame);
        frame.site = id;
        Value[] elements = value.getElements();
        if (value instanceof LazySet && !(value instanceof RangeSet) && !(set instanceof ConstantNode)) {
            frame.addCost(COST_PER_MATERIALIZED_ELEMENT * elements.length);
        }
        return elements;
    }

    static Node compileMap(int id, Node set, CompiledLambda<Node> body) {
        return f -> EnumeratedSet.of(mapItems(evaluateElements(id, set, f), body, f));
    }

    static Node compileMapBy(int id, Node set, CompiledLambda<Node> body) {
        return f -> {
            SetValue keys = (SetValue) set.eval(f);
            f.site = id;
            return new MapValue(keys.toEnumerated(), mapItems(keys.getElements(), body, f));
        };
    }

    static Node compileFilter(int id, Node set, CompiledLambda<Condition> body) {
        return f -> {
            Value[] matches = filterItems(evaluateElements(id, set, f), body, f);
            return EnumeratedSet.ofSorted(matches, matches.length);
        };
    }

    static Node compileSelect(Node list, CompiledLambda<Condition> body) {
        return f -> new ListValue(filterItems(((ListValue) list.eval(f)).getItems(), body, f));
    }

    /** @param detectsOrder whether to try other orders too, and record in the frame if the result differs */
    static Node compileFold(int id, Node set, Node initialNode, CompiledLambda<Node> body, boolean detectsOrder) {
        return f -> {
            SetValue value = (SetValue) set.eval(f);
            Value initial = initialNode.eval(f);
            f.site = id;
            Value result = f.choiceSource instanceof ChoiceSequence choiceSequence && choiceSequence.foldOrders != null
                    ? choiceSequence.foldOrders.applyFold(id, value, order -> foldLeft(order, initial, body, f))
                    : foldLeft(value.getElements(), initial, body, f);
            if (detectsOrder
                    && value.getCount() > 1
                    && !f.isPermutingFold
                    && !f.orderDependentFolds.contains(id)
                    && dependsOnOrder(value.getElements(), initial, result, body, f)) {
                f.addOrderDependentFolds(Set.of(id));
            }
            return result;
        };
    }

    /**
     * Tries the reverse order and a rotation by one. Together they change the first and last elements, the order of
     * every pair, and index parities.
     */
    private static boolean dependsOnOrder(
            Value[] elements, Value initial, Value result, CompiledLambda<Node> body, Frame f) {
        int count = elements.length;
        Value[] reversed = new Value[count];
        Value[] rotated = new Value[count];
        Arrays.setAll(reversed, i -> elements[count - 1 - i]);
        Arrays.setAll(rotated, i -> elements[(i + 1) % count]);
        EvaluationLog savedLog = f.log;
        f.log = null;
        f.isPermutingFold = true;
        try {
            return !foldLeft(reversed, initial, body, f).isEqualTo(result)
                    || (count > 2 && !foldLeft(rotated, initial, body, f).isEqualTo(result));
        } catch (EvaluationException | ValueException _) {
            return true;
        } finally {
            f.log = savedLog;
            f.isPermutingFold = false;
        }
    }

    static Node compileFoldLeft(Node list, Node initialNode, CompiledLambda<Node> body) {
        return f -> foldLeft(((ListValue) list.eval(f)).getItems(), initialNode.eval(f), body, f);
    }

    static Node compileFoldRight(Node list, Node initialNode, CompiledLambda<Node> body) {
        return f -> {
            Value[] items = ((ListValue) list.eval(f)).getItems();
            Value result = initialNode.eval(f);
            for (int i = items.length - 1; i >= 0; i--) {
                f.slots[body.slot()] = items[i];
                f.slots[body.slot() + 1] = result;
                f.addCost(body.cost());
                result = body.code().eval(f);
            }
            return result;
        };
    }

    private static Value foldLeft(Value[] items, Value initial, CompiledLambda<Node> body, Frame f) {
        Value result = initial;
        for (Value item : items) {
            f.slots[body.slot()] = result;
            f.slots[body.slot() + 1] = item;
            f.addCost(body.cost());
            result = body.code().eval(f);
        }
        return result;
    }

    private static Value[] mapItems(Value[] items, CompiledLambda<Node> body, Frame f) {
        Value[] results = new Value[items.length];
        for (int i = 0; i < items.length; i++) {
            f.slots[body.slot()] = items[i];
            f.addCost(body.cost());
            results[i] = body.code().eval(f);
        }
        return results;
    }

    private static Value[] filterItems(Value[] items, CompiledLambda<Condition> body, Frame f) {
        Value[] matches = new Value[items.length];
        int size = 0;
        for (Value item : items) {
            f.slots[body.slot()] = item;
            f.addCost(body.cost());
            if (body.code().test(f)) {
                matches[size++] = item;
            }
        }
        return size == matches.length ? matches : Arrays.copyOf(matches, size);
    }
}
