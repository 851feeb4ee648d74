package dev.quintmbt.core.term;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Generic traversals of terms. */
public final class Terms {
    private Terms() {}

    /** Returns the children of {@code term} in evaluation order, read-only. The body of a called operator is last. */
    public static List<Term> getChildren(Term term) {
        return switch (term) {
            case Term.Builtin t -> t.arguments();
            case Term.Literal _, Term.Local _, Term.Read _, Term.Failure _ -> List.of();
            case Term.Call t -> concat(t.arguments(), List.of(t.routine().getBody()));
            case Term.Assign t -> List.of(t.value());
            case Term.All t -> t.conjuncts();
            case Term.Any t -> t.branches();
            case Term.Lambda t -> List.of(t.body());
            case Term.Let t -> List.of(t.value(), t.body());
            case Term.Nondet t -> List.of(t.set(), t.body());
            case Term.If t -> List.of(t.condition(), t.then(), t.otherwise());
            case Term.Match t -> concat(List.of(t.subject()), getAlternatives(t));
            case Term.Instrumented t -> concat(t.values(), List.of(t.body()));
        };
    }

    private static List<Term> concat(List<Term> first, List<Term> second) {
        if (first.isEmpty()) {
            return second;
        }
        List<Term> terms = new ArrayList<>(first.size() + second.size());
        terms.addAll(first);
        terms.addAll(second);
        return terms;
    }

    /** Applies {@code mapper} to each child of {@code term}. Returns the same instance if no child changed. */
    @SuppressWarnings("ReferenceEquality")
    public static Term mapChildren(Term term, UnaryOperator<Term> mapper) {
        boolean[] changed = {false};
        UnaryOperator<Term> trackingMapper = child -> {
            Term replacement = mapper.apply(child);
            changed[0] |= replacement != child;
            return replacement;
        };
        Term rebuilt = rebuildTerm(term, trackingMapper);
        return changed[0] ? rebuilt : term;
    }

    /** Returns {@code roots} and all their subterms in pre-order, each instance once. */
    public static List<Term> listSubterms(List<Term> roots) {
        List<Term> subterms = new ArrayList<>();
        Set<Term> visited = Collections.newSetFromMap(new IdentityHashMap<>());
        roots.forEach(root -> collectSubterms(root, visited, subterms));
        return subterms;
    }

    public static <T extends Term> List<T> listSubterms(Term root, Class<T> termClass) {
        return listSubterms(List.of(root)).stream()
                .filter(termClass::isInstance)
                .map(termClass::cast)
                .toList();
    }

    /** Returns the sorted indices of the variables that {@code roots} read, other than in {@code x' = x}. */
    public static int[] findReadVariables(List<Term> roots) {
        List<Term> subterms = listSubterms(roots);
        Set<Term> identityReads = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Term term : subterms) {
            if (term instanceof Term.Assign assign && assign.isIdentity()) {
                identityReads.add(assign.value());
            }
        }
        return subterms.stream()
                .filter(term -> term instanceof Term.Read && !identityReads.contains(term))
                .mapToInt(read -> ((Term.Read) read).variable().index())
                .distinct()
                .sorted()
                .toArray();
    }

    /** Returns the branches of an {@code any}, {@code if} or {@code match}; empty for other terms. */
    public static List<Term> getAlternatives(Term term) {
        if (term instanceof Term.Any any) {
            return any.branches();
        }
        if (term instanceof Term.If conditional) {
            return List.of(conditional.then(), conditional.otherwise());
        }
        return term instanceof Term.Match match
                ? match.cases().stream().map(Term.Case::body).toList()
                : List.of();
    }

    /** Compares by identity, which distinguishes structurally equal nodes of a term tree. */
    @SuppressWarnings("ReferenceEquality")
    public static boolean isSameInstance(Term first, Term second) {
        return first == second;
    }

    private static void collectSubterms(Term term, Set<Term> visited, List<Term> subterms) {
        if (visited.add(term)) {
            subterms.add(term);
            getChildren(term).forEach(child -> collectSubterms(child, visited, subterms));
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private static Term rebuildTerm(Term term, UnaryOperator<Term> mapper) {
        int id = term.id();
        return switch (term) {
            case Term.Literal _, Term.Local _, Term.Read _, Term.Failure _ -> term;
            case Term.Builtin t -> new Term.Builtin(id, t.operator(), mapAll(t.arguments(), mapper));
            case Term.Call t -> {
                List<Term> arguments = mapAll(t.arguments(), mapper);
                Term body = mapper.apply(t.routine().getBody());
                yield new Term.Call(
                        id,
                        body == t.routine().getBody()
                                ? t.routine()
                                : t.routine().withBody(body),
                        arguments,
                        t.types());
            }
            case Term.Assign t -> new Term.Assign(id, t.variable(), mapper.apply(t.value()));
            case Term.Lambda t -> new Term.Lambda(id, t.parameters(), mapper.apply(t.body()));
            case Term.Let t -> new Term.Let(id, t.binder(), mapper.apply(t.value()), mapper.apply(t.body()));
            case Term.Nondet t -> new Term.Nondet(id, t.binder(), mapper.apply(t.set()), mapper.apply(t.body()));
            case Term.If t ->
                new Term.If(id, mapper.apply(t.condition()), mapper.apply(t.then()), mapper.apply(t.otherwise()));
            case Term.Match t -> {
                Term subject = mapper.apply(t.subject());
                List<Term.Case> cases = new ArrayList<>();
                t.cases().forEach(c -> cases.add(new Term.Case(c.label(), c.payload(), mapper.apply(c.body()))));
                yield new Term.Match(id, subject, cases);
            }
            case Term.All t -> new Term.All(id, mapAll(t.conjuncts(), mapper));
            case Term.Any t -> new Term.Any(id, mapAll(t.branches(), mapper));
            case Term.Instrumented t ->
                new Term.Instrumented(id, t.tag(), mapAll(t.values(), mapper), mapper.apply(t.body()));
        };
    }

    private static List<Term> mapAll(List<Term> terms, UnaryOperator<Term> mapper) {
        List<Term> mapped = new ArrayList<>(terms.size());
        terms.forEach(term -> mapped.add(mapper.apply(term)));
        return mapped;
    }
}
