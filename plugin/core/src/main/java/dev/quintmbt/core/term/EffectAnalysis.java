package dev.quintmbt.core.term;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Static analysis of the effects, free binders and cost of terms. Memoizes its results; not thread-safe. */
public final class EffectAnalysis {
    private static final Set<Operator> TOTAL_BUILTINS = EnumSet.of(
            Operator.AND,
            Operator.OR,
            Operator.NOT,
            Operator.IMPLIES,
            Operator.IFF,
            Operator.EQUAL,
            Operator.NOT_EQUAL,
            Operator.ADD,
            Operator.SUBTRACT,
            Operator.MULTIPLY,
            Operator.NEGATE,
            Operator.LESS,
            Operator.LESS_OR_EQUAL,
            Operator.GREATER,
            Operator.GREATER_OR_EQUAL,
            Operator.IN,
            Operator.CONTAINS,
            Operator.FIELD,
            Operator.ITEM,
            Operator.WITH,
            Operator.RECORD,
            Operator.TUPLE,
            Operator.LIST,
            Operator.SET,
            Operator.MAP,
            Operator.VARIANT,
            Operator.LENGTH,
            Operator.KEYS,
            Operator.PUT,
            Operator.APPEND,
            Operator.INDICES,
            Operator.TO,
            Operator.EXISTS,
            Operator.FORALL,
            Operator.FILTER,
            Operator.IMAGE,
            Operator.SELECT,
            Operator.UNION,
            Operator.INTERSECT,
            Operator.EXCLUDE,
            Operator.SUBSET,
            Operator.SIZE,
            Operator.INVERTIBLE);
    private static final Set<Operator> RUN_BUILTINS =
            Set.of(Operator.THEN, Operator.EXPECT, Operator.REPS, Operator.FAIL);

    private static final int ACTION_EFFECTS = toMask(Effect.ASSIGNS) | toMask(Effect.CHOOSES) | toMask(Effect.RUNS);
    private static final Summary LITERAL_SUMMARY = new Summary(0, Set.of(), 1);
    private static final Summary READ_SUMMARY = new Summary(toMask(Effect.READS), Set.of(), 1);

    private final IdentityHashMap<Term, Summary> summaries = new IdentityHashMap<>();

    /** An effect of a term or one of its subterms. */
    public enum Effect {
        READS,
        ASSIGNS,
        /** Has an assignment other than {@code x' = x}. */
        CHANGES,
        /** Has a {@code nondet}, or an {@code any} among actions. */
        CHOOSES,
        /** Has a run operator, such as {@code then}. */
        RUNS,
        /** Prints, or writes to the evaluation log. */
        REPORTS,
        /** Can raise an error other than exceeding the set size limit. */
        FAILS,
        LOOPS
    }

    /**
     * @param effects a bit for each effect
     * @param freeBinders never modified, and shared with a child's summary where they are equal
     */
    private record Summary(int effects, Set<Binder> freeBinders, int cost) {}

    public boolean hasEffect(Term term, Effect effect) {
        return (getSummary(term).effects() & toMask(effect)) != 0;
    }

    public boolean usesBinder(Term term, Binder binder) {
        return getSummary(term).freeBinders().contains(binder);
    }

    /** Whether {@code term} assigns, makes a nondeterministic choice or uses a run operator. */
    public boolean hasActionEffect(Term term) {
        return (getSummary(term).effects() & ACTION_EFFECTS) != 0;
    }

    /** Whether {@code term} has no side effects and depends only on the state. */
    public boolean isClosed(Term term) {
        Summary summary = getSummary(term);
        return summary.freeBinders().isEmpty() && (summary.effects() & (ACTION_EFFECTS | toMask(Effect.REPORTS))) == 0;
    }

    public boolean isConstant(Term term) {
        return isClosed(term) && !hasEffect(term, Effect.READS);
    }

    /** Estimates the cost of one evaluation. Shared operators and loop bodies are charged at run time instead. */
    public int estimateCost(Term term) {
        return getSummary(term).cost();
    }

    private Summary getSummary(Term term) {
        // These are half of all terms, and each mutant and each method's slice analyses the step again.
        if (term instanceof Term.Literal || term instanceof Term.Read) {
            return term instanceof Term.Read ? READ_SUMMARY : LITERAL_SUMMARY;
        }
        Summary summary = summaries.get(term);
        if (summary == null) {
            summary = computeSummary(term);
            summaries.put(term, summary);
        }
        return summary;
    }

    private Summary computeSummary(Term term) {
        int effects = getDirectEffects(term);
        Set<Binder> freeBinders = term instanceof Term.Local local ? Set.of(local.binder()) : Set.of();
        int cost = 1;
        for (Term child : Terms.getChildren(term)) {
            Summary summary = getSummary(child);
            effects |= summary.effects();
            freeBinders = computeUnion(freeBinders, summary.freeBinders());
            cost += summary.cost();
        }

        switch (term) {
            case Term.Lambda _ -> cost = 1;
            // Without assignments, an any is a disjunction.
            case Term.Any _ -> effects |= (effects & ACTION_EFFECTS) == 0 ? 0 : toMask(Effect.CHOOSES);
            case Term.Nondet nondet -> cost -= estimateCost(nondet.body());
            case Term.Call call
            when call.routine().isShared() ->
                cost -= estimateCost(call.routine().getBody());
            default -> {}
        }
        return new Summary(effects, freeBinders.isEmpty() ? freeBinders : removeBound(freeBinders, term), cost);
    }

    private static Set<Binder> computeUnion(Set<Binder> first, Set<Binder> second) {
        if (first.isEmpty() || second.isEmpty() || first.containsAll(second)) {
            return first.isEmpty() ? second : first;
        }
        Set<Binder> union = new HashSet<>(first);
        union.addAll(second);
        return union;
    }

    /** Returns {@code binders} without those that {@code term} binds. */
    private static Set<Binder> removeBound(Set<Binder> binders, Term term) {
        List<Binder> bound = switch (term) {
            case Term.Lambda lambda -> lambda.parameters();
            case Term.Let let -> List.of(let.binder());
            case Term.Nondet nondet -> List.of(nondet.binder());
            case Term.Match match ->
                match.cases().stream().map(Term.Case::payload).toList();
            case Term.Call call -> call.routine().getParameters();
            default -> List.of();
        };
        if (bound.isEmpty()) {
            return binders;
        }
        Set<Binder> remaining = new HashSet<>(binders);
        bound.forEach(remaining::remove);
        return remaining;
    }

    private static int getDirectEffects(Term term) {
        return switch (term) {
            case Term.Builtin builtin when TOTAL_BUILTINS.contains(builtin.operator()) -> 0;
            case Term.Builtin builtin when builtin.operator() == Operator.DEBUG -> toMask(Effect.REPORTS);
            case Term.Builtin builtin
            when RUN_BUILTINS.contains(builtin.operator()) -> toMask(Effect.RUNS) | toMask(Effect.FAILS);
            case Term.Builtin _, Term.Failure _ -> toMask(Effect.FAILS);
            case Term.Assign assign -> toMask(Effect.ASSIGNS) | (assign.isIdentity() ? 0 : toMask(Effect.CHANGES));
            case Term.Nondet _ -> toMask(Effect.CHOOSES);
            case Term.Lambda _ -> toMask(Effect.LOOPS);
            case Term.Instrumented _ -> toMask(Effect.REPORTS);
            default -> 0;
        };
    }

    @SuppressWarnings("EnumOrdinal") // An EnumSet for each term would be most of the analysis's time.
    private static int toMask(Effect effect) {
        return 1 << effect.ordinal();
    }
}
