package dev.quintmbt.core;

import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.store.ModelSerializer;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Reads the models that {@code StoredModelsTest} links from the specs beside them, so that no test here needs Quint. */
public final class StoredModels {
    private StoredModels() {}

    public static Model read(String name) {
        try (InputStream json = StoredModels.class.getResourceAsStream("/models/" + name + ".json")) {
            return ModelSerializer.read(json.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static TransitionReplayer createReplayer(String name) {
        return new TransitionReplayer(read(name));
    }

    /** Returns the calls after the initial transition, as a failure message prints them. */
    public static List<String> formatCalls(List<Transition> path) {
        return path.stream()
                .skip(1)
                .flatMap(transition -> transition.calls().stream())
                .map(Call::toString)
                .toList();
    }

    public static int getInt(Model model, Value[] state, String variable) {
        return ((IntValue) model.toValuesByName(state).get(variable))
                .toBigInteger()
                .intValueExact();
    }
}
