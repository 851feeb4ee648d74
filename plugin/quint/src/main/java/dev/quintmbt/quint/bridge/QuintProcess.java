package dev.quintmbt.quint.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.concurrent.OrderedExecutor;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The child process that runs the bridge. */
final class QuintProcess implements AutoCloseable {
    /** These variables would change the traces, or cause output on the response stream. */
    private static final Set<String> REMOVED_ENVIRONMENT_VARIABLES = Set.of(
            "QUINT_RETRY_NONDET_SMALLER_THAN",
            "NODE_OPTIONS",
            "JAVA_TOOL_OPTIONS",
            "JDK_JAVA_OPTIONS",
            "_JAVA_OPTIONS");

    private final Process process;
    private final BufferedReader responses;
    private final BufferedWriter requests;
    private final Future<String> standardError;
    private final boolean embedded;

    QuintProcess(Launcher launcher, @Nullable String node) {
        embedded = node == null;
        ProcessBuilder builder = new ProcessBuilder(launcher.buildCommand(node))
                .directory(launcher.cacheDirectory().toFile());
        builder.environment().keySet().removeAll(REMOVED_ENVIRONMENT_VARIABLES);
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new SpecException(
                    embedded
                            ? "Quint's process did not start: " + e.getMessage()
                            : "The setting node is " + node
                                    + ", which cannot be run. Give the path of a Node 26 or later.",
                    e);
        }
        responses = process.inputReader(UTF_8);
        requests = process.outputWriter(UTF_8);
        standardError = OrderedExecutor.spawn(
                "quint-errors", () -> new String(process.getErrorStream().readAllBytes(), UTF_8));
    }

    /** Writes {@code request} as one line, and blocks until the response line arrives. */
    String sendRequest(String request) {
        try {
            requests.write(request + "\n");
            requests.flush();
            // A wrapper script around Node may print lines of its own.
            for (String line = responses.readLine(); line != null; line = responses.readLine()) {
                if (line.startsWith("{\"")) {
                    return line;
                }
            }
        } catch (IOException _) {
            // The process has exited, which is reported below.
        }
        close();
        throw createExitException();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    private SpecException createExitException() {
        String output = OrderedExecutor.await(standardError).strip();
        if (output.contains("out of memory") || output.contains("OUT_OF_MEMORY") || output.contains("OutOfMemory")) {
            return new SpecException(
                    "Quint ran out of memory. Look for a very large set in the spec, or set backend to jvm.");
        }
        String hint = embedded && output.contains("Javet")
                ? "\nThe embedded Node does not run on this host. " + NativeJar.FALLBACK_HINT
                : "";
        return new SpecException("Quint's process ended unexpectedly, with exit code " + process.exitValue() + "."
                + (output.isEmpty()
                        ? " It may have been killed, or run out of memory."
                        : "\n" + Strings.abbreviate(output, 1500))
                + hint);
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        // Destroying through the handle leaves the streams open, so the remaining stderr can still be read.
        process.toHandle().destroyForcibly();
        awaitExit();
    }

    /** Avoids {@code onExit}, which needs a free thread of the common pool. On two cores, that pool has one thread. */
    private void awaitExit() {
        boolean interrupted = false;
        while (process.isAlive()) {
            try {
                process.waitFor();
            } catch (InterruptedException _) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
