package dev.quintmbt.core.eval;

import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.FunctionSet;
import dev.quintmbt.core.value.Value;
import java.util.List;

/**
 * Compiles actions in continuation-passing style, so that an enumeration can backtrack to a choice when its
 * continuation returns. There is no undo log: Quint makes all branches of a choice assign the same variables.
 */
final class ActionCompiler {
    private final TermCompiler compiler;

    ActionCompiler(TermCompiler compiler) {
        this.compiler = compiler;
    }

    /** Returns a condition that is true if the action {@code term} and then {@code continuation} are true. */
    @SuppressWarnings("ReferenceEquality")
    Condition compile(Term term, Condition continuation) {
        if (!compiler.getAnalysis().hasActionEffect(term)) {
            return compileGuard(term, continuation);
        } else if (term instanceof Term.Assign assign) {
            return compileAssignment(assign, continuation);
        } else if (term instanceof Term.All all) {
            return compileSequence(all.conjuncts(), continuation);
        } else if (term instanceof Term.Any || term instanceof Term.Nondet) {
            return compiler.getMode() == Mode.ENUMERATE && continuation != Condition.TRUE
                    ? compileChoice(term, continuation, Mode.ENUMERATE)
                    : ConditionCompiler.createConjunction(compileCommittedChoice(term), continuation);
        } else if (term instanceof Term.If conditional) {
            Condition condition = compiler.compileCondition(conditional.condition());
            Condition then = compile(conditional.then(), continuation);
            Condition otherwise = compile(conditional.otherwise(), continuation);
            return f -> condition.test(f) ? then.test(f) : otherwise.test(f);
        } else if (term instanceof Term.Match match) {
            MatchNode matchNode = compiler.compileMatch(match);
            Condition[] arms = compileEach(Terms.getAlternatives(match), continuation);
            return f -> arms[matchNode.selectCase(f)].test(f);
        } else if (term instanceof Term.Builtin builtin) {
            return ConditionCompiler.createConjunction(new RunCompiler(compiler).compile(builtin), continuation);
        }
        BindingPrologue prologue = compiler.compilePrologue(term);
        return prologue.wrapCondition(compile(prologue.getBody(), continuation));
    }

    /** Compiles a choice that commits to its first success: a false continuation does not backtrack into it. */
    private Condition compileCommittedChoice(Term term) {
        if (compiler.getMode() != Mode.ENUMERATE) {
            return compileChoice(term, Condition.TRUE, compiler.getMode());
        }
        Condition untilFirstSuccess = compileChoice(term, Condition.TRUE, Mode.ENUMERATE);
        return f -> {
            f.getEnumeration().domainSampler().getSampledSites().add(term.id());
            return untilFirstSuccess.test(f);
        };
    }

    private Condition compileChoice(Term term, Condition continuation, Mode mode) {
        if (term instanceof Term.Nondet nondet) {
            Node domain = compiler.compileValue(nondet.set());
            Node set = compiler.hasOption(TermCompiler.Option.QUINT_COSTS)
                    ? f -> addQuintNondetCost(domain.eval(f), f)
                    : domain;
            int slot = compiler.bindSlot(nondet.binder());
            Condition body = compiler.compileInRepeatedContext(() -> compile(nondet.body(), continuation));
            NondetNode nondetNode = new NondetNode(
                    nondet.id(),
                    set,
                    new CompiledLambda<>(slot, body, compiler.getAnalysis().estimateCost(nondet.body())));
            return switch (mode) {
                case SAMPLE -> nondetNode::sampleChoice;
                case GUIDED ->
                    f -> nondetNode.sampleGuidedChoice(f, nondet.binder().getName());
                case REPLAY -> nondetNode::replayChoice;
                case ENUMERATE -> nondetNode::enumerateChoices;
            };
        }
        AnyNode anyNode = new AnyNode(term.id(), compileEach(Terms.getAlternatives(term), continuation));
        return switch (mode) {
            case SAMPLE -> anyNode::sampleChoice;
            case GUIDED -> anyNode::sampleGuidedChoice;
            case REPLAY -> anyNode::replayChoice;
            case ENUMERATE -> anyNode::enumerateChoices;
        };
    }

    /** Compiles each conjunct as a separate guard, so that the id of the false one can be reported. */
    private Condition compileGuard(Term term, Condition continuation) {
        if (term instanceof Term.All all) {
            return compileSequence(all.conjuncts(), continuation);
        }
        if (term instanceof Term.Builtin and && and.operator() == Operator.AND) {
            return compileSequence(and.arguments(), continuation);
        }
        Condition condition = compiler.compileCondition(term);
        int id = term.id();
        return f -> condition.test(f) ? continuation.test(f) : f.recordFailedGuard(id);
    }

    private Condition compileSequence(List<Term> conjuncts, Condition continuation) {
        Condition code = continuation;
        for (int i = conjuncts.size() - 1; i >= 0; i--) {
            int end = i + 1;
            while (i > 0 && isCopy(conjuncts.get(i)) && isCopy(conjuncts.get(i - 1))) {
                i--;
            }
            code = isCopy(conjuncts.get(i))
                    ? compileCopies(conjuncts.subList(i, end), code)
                    : compile(conjuncts.get(i), code);
        }
        return code;
    }

    private static boolean isCopy(Term term) {
        return term instanceof Term.Assign assign && assign.isIdentity();
    }

    /** Compiles consecutive assignments {@code x' = x}, which are most of an action's, to one node. */
    private Condition compileCopies(List<Term> copies, Condition continuation) {
        int[] indexes = new int[copies.size()];
        Node[] reads = new Node[copies.size()];
        for (int i = 0; i < indexes.length; i++) {
            Term.Assign assign = (Term.Assign) copies.get(i);
            indexes[i] = assign.variable().index();
            reads[i] = compiler.compileValue(assign.value());
        }
        return f -> {
            for (int i = 0; i < indexes.length; i++) {
                f.nextState[indexes[i]] = reads[i].eval(f);
            }
            return continuation.test(f);
        };
    }

    private Condition compileAssignment(Term.Assign assign, Condition continuation) {
        int index = assign.variable().index();
        Node value = compiler.compileValue(assign.value());
        return f -> {
            Value assigned = value.eval(f);
            f.nextState[index] = assigned;
            return continuation.test(f);
        };
    }

    private Condition[] compileEach(List<Term> terms, Condition continuation) {
        return terms.stream().map(term -> compile(term, continuation)).toArray(Condition[]::new);
    }

    /** Models Quint's cost: it iterates to the chosen element, and materializes a nested {@code setOfMaps} range. */
    private static Value addQuintNondetCost(Value set, Frame frame) {
        if (set instanceof EnumeratedSet enumeratedSet) {
            frame.addCost(enumeratedSet.getCount() / 16);
        } else if (set instanceof FunctionSet functionSet && functionSet.getRange() instanceof FunctionSet range) {
            frame.addCost(100 * Math.min(range.getCount(), Integer.MAX_VALUE));
        }
        return set;
    }
}
