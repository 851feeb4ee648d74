package dev.quintmbt.junit.internal.replay;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.action.CallLabeler;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.Step;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Explains what, beside a bug, may have caused a replay to fail. */
final class FailureHints {
    private FailureHints() {}

    /** Returns a paragraph for each hint, each followed by a blank line. */
    static String formatHints(TraceExecutor<?, ?, ?> executor, List<Step> steps, StoredSpec spec) {
        StringBuilder hints = new StringBuilder();
        List<String> unknownCalls = executor.getUnknownStepIndices().stream()
                .map(index -> executor.getExecutedSteps().get(index).formatLabel())
                .toList();
        if (!unknownCalls.isEmpty()) {
            hints.append("These calls had an unknown outcome: " + Strings.formatList(unknownCalls) + ".\n\n");
        }
        if (!executor.isExhaustive()) {
            hints.append("An internal pick has too many values to enumerate, so the spec may allow this."
                    + " Pick from a smaller set, or let the call return the value.\n\n");
        }
        Set<String> picks = findSuspectPicks(steps, spec.getReplayer().getLabeler());
        if (!picks.isEmpty()) {
            hints.append("The adapter is told what the action picks for " + Strings.formatList(picks)
                    + ". If the code makes that choice, the setting internal may be missing: <internal>"
                    + String.join(", ", picks) + "</internal>\n\n");
        }
        return hints.toString();
    }

    /** Returns the picks inside the failing action, and those inside earlier ones that choose part of the state. */
    private static Set<String> findSuspectPicks(List<Step> steps, CallLabeler labeler) {
        EffectAnalysis analysis = new EffectAnalysis();
        Set<String> names = new TreeSet<>();
        steps.stream()
                .flatMap(step -> step.calls().stream())
                .filter(Call::callsMethod)
                .map(Call::action)
                .distinct()
                .forEach(action -> labeler.findPicksInside(action).stream()
                        .filter(pick -> analysis.hasEffect(pick.set(), EffectAnalysis.Effect.READS)
                                || steps.getLast().calls().stream()
                                        .anyMatch(call -> call.action().equals(action)))
                        .forEach(pick -> names.add(pick.binder().getName())));
        return names;
    }
}
