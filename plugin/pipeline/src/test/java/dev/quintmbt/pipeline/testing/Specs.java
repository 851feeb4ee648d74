package dev.quintmbt.pipeline.testing;

import dev.quintmbt.core.model.Model;
import dev.quintmbt.quint.bridge.QuintSession;
import dev.quintmbt.quint.link.LinkedSpec;
import dev.quintmbt.quint.link.ModelOptions;
import java.nio.file.Path;

/** Loads specs for tests that use the engine directly. */
public final class Specs {
    private Specs() {}

    public static QuintSession openSession(Path root) {
        return new QuintSession(TestProject.createLauncher(), root);
    }

    public static Model linkModel(Path file, ModelOptions options) {
        return QuintSessionPool.callWithSession(
                file.toAbsolutePath().getParent(),
                quint -> LinkedSpec.link(
                                quint.load(file.getFileName().toString(), null).program(), options)
                        .model());
    }
}
