package dev.quintmbt.core.eval;

import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.value.Value;
import java.util.Optional;

/** Evaluates terms that read no variable or parameter. */
public final class ConstantFolder {
    private ConstantFolder() {}

    /** Returns empty if {@code constant} raises an error, which is reported only if the spec evaluates the term. */
    public static Optional<Value> evaluateConstant(Term constant) {
        return evaluateConstant(constant, new TermCompiler(Mode.SAMPLE, 0), Long.MAX_VALUE);
    }

    /** Also returns empty if the evaluation costs more than {@code budget}. */
    public static Optional<Value> evaluateConstant(Term constant, long budget) {
        // Without this option, the cost of constants is not counted.
        return evaluateConstant(constant, new TermCompiler(Mode.SAMPLE, 0, TermCompiler.Option.QUINT_COSTS), budget);
    }

    private static Optional<Value> evaluateConstant(Term constant, TermCompiler compiler, long budget) {
        Node node = compiler.compileValue(constant);
        Frame frame = compiler.newFrame();
        frame.setBudget(budget);
        try {
            return Optional.of(frame.evaluateNode(node));
        } catch (EvaluationException | BudgetExceededException _) {
            return Optional.empty();
        }
    }
}
