package dev.quintmbt.core.simulation;

import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.eval.EvaluationLog;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.PropertyCheck;
import dev.quintmbt.core.transition.TransitionRelation;
import dev.quintmbt.core.value.SplitMix64Random;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Random simulation of a model, as in Quint's simulator. The seed alone determines the trace. */
public final class Simulator {
    private final TransitionRelation relation;

    /**
     * @param stateCount the length of the trace: 0 if init was not enabled
     * @param path the choices of each step; empty unless {@code recordsPath} was true
     */
    public record Result(int stateCount, @Nullable CheckFailure failure, List<List<Choice>> path) {}

    public Simulator(TransitionRelation relation) {
        this.relation = relation;
    }

    /** @param observed receives the indexes of the observations that hold in some state of the trace */
    public Result simulateTrace(long seed, int maxSteps, boolean recordsPath, BitSet observed) {
        PropertyCheck properties = relation.getProperties(Mode.SAMPLE);
        Frame frame = relation.newFrame(Mode.SAMPLE).withRandom(new SplitMix64Random(seed));
        List<List<Choice>> path = recordsPath ? new ArrayList<>() : List.of();
        int stateCount = 0;
        try {
            while (stateCount <= maxSteps) {
                EvaluationLog log = recordsPath ? new EvaluationLog() : null;
                if (!relation.advanceFrame(frame.withLog(log), stateCount == 0)) {
                    break;
                }
                stateCount++;
                if (log != null) {
                    path.add(log.getChoices());
                }
                CheckFailure failure = properties.checkState(frame, observed);
                if (failure != null) {
                    return new Result(stateCount, failure, path);
                }
            }
            return new Result(stateCount, null, path);
        } catch (EvaluationException e) {
            return new Result(stateCount, CheckFailure.EvaluationError.of(e, relation.getModel()), path);
        }
    }
}
