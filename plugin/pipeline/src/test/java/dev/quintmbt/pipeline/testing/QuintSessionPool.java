package dev.quintmbt.pipeline.testing;

import dev.quintmbt.quint.bridge.QuintSession;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** Keeps Quint processes between goals, since starting one takes longer than most tests' specs do. */
public final class QuintSessionPool {
    private static final Queue<QuintSession> IDLE_SESSIONS = new ConcurrentLinkedQueue<>();

    private QuintSessionPool() {}

    static <T> T callWithSession(Path root, Function<QuintSession, T> task) {
        QuintSession quint = Objects.requireNonNullElseGet(IDLE_SESSIONS.poll(), () -> Specs.openSession(root));
        quint.switchProject(root);
        try {
            return task.apply(quint);
        } finally {
            IDLE_SESSIONS.add(quint);
        }
    }

    public static void stopProcesses() {
        IDLE_SESSIONS.forEach(QuintSession::close);
    }
}
