package dev.quintmbt.smt.execution;

import dev.quintmbt.core.term.Variable;
import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.value.SymbolicValue;
import java.util.Map;

/**
 * The encoding of an action or a predicate in one state.
 *
 * @param holds whether the action is enabled, or the predicate true, without an error
 * @param fails whether evaluation raises a run-time error
 * @param nextState the assigned variables, meaningful where {@code holds} is true
 * @param events the condition under which each event occurs, in evaluation order
 */
public record Execution(Expr holds, Expr fails, Map<Variable, SymbolicValue> nextState, Map<Event, Expr> events) {}
