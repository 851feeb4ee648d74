package dev.quintmbt.pipeline.report;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.conformance.StepTypeChecker;
import dev.quintmbt.core.conformance.TransitionMatcher;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.obligation.ObligationIndex;
import dev.quintmbt.core.obligation.ObligationMatcher;
import dev.quintmbt.core.store.ModelSerializer;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** A spec's serialized model, loaded on first use, which gives the report what a stored trace lacks. */
final class StoredModel {
    private final Path directory;
    private @Nullable TransitionReplayer replayer;

    /** @param directory the spec's output directory */
    StoredModel(Path directory) {
        this.directory = directory;
    }

    /** Restores the types that ITF erases: it writes a variant as a record with the fields tag and value. */
    Trace applyTypes(Trace trace) {
        return evaluate(() -> {
                    StepTypeChecker typeChecker = createTypeChecker();
                    return new Trace(
                            trace.meta(),
                            trace.steps().stream()
                                    .map(step -> applyTypes(typeChecker, step))
                                    .toList());
                })
                .orElse(trace);
    }

    private static Step applyTypes(StepTypeChecker typeChecker, Step step) {
        Map<String, Value> state = new TreeMap<>(step.state());
        state.putAll(typeChecker.createCallPattern(step).state());
        return new Step(
                step.calls().stream()
                        .map(call -> typeChecker.coerceCall(call, false))
                        .toList(),
                step.choices(),
                state);
    }

    /** Returns the ids of the obligations that {@code step} certainly exercises after {@code previous}. */
    Set<String> findExercised(Step previous, Step step) {
        return evaluate(() -> matchObligations(previous, step)).orElse(Set.of());
    }

    private Set<String> matchObligations(Step previous, Step step) throws IOException {
        Optional<ObligationIndex> index = Json.read(directory.resolve(ObligationIndex.FILE), ObligationIndex.class);
        TransitionReplayer modelReplayer = getReplayer();
        // Where the code makes choices, it may have been in another state than the trace.
        if (index.isEmpty() || modelReplayer.getLabeler().hasInternalChoices()) {
            return Set.of();
        }
        ObligationMatcher matcher = new ObligationMatcher(
                modelReplayer.getModel(),
                modelReplayer.getLabeler(),
                new ObligationIndex(index.get().arms(), List.of()));
        Value[] source = modelReplayer.getConverter().toState(previous.state());
        // A scenario may pass an argument that the step never picks.
        return new TransitionMatcher(modelReplayer, true)
                .findTransitions(source, createTypeChecker().createCallPattern(step), _ -> true).transitions().stream()
                        .map(transition -> matcher.findExercised(source, transition))
                        .reduce((common, ids) -> {
                            common.retainAll(ids);
                            return common;
                        })
                        .orElse(Set.of());
    }

    private StepTypeChecker createTypeChecker() throws IOException {
        return new StepTypeChecker(
                getReplayer().getModel(), getReplayer().getLabeler().getSignature());
    }

    private TransitionReplayer getReplayer() throws IOException {
        if (replayer == null) {
            replayer = new TransitionReplayer(
                    ModelSerializer.read(Files.readAllBytes(directory.resolve(ModelSerializer.FILE))));
        }
        return replayer;
    }

    private interface Query<T> {
        T run() throws IOException;
    }

    /** Runs {@code query} on a thread with a large stack, since the engine recurses to the depth of the terms. */
    private static <T> Optional<T> evaluate(Query<T> query) {
        return OrderedExecutor.await(OrderedExecutor.spawn("quint-report", () -> {
            try {
                return Optional.of(query.run());
            } catch (IOException | JacksonException | SpecException | EvaluationException _) {
                // A missing or stale model must not prevent the report from being written.
                return Optional.<T>empty();
            }
        }));
    }
}
