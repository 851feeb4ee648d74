package dev.quintmbt.core.trace;

import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueDiff;
import dev.quintmbt.core.value.ValuePrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A step as text, for the report.
 *
 * @param values the values of the variables that the step changed
 */
public record StepView(String label, Map<String, String> values, List<String> changes) {
    private static final int MAX_VALUE_LENGTH = 2000;
    private static final int MAX_CHANGES = 12;

    public static List<StepView> of(List<Step> steps) {
        List<StepView> views = new ArrayList<>();
        Map<String, Value> previousState = Map.of();
        for (Step step : steps) {
            Map<String, String> values = new TreeMap<>();
            for (Map.Entry<String, Value> variable : step.state().entrySet()) {
                if (!variable.getValue().equals(previousState.get(variable.getKey()))) {
                    values.put(variable.getKey(), ValuePrinter.printAbbreviated(variable.getValue(), MAX_VALUE_LENGTH));
                }
            }
            List<String> changes = views.isEmpty()
                    ? List.of()
                    : step.computeChangesSince(previousState).stream()
                            .map(ValueDiff::formatAsChange)
                            .toList();
            views.add(new StepView(step.formatLabel(), values, TraceFormatter.truncateLines(changes, MAX_CHANGES)));
            previousState = step.state();
        }
        return views;
    }
}
