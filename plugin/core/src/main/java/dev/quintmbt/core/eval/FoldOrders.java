package dev.quintmbt.core.eval;

import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** The element orders in which another evaluator folded sets. Quint leaves the order unspecified. */
public final class FoldOrders {
    private final Map<Choice, Value[]> orders = new HashMap<>();
    private final Set<Integer> orderDependentSites = new TreeSet<>();

    public void putOrder(int site, Value[] elements) {
        orders.put(new Choice(site, EnumeratedSet.of(elements.clone())), elements);
    }

    /** Returns the ids of the folds whose result in the recorded order differs from that in the default order. */
    public Set<Integer> getOrderDependentSites() {
        return orderDependentSites;
    }

    Value applyFold(int site, SetValue set, Function<Value[], Value> fold) {
        Value defaultOrderResult = fold.apply(set.getElements());
        Value[] order = orders.get(new Choice(site, set));
        Value recordedOrderResult = order == null ? defaultOrderResult : fold.apply(order);
        if (!recordedOrderResult.isEqualTo(defaultOrderResult)) {
            orderDependentSites.add(site);
        }
        return recordedOrderResult;
    }
}
