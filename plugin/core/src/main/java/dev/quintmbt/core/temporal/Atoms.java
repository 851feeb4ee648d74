package dev.quintmbt.core.temporal;

import dev.quintmbt.core.eval.Condition;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.eval.TermCompiler;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/** The compiled atoms of a model's formulas. Add all on one thread before creating an evaluator. */
final class Atoms {
    static final int NONE = -1;

    private final int width;
    private final TermCompiler compiler;
    private final EffectAnalysis analysis = new EffectAnalysis();
    private final List<Atom> atoms = new ArrayList<>();
    private final BitSet stepAtoms = new BitSet();

    private record Atom(Condition code, int cost, int precondition) {}

    Atoms(int width) {
        this.width = width;
        this.compiler = new TermCompiler(Mode.SAMPLE, 0, TermCompiler.Option.DETECT_FOLD_ORDER);
    }

    /**
     * Returns the index of a new atom.
     *
     * @param predicate a result of {@link StepLowering}
     * @param precondition an earlier atom on the state that {@code predicate} implies, or {@link #NONE}
     */
    int addAtom(Term predicate, int precondition) {
        stepAtoms.set(
                atoms.size(),
                Terms.listSubterms(predicate, Term.Read.class).stream()
                        .anyMatch(read -> read.variable().index() >= width));
        atoms.add(new Atom(compiler.compileCondition(predicate), analysis.estimateCost(predicate), precondition));
        return atoms.size() - 1;
    }

    /** Whether {@code atom} reads the next state. */
    boolean isStepAtom(int atom) {
        return stepAtoms.get(atom);
    }

    boolean hasStepAtom(Formula formula) {
        return formula.collectAtoms(new BitSet()).intersects(stepAtoms);
    }

    int getPrecondition(int atom) {
        return atoms.get(atom).precondition();
    }

    Evaluator createEvaluator(long budget) {
        Evaluator evaluator = new Evaluator();
        evaluator.frame.setBudget(budget);
        return evaluator;
    }

    /** Evaluates atoms on one step at a time. Not thread-safe. */
    final class Evaluator implements IntPredicate {
        final Frame frame = compiler.newFrame();
        private final Value[] statePair = new Value[2 * width];

        void setStep(Value[] source, Value[] target) {
            System.arraycopy(source, 0, statePair, 0, width);
            System.arraycopy(target, 0, statePair, width, width);
            frame.resetToState(statePair);
        }

        @Override
        public boolean test(int index) {
            Atom atom = atoms.get(index);
            frame.addCost(atom.cost());
            return frame.evaluatePredicate(atom.code());
        }
    }
}
