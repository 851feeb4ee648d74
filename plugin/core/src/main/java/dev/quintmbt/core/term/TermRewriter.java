package dev.quintmbt.core.term;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rewrites terms bottom-up. A shared operator definition is rewritten once, and stays shared. */
public abstract class TermRewriter {
    private final Map<OperatorDefinition, OperatorDefinition> rewrittenOperators = new HashMap<>();

    /** Returns the replacement for {@code original}, given {@code rebuilt}, which has the rewritten children. */
    protected abstract Term replaceTerm(Term original, Term rebuilt);

    /** Whether to leave {@code term} and its subterms unchanged. */
    protected boolean shouldSkip(Term term) {
        return false;
    }

    public final Term rewrite(Term term) {
        if (shouldSkip(term)) {
            return term;
        }
        if (term instanceof Term.Call call && call.routine().isShared()) {
            List<Term> arguments = call.arguments().stream().map(this::rewrite).toList();
            return replaceTerm(
                    term, new Term.Call(call.id(), rewriteSharedOperator(call.routine()), arguments, call.types()));
        }
        if (term instanceof Term.Instrumented instrumented) {
            // The logged values only duplicate subterms of the body, so they are not rewritten.
            return new Term.Instrumented(
                    instrumented.id(), instrumented.tag(), instrumented.values(), rewrite(instrumented.body()));
        }
        return replaceTerm(term, Terms.mapChildren(term, this::rewrite));
    }

    private OperatorDefinition rewriteSharedOperator(OperatorDefinition operator) {
        OperatorDefinition rewritten = rewrittenOperators.get(operator);
        if (rewritten == null) {
            rewritten = new OperatorDefinition(
                    operator.getSource(), operator.getParameters(), rewrite(operator.getBody()), true);
            rewrittenOperators.put(operator, rewritten);
        }
        return rewritten;
    }
}
