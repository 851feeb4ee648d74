package dev.quintmbt.quint.backend;

import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.value.UnboundedIntSet;
import dev.quintmbt.quint.link.LinkedSpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Statically detects the constructs that Quint 0.35.1's evaluator does not support or evaluates incorrectly. */
public final class QuintCompatibility {
    private QuintCompatibility() {}

    /** Returns the reason why only the engine can evaluate {@code model}, if there is one. */
    public static Optional<String> findUnsupportedConstruct(Model model, LinkedSpec linkedSpec) {
        List<Model.NamedTerm> roots = new ArrayList<>(model.tests());
        if (model.hasStateMachine()) {
            roots.addAll(model.requireStateMachine().getNamedTerms());
        }

        return Terms.listSubterms(roots.stream().map(Model.NamedTerm::term).toList()).stream()
                .flatMap(term -> describeUnsupported(term)
                        .map(construct -> "Quint's evaluator does not support " + construct + " ("
                                + model.sourceMap().findLocation(term.id()) + ")")
                        .stream())
                .findFirst()
                .or(() -> findMergedInstances(model, linkedSpec));
    }

    private static Optional<String> describeUnsupported(Term term) {
        if (term instanceof Term.Nondet nondet
                && unwrap(nondet.set()) instanceof Term.Builtin product
                && product.operator() == Operator.TUPLES
                && product.arguments().stream()
                        .anyMatch(factor ->
                                unwrap(factor) instanceof Term.Builtin inner && inner.operator() == Operator.TUPLES)) {
            return Optional.of("a nondet over nested tuples");
        }
        if (!(term instanceof Term.Builtin builtin)) {
            return Optional.empty();
        }
        boolean hasInfiniteArgument = builtin.arguments().stream()
                .anyMatch(argument ->
                        unwrap(argument) instanceof Term.Literal literal && literal.value() instanceof UnboundedIntSet);
        return Optional.ofNullable(
                switch (builtin.operator()) {
                    case CHOOSE_SOME, ALL_LISTS -> builtin.operator().getSymbol();
                    case INTERSECT, EXCLUDE, IS_FINITE ->
                        hasInfiniteArgument ? builtin.operator().getSymbol() + " with an infinite set" : null;

                    default -> null;
                });
    }

    private static Term unwrap(Term term) {
        return term instanceof Term.Call call && call.arguments().isEmpty()
                ? unwrap(call.routine().getBody())
                : term;
    }

    /** Quint keys a variable by its innermost instance only, so variables of nested instances can collide. */
    private static Optional<String> findMergedInstances(Model model, LinkedSpec linkedSpec) {
        Set<List<Object>> keys = new HashSet<>();
        return model.variables().stream()
                .filter(variable ->
                        !keys.add(List.of(variable.symbol().site(), linkedSpec.getQuintNamespaces(variable.symbol()))))
                .findFirst()
                .map(variable -> "Quint's evaluator merges the nested instances of module "
                        + variable.symbol().module());
    }
}
