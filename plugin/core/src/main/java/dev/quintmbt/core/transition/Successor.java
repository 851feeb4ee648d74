package dev.quintmbt.core.transition;

import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.eval.EvaluationLog;
import dev.quintmbt.core.value.Value;
import java.util.List;

/**
 * A successor state, with the choices that lead to it.
 *
 * @param markers the markers logged on the enumerated path, which identify the adapter calls
 */
@SuppressWarnings("ArrayRecordComponent")
public record Successor(List<Choice> choices, List<EvaluationLog.Marker> markers, Value[] state) {}
