package dev.quintmbt.core.eval;

import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.Value;
import java.util.List;

/** Compiles the operators that chain actions into runs. */
final class RunCompiler {
    private final TermCompiler compiler;

    RunCompiler(TermCompiler compiler) {
        this.compiler = compiler;
    }

    Condition compile(Term.Builtin term) {
        List<Term> arguments = term.arguments();
        return switch (term.operator()) {
            case THEN -> compileThen(arguments.get(0), arguments.get(1));
            case EXPECT -> compileExpect(term.id(), arguments.get(0), arguments.get(1));
            case REPS ->
                compileReps(
                        term.id(),
                        compiler.compileValue(arguments.get(0)),
                        compiler.compilePredicate(arguments.get(1)));
            case FAIL -> compileFail(compiler.compileCondition(arguments.get(0)));
            // Quint's effect checker accepts a nondet without assignments in any expression.
            default -> {
                Condition condition = new ConditionCompiler(compiler).compile(term);
                yield condition != null ? condition : compileUnsupported(term);
            }
        };
    }

    private static Condition compileUnsupported(Term.Builtin term) {
        return f -> {
            throw new EvaluationException(
                    term.id(),
                    "An argument of " + term.operator().getSymbol()
                            + " cannot contain a nondet or an assignment. Use exists, or move the nondet to the start of the action.");
        };
    }

    private Condition compileThen(Term before, Term after) {
        Condition first = compiler.compileCondition(before);
        Condition second = compiler.compileCondition(after);
        int site = getLastAction(before).id();
        return f -> {
            if (!first.test(f)) {
                throw new EvaluationException(site, "The run cannot continue: this action is not enabled");
            }
            f.commitNextState();
            return second.test(f);
        };
    }

    private Condition compileExpect(int id, Term before, Term expectation) {
        Condition first = compiler.compileCondition(before);
        Condition expected = compiler.compileCondition(expectation);
        int site = getLastAction(before).id();
        return f -> {
            if (!first.test(f)) {
                throw new EvaluationException(site, "The run cannot continue: this action is not enabled");
            }
            Value[] assigned = f.nextState;
            f.setState(assigned);
            if (!expected.test(f)) {
                f.nextState = assigned;
                f.commitNextState();
                throw new EvaluationException(id, "The expected condition does not hold");
            }
            f.nextState = assigned.clone();
            return true;
        };
    }

    private static Condition compileReps(int id, Node repetitionCount, CompiledLambda<Condition> body) {
        return f -> {
            long count = ((IntValue) repetitionCount.eval(f)).toClampedLong();
            if (count <= 0) {
                f.skipStep();
            }
            for (long i = 0; i < count; i++) {
                if (i > 0) {
                    f.commitNextState();
                }
                f.slots[body.slot()] = IntValue.of(i);
                f.addCost(body.cost());
                if (!body.code().test(f)) {
                    throw new EvaluationException(
                            id, "The run cannot continue: repetition " + (i + 1) + " is not enabled");
                }
            }
            return true;
        };
    }

    @SuppressWarnings("ReferenceEquality")
    private static Condition compileFail(Condition action) {
        return f -> {
            Value[] stateBefore = f.state;
            Value[] assignedBefore = f.nextState.clone();
            if (action.test(f)) {
                return false;
            }
            f.nextState = f.state == stateBefore ? assignedBefore : new Value[assignedBefore.length];
            if (f.log != null) {
                f.log.getEntries().add(new EvaluationLog.ActionRefused());
            }
            return true;
        };
    }

    private static Term getLastAction(Term run) {
        return run instanceof Term.Builtin then && then.operator() == Operator.THEN
                ? then.arguments().get(1)
                : run;
    }
}
