package dev.quintmbt.core.obligation;

import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.source.SourcePrinter;
import java.util.List;

/** Derives an obligation from each temporal property, which is open while its verdict is inconclusive. */
public final class TemporalObligations {
    private TemporalObligations() {}

    public static List<Obligation> list(Model model, SourcePrinter printer) {
        if (!model.hasStateMachine()) {
            return List.of();
        }
        return model.requireStateMachine().temporalProperties().stream()
                .map(Model.TemporalProperty::formula)
                .map(formula -> new Obligation(
                        Obligation.Kind.TEMPORAL.formatId(formula.name()),
                        Obligation.Kind.TEMPORAL,
                        printer.printDeclaration(formula.term().id()),
                        model.sourceMap().findLocation(formula.term().id())))
                .toList();
    }
}
