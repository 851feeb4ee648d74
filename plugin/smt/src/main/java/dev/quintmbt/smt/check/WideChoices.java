package dev.quintmbt.smt.check;

import dev.quintmbt.core.eval.ConstantFolder;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.search.SearchResult;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.type.Type;
import dev.quintmbt.core.value.SetValue;
import java.util.function.Predicate;

/** Decides whether a model needs the solver. */
public final class WideChoices {
    private WideChoices() {}

    /** Whether {@code search} met an integer {@code nondet} that it could not enumerate. */
    public static boolean existIn(Model model, SearchResult search, SearchBudget budget) {
        EffectAnalysis analysis = new EffectAnalysis();
        // A search that fails in the middle of a domain has not yet recorded that it sampled it.
        Predicate<Term> isLargeConstant = set -> search.failure() != null
                && analysis.isConstant(set)
                && ConstantFolder.evaluateConstant(set).orElse(null) instanceof SetValue domain
                && domain.getCount() > budget.getMaxDomainSize();
        return model.listNondets().stream()
                .filter(nondet -> hasIntegerValue(nondet.binder().getType()))
                .anyMatch(nondet -> search.sampledSites().contains(nondet.id()) || isLargeConstant.test(nondet.set()));
    }

    /** The members of a set and the keys of a map are only selected, as by {@code powerset}, so they do not count. */
    private static boolean hasIntegerValue(Type type) {
        return switch (type.resolveAliases()) {
            case Type.Applied applied ->
                applied.constructor() != Type.Constructor.SET
                        && hasIntegerValue(applied.arguments().getLast());
            case Type.Row row -> row.fields().values().stream().anyMatch(WideChoices::hasIntegerValue);
            case Type other -> other == Type.Basic.INT;
        };
    }
}
