package dev.quintmbt.core.testgen;

import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.TermRewriter;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.type.Type;
import dev.quintmbt.core.value.IntValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Inserts probes at the conditions, comparisons, membership tests, matches and folds of an action. */
final class ProbeInstrumenter extends TermRewriter {
    private static final Set<Operator> COMPARISONS = Set.of(
            Operator.EQUAL,
            Operator.NOT_EQUAL,
            Operator.LESS,
            Operator.LESS_OR_EQUAL,
            Operator.GREATER,
            Operator.GREATER_OR_EQUAL);
    private static final Set<Operator> CONNECTIVES =
            Set.of(Operator.AND, Operator.OR, Operator.NOT, Operator.IMPLIES, Operator.IFF);
    private static final Set<Operator> FOLDS = Set.of(Operator.FOLD, Operator.FOLD_LEFT, Operator.FOLD_RIGHT);
    private static final Set<Operator> PREDICATES =
            Set.of(Operator.FILTER, Operator.SELECT, Operator.EXISTS, Operator.FORALL);

    private final EffectAnalysis analysis = new EffectAnalysis();
    private final Map<List<Object>, Probe> probes = new LinkedHashMap<>();

    List<Probe> getProbes() {
        return List.copyOf(probes.values());
    }

    @Override
    protected boolean shouldSkip(Term term) {
        return analysis.isConstant(term);
    }

    @Override
    protected Term replaceTerm(Term original, Term term) {
        return switch (term) {
            case Term.If branch ->
                new Term.If(term.id(), instrumentCondition(branch.condition()), branch.then(), branch.otherwise());
            case Term.Match match ->
                insertProbe(
                        match.subject().id(),
                        Probe.Kind.CASE,
                        null,
                        List.of(match.subject()),
                        (probe, values) -> new Term.Match(term.id(), values.get(0), match.cases()));
            case Term.All all ->
                new Term.All(
                        term.id(),
                        all.conjuncts().stream().map(this::instrumentCondition).toList());
            case Term.Any any when !analysis.hasActionEffect(any) -> Terms.mapChildren(any, this::instrumentCondition);
            case Term.Builtin builtin -> instrumentBuiltin(builtin);
            default -> term;
        };
    }

    private Term instrumentBuiltin(Term.Builtin term) {
        int id = term.id();
        Operator operator = term.operator();
        List<Term> arguments = term.arguments();
        if (CONNECTIVES.contains(operator)) {
            return new Term.Builtin(
                    id,
                    operator,
                    arguments.stream().map(this::instrumentCondition).toList());
        } else if (PREDICATES.contains(operator) && arguments.get(1) instanceof Term.Lambda lambda) {
            return new Term.Builtin(
                    id,
                    operator,
                    List.of(
                            arguments.get(0),
                            new Term.Lambda(lambda.id(), lambda.parameters(), instrumentCondition(lambda.body()))));
        } else if (COMPARISONS.contains(operator) || operator == Operator.CONTAINS || operator == Operator.IN) {
            boolean swapped = operator == Operator.IN;
            Operator normalizedOperator = swapped ? Operator.CONTAINS : operator;
            Probe.Kind kind = normalizedOperator == Operator.CONTAINS ? Probe.Kind.MEMBERSHIP : Probe.Kind.COMPARISON;
            List<Term> operands = swapped ? List.of(arguments.get(1), arguments.get(0)) : arguments;
            return insertProbe(
                    id,
                    kind,
                    normalizedOperator,
                    operands,
                    (probe, values) -> makeNegatable(probe, new Term.Builtin(id, normalizedOperator, values)));

        } else if (FOLDS.contains(operator) && !analysis.isConstant(arguments.get(0))) {
            return insertProbe(
                    arguments.get(0).id(),
                    Probe.Kind.SIZE,
                    operator,
                    arguments.subList(0, 1),
                    (probe, values) ->
                            new Term.Builtin(id, operator, List.of(values.get(0), arguments.get(1), arguments.get(2))));
        }
        return term;
    }

    /** Instruments the boolean {@code term}, unless nested probes already determine its value. */
    private Term instrumentCondition(Term term) {
        if (analysis.hasActionEffect(term) || analysis.isConstant(term) || isDeterminedByProbes(term)) {
            return term;
        }
        return insertProbe(
                term.id(),
                Probe.Kind.CONDITION,
                null,
                List.of(term),
                (probe, values) -> makeNegatable(probe, values.get(0)));
    }

    private static boolean isDeterminedByProbes(Term term) {
        return switch (term) {
            case Term.Builtin builtin ->
                CONNECTIVES.contains(builtin.operator()) || builtin.operator() == Operator.INVERTIBLE;
            case Term.Let let -> isDeterminedByProbes(let.body());
            case Term.Instrumented marker -> isDeterminedByProbes(marker.body());
            case Term.Call call -> isDeterminedByProbes(call.routine().getBody());
            case Term.All _, Term.Any _ -> true;
            default -> false;
        };
    }

    private static Term makeNegatable(Probe probe, Term condition) {
        return new Term.Builtin(
                probe.site(),
                Operator.INVERTIBLE,
                List.of(new Term.Literal(probe.site(), IntValue.of(probe.index())), condition));
    }

    /** Binds {@code terms} to locals, logs their values under a probe, and passes the locals to {@code body}. */
    private Term insertProbe(
            int site,
            Probe.Kind kind,
            @Nullable Operator operator,
            List<Term> terms,
            BiFunction<Probe, List<Term>, Term> body) {
        Probe probe =
                probes.computeIfAbsent(List.of(site, kind), key -> new Probe(probes.size(), site, kind, operator));
        List<Binder> binders =
                terms.stream().map(term -> new Binder("probed", Type.unit())).toList();
        List<Term> values = binders.stream()
                .<Term>map(binder -> new Term.Local(site, binder))
                .toList();
        Term result = new Term.Instrumented(site, probe, values, body.apply(probe, values));
        for (int i = terms.size() - 1; i >= 0; i--) {
            result = new Term.Let(site, binders.get(i), terms.get(i), result);
        }
        return result;
    }
}
