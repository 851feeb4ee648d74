package dev.quintmbt.core.obligation;

import dev.quintmbt.core.action.CallLabeler;
import dev.quintmbt.core.eval.Condition;
import dev.quintmbt.core.eval.EvaluationLog;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.eval.TermCompiler;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.obligation.BranchInstrumenter.Arm;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionRelation;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Computes which obligations a transition exercises. Thread-safe. */
public final class ObligationMatcher {
    private final Map<String, Map<Arm, String>> idsByAction = new HashMap<>();
    private final Map<String, Condition> observations = new LinkedHashMap<>();
    private final Set<Integer> citedSites = new HashSet<>();
    private final TermCompiler compiler;
    private final TransitionRelation relation;

    public ObligationMatcher(Model model, CallLabeler labeler, ObligationIndex index) {
        for (ObligationIndex.Entry entry : index.arms()) {
            idsByAction
                    .computeIfAbsent(entry.action(), _ -> new HashMap<>())
                    .put(new Arm(entry.site(), entry.index()), entry.id());
            if (entry.index() < 0) {
                citedSites.add(entry.site());
            }
        }
        Model.TransitionSystem system = model.requireStateMachine();
        this.compiler = new TermCompiler(Mode.REPLAY, system.width());
        for (String id : index.observations()) {
            observations.put(
                    id,
                    compiler.compileCondition(
                            system.observations().get(observations.size()).term()));
        }
        this.relation = TransitionRelation.ofActions(model, system.init().term(), instrument(labeler.getMarkedStep()));
    }

    /** Adds the markers that {@link #findExercised(Transition, List)} reads to {@code action}. */
    Term instrument(Term action) {
        return new BranchInstrumenter(citedSites).rewrite(action);
    }

    /** @param from the source state, or null for an initial transition */
    public Set<String> findExercised(Value @Nullable [] from, Transition transition) {
        EvaluationLog evaluationLog = new EvaluationLog();
        if (from != null && !transition.isRefusal()) {
            relation.computeSuccessor(
                    relation.newFrame(Mode.REPLAY)
                            .withChoices(transition.choices(), null)
                            .withLog(evaluationLog),
                    from);
        }
        return findExercised(transition, EvaluationLog.extractMarkers(evaluationLog.getEntries()));
    }

    Set<String> findExercised(Transition transition, List<EvaluationLog.Marker> markers) {
        Set<String> ids = new TreeSet<>();
        List<Map<Arm, String>> idMaps = new ArrayList<>(List.of(idsByAction.getOrDefault("", Map.of())));
        for (Call call : transition.calls()) {
            if (call.kind() == Call.Kind.ACTION) {
                ids.add(Obligation.Kind.ACTION.formatId(call.action()));
                idMaps.add(idsByAction.getOrDefault(call.action(), Map.of()));
            }
        }
        for (EvaluationLog.Marker marker : markers) {
            if (marker.tag() instanceof Arm arm) {
                idMaps.stream()
                        .map(idMap -> idMap.get(arm))
                        .filter(Objects::nonNull)
                        .forEach(ids::add);
            }
        }
        if (!observations.isEmpty()) {
            Frame frame = compiler.newFrame();
            frame.resetToState(transition.state());
            observations.entrySet().stream()
                    .filter(observation -> frame.evaluatePredicate(observation.getValue()))
                    .forEach(observation -> ids.add(observation.getKey()));
        }
        return ids;
    }
}
