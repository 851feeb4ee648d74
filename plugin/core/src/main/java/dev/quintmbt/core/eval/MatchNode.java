package dev.quintmbt.core.eval;

import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.value.VariantValue;
import java.util.List;

/** Selects the case of a {@code match}. */
final class MatchNode {
    private final int site;
    private final Node scrutinee;
    private final int payloadSlot;
    private final String[] labels;
    private final int defaultCaseIndex;

    MatchNode(Term.Match match, Node scrutinee, int payloadSlot) {
        this.site = match.id();
        this.scrutinee = scrutinee;
        this.payloadSlot = payloadSlot;
        List<String> caseLabels =
                match.cases().stream().map(c -> c.label().intern()).toList();
        this.defaultCaseIndex = caseLabels.indexOf("_");
        this.labels =
                (defaultCaseIndex < 0 ? caseLabels : caseLabels.subList(0, defaultCaseIndex)).toArray(String[]::new);
    }

    /** Stores the payload in {@code payloadSlot}, and returns the index of the matching case. */
    @SuppressWarnings("ReferenceEquality") // Labels are interned.
    int selectCase(Frame frame) {
        VariantValue variant = (VariantValue) scrutinee.eval(frame);
        frame.slots[payloadSlot] = variant.getPayload();
        String label = variant.getLabel();
        for (int i = 0; i < labels.length; i++) {
            if (labels[i] == label) {
                return i;
            }
        }
        if (defaultCaseIndex < 0) {
            throw new EvaluationException(site, "No case matches " + label);
        }
        return defaultCaseIndex;
    }
}
