package dev.quintmbt.core.temporal;

import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks the conjuncts that one state or step decides, and keeps the first violation of each property. */
final class SafetyMonitor extends AtomMonitor {
    private final List<Property> properties;
    private final Map<String, Finding> findings = new HashMap<>();
    private boolean hasFailure;
    private int initialCount;

    /** @param error null if the property is false at {@code position} */
    record Finding(Position position, @Nullable EvaluationException error) {}

    SafetyMonitor(List<Property> properties, Atoms atoms, long maxCost) {
        super(atoms, maxCost);
        this.properties = properties;
    }

    @Nullable
    Finding getFinding(Property property) {
        return findings.get(property.name());
    }

    @Override
    public boolean hasFailure() {
        return hasFailure;
    }

    @Override
    public SafetyTask createTask() {
        return new SafetyTask();
    }

    final class SafetyTask extends AtomTask {
        /** By the index of the property. */
        final @Nullable Finding[] taskFindings = new Finding[properties.size()];

        private int taskInitialCount;

        @Override
        void evaluateState(int stateIndex, Value[] state, boolean isInitial) {
            evaluator.setStep(state, state);
            taskInitialCount += isInitial ? 1 : 0;
            for (int i = 0; i < taskFindings.length; i++) {
                Property property = properties.get(i);
                if (isInitial) {
                    checkConjunct(i, property.initial(), stateIndex, 0, false);
                    checkConjunct(i, property.initialStep(), stateIndex, 0, true);
                }
                checkConjunct(i, property.invariant(), stateIndex, 0, false);
                checkConjunct(i, property.stepInvariant(), stateIndex, 0, true);
            }
        }

        @Override
        void evaluateTransition(int sourceIndex, Value[] source, Value[] target, long targetFingerprint) {
            evaluator.setStep(source, target);
            for (int i = 0; i < taskFindings.length; i++) {
                if (sourceIndex < initialCount) {
                    checkConjunct(i, properties.get(i).initialStep(), sourceIndex, targetFingerprint, false);
                }
                checkConjunct(i, properties.get(i).stepInvariant(), sourceIndex, targetFingerprint, false);
            }
        }

        private void checkConjunct(
                int propertyIndex, Formula conjunct, int stateIndex, long targetFingerprint, boolean isStutter) {
            try {
                if (taskFindings[propertyIndex] == null && !conjunct.evaluate(evaluator)) {
                    taskFindings[propertyIndex] =
                            new Finding(new Position(stateIndex, targetFingerprint, isStutter), null);
                }
            } catch (EvaluationException e) {
                taskFindings[propertyIndex] = new Finding(new Position(stateIndex, targetFingerprint, isStutter), e);
            }
        }

        @Override
        void mergeResults() {
            initialCount += taskInitialCount;
            for (int i = 0; i < taskFindings.length; i++) {
                Finding finding = taskFindings[i];
                Property property = properties.get(i);
                if (finding != null && findings.putIfAbsent(property.name(), finding) == null) {
                    hasFailure |= finding.error() == null
                            ? !property.isExpectedViolation()
                            : !finding.error().exceedsLimit();
                }
            }
        }
    }
}
