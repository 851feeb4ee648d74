package dev.quintmbt.core.mutation;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.source.Sites;
import dev.quintmbt.core.source.SourcePrinter;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.TermRewriter;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A first-order mutation of a spec.
 *
 * @param site the id of the mutated expression
 */
public record Mutation(int site, String description, Class<? extends Term> target, UnaryOperator<Term> change) {
    private static final Map<Operator, List<Operator>> OPERATOR_REPLACEMENTS = Map.ofEntries(
            Map.entry(Operator.LESS, List.of(Operator.LESS_OR_EQUAL, Operator.GREATER)),
            Map.entry(Operator.LESS_OR_EQUAL, List.of(Operator.LESS, Operator.GREATER_OR_EQUAL)),
            Map.entry(Operator.GREATER, List.of(Operator.GREATER_OR_EQUAL, Operator.LESS)),
            Map.entry(Operator.GREATER_OR_EQUAL, List.of(Operator.GREATER, Operator.LESS_OR_EQUAL)),
            Map.entry(Operator.EQUAL, List.of(Operator.NOT_EQUAL)),
            Map.entry(Operator.NOT_EQUAL, List.of(Operator.EQUAL)),
            Map.entry(Operator.ADD, List.of(Operator.SUBTRACT)),
            Map.entry(Operator.SUBTRACT, List.of(Operator.ADD)),
            Map.entry(Operator.MULTIPLY, List.of(Operator.ADD)),
            Map.entry(Operator.DIVIDE, List.of(Operator.MULTIPLY)),
            Map.entry(Operator.MODULO, List.of(Operator.DIVIDE)),
            Map.entry(Operator.AND, List.of(Operator.OR)),
            Map.entry(Operator.OR, List.of(Operator.AND)),
            Map.entry(Operator.UNION, List.of(Operator.EXCLUDE)),
            Map.entry(Operator.EXCLUDE, List.of(Operator.UNION)),
            Map.entry(Operator.INTERSECT, List.of(Operator.UNION)),
            Map.entry(Operator.EXISTS, List.of(Operator.FORALL)),
            Map.entry(Operator.FORALL, List.of(Operator.EXISTS)));
    private static final Set<Operator> INTEGER_OPERATORS = Set.of(
            Operator.LESS,
            Operator.LESS_OR_EQUAL,
            Operator.GREATER,
            Operator.GREATER_OR_EQUAL,
            Operator.EQUAL,
            Operator.NOT_EQUAL,
            Operator.ADD,
            Operator.SUBTRACT,
            Operator.MULTIPLY,
            Operator.DIVIDE,
            Operator.MODULO);

    /**
     * Returns the mutations of the step action and the operators that it calls, in source order. Constant expressions
     * define the model's bounds and are not mutated.
     *
     * @param printer prints the expressions that have no text of their own in the source
     */
    public static List<Mutation> generateMutations(Model model, SourcePrinter printer) {
        EffectAnalysis analysis = new EffectAnalysis();

        Set<Integer> initAssignmentIds =
                Terms.listSubterms(model.requireStateMachine().init().term(), Term.Assign.class).stream()
                        .map(Term::id)
                        .collect(Collectors.toSet());
        Map<List<Object>, Mutation> mutationsByKey = new LinkedHashMap<>();
        for (Term term :
                Terms.listSubterms(List.of(model.requireStateMachine().step().term()))) {
            if (!analysis.isConstant(term) && !initAssignmentIds.contains(term.id())) {
                generateForTerm(term, analysis, id -> quoteSource(model, printer, id))
                        .forEach(mutation -> mutationsByKey.putIfAbsent(
                                List.of(Sites.toSourceId(mutation.site), mutation.description), mutation));
            }
        }
        return mutationsByKey.values().stream()
                .sorted(Comparator.comparingInt(Mutation::site))
                .toList();
    }

    private static String quoteSource(Model model, SourcePrinter printer, int site) {
        String excerpt = model.sourceMap().getExcerpt(site);
        return "`" + Strings.abbreviate(excerpt.isEmpty() ? printer.printExpression(site) : excerpt, 80) + "`";
    }

    private static List<Mutation> generateForTerm(Term term, EffectAnalysis analysis, IntFunction<String> quoteSource) {
        List<Mutation> mutations = new ArrayList<>();
        int id = term.id();
        if (term instanceof Term.Assign assign && !assign.isIdentity()) {
            mutations.add(new Mutation(
                    id,
                    "drop the update " + quoteSource.apply(id),
                    Term.Assign.class,
                    original -> new Term.Assign(
                            id,
                            ((Term.Assign) original).variable(),
                            new Term.Read(id, ((Term.Assign) original).variable()))));
        } else if (term instanceof Term.If conditional && !analysis.isConstant(conditional.condition())) {
            for (BoolValue value : List.of(BoolValue.TRUE, BoolValue.FALSE)) {
                mutations.add(replaceWithConstant(
                        conditional.condition(),
                        "take " + quoteSource.apply(conditional.condition().id()) + " as always " + value,
                        value));
            }
        } else if (term instanceof Term.All all) {
            all.conjuncts().stream()
                    .filter(guard -> !analysis.hasActionEffect(guard))
                    .forEach(guard -> mutations.add(replaceWithConstant(
                            guard, "drop the guard " + quoteSource.apply(guard.id()), BoolValue.TRUE)));
        } else if (term instanceof Term.Builtin builtin) {
            Operator operator = builtin.operator();
            for (Operator replacement : OPERATOR_REPLACEMENTS.getOrDefault(operator, List.of())) {
                mutations.add(new Mutation(
                        id,
                        "change " + operator.getSymbol() + " to " + replacement.getSymbol() + " in "
                                + quoteSource.apply(id),
                        Term.Builtin.class,
                        original -> new Term.Builtin(id, replacement, ((Term.Builtin) original).arguments())));
            }
            for (Term argument : builtin.arguments()) {
                if (operator == Operator.AND || operator == Operator.OR) {
                    mutations.add(replaceWithConstant(
                            argument,
                            "drop " + quoteSource.apply(argument.id()) + " from its " + operator.getSymbol(),
                            BoolValue.of(operator == Operator.AND)));
                } else if (INTEGER_OPERATORS.contains(operator)
                        && argument instanceof Term.Literal literal
                        && literal.value() instanceof IntValue number) {
                    Stream.of(number.plus(IntValue.of(1)), number.minus(IntValue.of(1)))
                            .forEach(adjacentValue -> mutations.add(replaceWithConstant(
                                    argument,
                                    "change " + number + " to " + adjacentValue + " in " + quoteSource.apply(id),
                                    adjacentValue)));
                }
            }
        }
        return mutations;
    }

    private static Mutation replaceWithConstant(Term term, String description, Value value) {
        return new Mutation(
                Sites.toSourceId(term.id()),
                description,
                term.getClass(),
                original -> new Term.Literal(term.id(), value));
    }

    /** Returns a copy of {@code model} with this mutation applied to every term that derives from {@code site}. */
    Model apply(Model model) {
        return model.rewriteTerms(createRewriter()::rewrite);
    }

    TermRewriter createRewriter() {
        return new TermRewriter() {
            @Override
            protected Term replaceTerm(Term original, Term rebuilt) {
                return Sites.toSourceId(rebuilt.id()) == site && target.isInstance(rebuilt)
                        ? change.apply(rebuilt)
                        : rebuilt;
            }
        };
    }
}
