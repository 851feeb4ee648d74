package dev.quintmbt.core.temporal;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A term with the bindings of its free binders. A temporal operator evaluates its operand in other states, so the
 * parameters and {@code val}s around one are bound by name, as in TLA+.
 *
 * @param bindings null if {@code term} is already lowered, and has the same value in every state
 */
record Closure(Term term, @Nullable Map<Binder, Closure> bindings) {
    static Closure ofRoot(Term term) {
        return new Closure(term, Map.of());
    }

    static Closure ofLowered(Term term) {
        return new Closure(term, null);
    }

    /** Returns a closure of {@code subterm} with the same bindings. */
    Closure withTerm(Term subterm) {
        return new Closure(subterm, bindings);
    }

    Closure withBinding(Binder binder, Closure value) {
        Map<Binder, Closure> extended = new HashMap<>(requireNonNull(bindings));
        extended.put(binder, value);
        return new Closure(term, extended);
    }

    /** Returns the operand at {@code index} of a builtin. */
    Closure getOperand(int index) {
        return withTerm(((Term.Builtin) term).arguments().get(index));
    }

    List<Closure> listChildren() {
        return Terms.getChildren(term).stream().map(this::withTerm).toList();
    }

    /** Returns the body of a unary lambda, with its parameter bound to the lowered term {@code argument}. */
    Closure applyLambda(Term argument) {
        Term.Lambda lambda = (Term.Lambda) term;
        return withTerm(lambda.body()).withBinding(lambda.parameters().getFirst(), ofLowered(argument));
    }

    /** Unfolds the outermost locals, {@code val}s and calls, by name. */
    Closure unfold() {
        if (bindings == null) {
            return this;
        }
        return switch (term) {
            case Term.Local local ->
                requireNonNull(bindings.get(local.binder())).unfold();
            case Term.Let let ->
                withTerm(let.body())
                        .withBinding(let.binder(), withTerm(let.value()))
                        .unfold();
            case Term.Call call -> {
                Closure body = withTerm(call.routine().getBody());
                for (int i = 0; i < call.arguments().size(); i++) {
                    body = body.withBinding(
                            call.routine().getParameters().get(i),
                            withTerm(call.arguments().get(i)));
                }
                yield body.unfold();
            }
            default -> this;
        };
    }
}
