package dev.quintmbt.smt.execution;

import dev.quintmbt.core.eval.ConstantFolder;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import dev.quintmbt.smt.value.SymbolicValue;
import dev.quintmbt.smt.value.UnsupportedException;
import dev.quintmbt.smt.value.ValueAlgebra;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/** Encodes actions and predicates as formulas. Not thread-safe. */
public final class SymbolicExecutor {
    private final ValueAlgebra values = new ValueAlgebra(new ExprFactory());
    private final EffectAnalysis analysis = new EffectAnalysis();
    private final IdentityHashMap<Term, Optional<Value>> constants = new IdentityHashMap<>();
    private final long sizeLimit;
    private long termCount;

    /** @param sizeLimit the limit on the evaluated terms plus the formula nodes, over all calls */
    public SymbolicExecutor(long sizeLimit) {
        this.sizeLimit = sizeLimit;
    }

    public ValueAlgebra getValues() {
        return values;
    }

    /**
     * @param term an action or a predicate
     * @throws UnsupportedException if {@code term} has no encoding in {@code state} within the size limit
     */
    public Execution execute(Term term, Map<Variable, SymbolicValue> state) {
        ExprFactory factory = values.getFactory();
        Interpreter interpreter = new Interpreter(this, state);
        PathContext.Recording<ActionInterpreter.Outcome> recording =
                interpreter.path.recordApart(() -> new ActionInterpreter(interpreter).execute(term, Bindings.EMPTY));
        ActionInterpreter.Outcome outcome = Objects.requireNonNullElse(
                recording.value(), new ActionInterpreter.Outcome(factory.of(false), Map.of()));
        Expr fails = recording.events().getOrDefault(new Event.Failure(), factory.of(false));
        return new Execution(
                factory.and(outcome.enabled(), factory.not(fails)), fails, outcome.assignments(), recording.events());
    }

    EffectAnalysis getAnalysis() {
        return analysis;
    }

    /** Returns empty if {@code term} raises an error. */
    Optional<Value> evaluateConstant(Term term) {
        return term instanceof Term.Literal literal
                ? Optional.of(literal.value())
                : constants.computeIfAbsent(term, ConstantFolder::evaluateConstant);
    }

    void chargeTerm() {
        if (++termCount + values.getFactory().getNodeCount() > sizeLimit) {
            throw new UnsupportedException("an encoding that exceeds the size limit");
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }
}
