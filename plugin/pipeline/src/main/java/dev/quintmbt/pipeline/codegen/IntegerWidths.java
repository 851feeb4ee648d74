package dev.quintmbt.pipeline.codegen;

import dev.quintmbt.core.eval.ConstantFolder;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.UnboundedIntSet;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueStructure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Selects {@code long} or {@code BigInteger} for a model's integers, and detects {@code long} overflow in values. */
final class IntegerWidths {
    private static final Set<Operator> ARITHMETIC = Set.of(
            Operator.ADD,
            Operator.SUBTRACT,
            Operator.MULTIPLY,
            Operator.DIVIDE,
            Operator.MODULO,
            Operator.POWER,
            Operator.NEGATE);
    private static final Set<Operator> SET_CONSTRUCTORS = Set.of(
            Operator.TUPLES, Operator.SET_OF_MAPS, Operator.POWERSET, Operator.ALL_LISTS_UP_TO, Operator.ALL_LISTS);

    private IntegerWidths() {}

    /** Whether {@code model} samples {@code Int} or {@code Nat}, or has a constant outside the {@code long} range. */
    static boolean needsBigInteger(Model model) {
        List<Term> roots = new ArrayList<>(List.of(
                model.requireStateMachine().init().term(),
                model.requireStateMachine().step().term()));
        model.requireStateMachine().invariants().forEach(part -> roots.add(part.term()));
        model.tests().forEach(part -> roots.add(part.term()));
        EffectAnalysis analysis = new EffectAnalysis();
        Set<Term> visited = Collections.newSetFromMap(new IdentityHashMap<>());
        return roots.stream().anyMatch(root -> needsBigInteger(root, analysis, visited));
    }

    private static boolean needsBigInteger(Term term, EffectAnalysis analysis, Set<Term> visited) {
        if (!visited.add(term)) {
            return false;
        }
        boolean isLiteralOrArithmetic = term instanceof Term.Literal
                || (term instanceof Term.Builtin builtin && ARITHMETIC.contains(builtin.operator()));
        if (isLiteralOrArithmetic && analysis.isConstant(term)) {
            return ConstantFolder.evaluateConstant(term).orElse(null) instanceof IntValue number && !number.fitsLong();
        }
        return (term instanceof Term.Nondet nondet && isUnbounded(nondet.set()))
                || Terms.getChildren(term).stream().anyMatch(child -> needsBigInteger(child, analysis, visited));
    }

    private static boolean isUnbounded(Term set) {
        if (set instanceof Term.Literal literal) {
            return literal.value() instanceof UnboundedIntSet;
        }
        boolean dependsOnOperands = set instanceof Term.Call
                || set instanceof Term.If
                || (set instanceof Term.Builtin builtin && SET_CONSTRUCTORS.contains(builtin.operator()));
        return dependsOnOperands && Terms.getChildren(set).stream().anyMatch(IntegerWidths::isUnbounded);
    }

    /** Returns the first integer in {@code value} that is outside the {@code long} range. */
    static Optional<Value> findLongOverflow(Value value) {
        if (value instanceof IntValue number) {
            return number.fitsLong() ? Optional.empty() : Optional.of(value);
        }
        for (Value part : ValueStructure.getChildren(value)) {
            Optional<Value> overflow = findLongOverflow(part);
            if (overflow.isPresent()) {
                return overflow;
            }
        }
        return Optional.empty();
    }
}
