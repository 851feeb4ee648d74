package dev.quintmbt.maven;

import dev.quintmbt.core.store.ReplayDescriptor;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.report.ConsoleSummary;
import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.ExecutionListener;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;

/** Listens for Maven's execution events, since a failed test ends the build before any later goal runs. */
final class BuildFailureListener {
    private BuildFailureListener() {}

    /** Invokes {@code callback} with the name and error message of the first failed goal of {@code project}. */
    static void install(MavenExecutionRequest request, MavenProject project, BiConsumer<String, String> callback) {
        addListener(request, project, Set.of(ExecutionEvent.Type.MojoFailed), event -> {
            Throwable cause = event.getException().getCause();
            callback.accept(
                    event.getMojoExecution().getGoal(), cause == null ? "" : String.valueOf(cause.getMessage()));
        });
    }

    /**
     * Tells the tests to fail with one line each, and logs each distinct failure in full when {@code project} ends. That
     * includes a build that passes, because it ignores failed tests or runs them again.
     */
    static void logTestFailuresLast(MavenSession session, MavenProject project, ProjectLayout layout, Log log) {
        // Surefire and Failsafe pass the user properties on to the tests.
        session.getUserProperties().putIfAbsent(ReplayDescriptor.BRIEF_FAILURES_PROPERTY, "true");
        addListener(
                session.getRequest(),
                project,
                Set.of(ExecutionEvent.Type.ProjectFailed, ExecutionEvent.Type.ProjectSucceeded),
                // Maven prefixes only the first line of a message, so the run in it can be copied.
                _ -> ConsoleSummary.formatFailures(layout).forEach(message -> log.error(message + "\n")));
    }

    private static void addListener(
            MavenExecutionRequest request,
            MavenProject project,
            Set<ExecutionEvent.Type> types,
            Consumer<ExecutionEvent> listener) {
        // The modules of a parallel build share the request.
        synchronized (request) {
            ExecutionListener delegate = request.getExecutionListener();
            request.setExecutionListener((ExecutionListener) Proxy.newProxyInstance(
                    ExecutionListener.class.getClassLoader(),
                    new Class<?>[] {ExecutionListener.class},
                    (proxy, method, arguments) -> {
                        if (arguments != null
                                && arguments[0] instanceof ExecutionEvent event
                                && types.contains(event.getType())
                                && project.equals(event.getProject())) {
                            listener.accept(event);
                        }
                        return delegate == null ? null : method.invoke(delegate, arguments);
                    }));
        }
    }
}
