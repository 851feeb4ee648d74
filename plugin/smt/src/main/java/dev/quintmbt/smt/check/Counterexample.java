package dev.quintmbt.smt.check;

import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.Transition;
import java.util.List;

/**
 * A failure that the concrete evaluator confirmed.
 *
 * @param isMinimal whether its picks are proved to be the smallest
 */
public record Counterexample(CheckFailure failure, List<Transition> transitions, boolean isMinimal) {}
