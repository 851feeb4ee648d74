package dev.quintmbt.quint.bridge;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.source.SourceFiles;
import dev.quintmbt.core.trace.TraceFormatter;
import dev.quintmbt.quint.ir.IrReader;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.databind.JsonNode;

/** A client of the Quint child process, which starts lazily and holds one loaded spec at a time. */
public final class QuintSession implements AutoCloseable {
    private static final int MAX_REPORTED_ERRORS = 10;

    private final Launcher launcher;
    private Path root;
    private volatile @Nullable QuintProcess process;
    private @Nullable String node;
    private @Nullable LoadedSpec loadedSpec;

    /** @param root the directory that spec paths are relative to */
    public QuintSession(Launcher launcher, Path root) {
        this.launcher = launcher;
        this.root = root;
    }

    /** Keeps the process for another project at {@code newRoot}, and discards the loaded spec. */
    public void switchProject(Path newRoot) {
        root = newRoot;
        loadedSpec = null;
    }

    /** Starts the process unless it is running on {@code nodeExecutable}. Does not wait until it is ready. */
    public void start(@Nullable String nodeExecutable) {
        QuintProcess currentProcess = process;
        if (currentProcess == null || !currentProcess.isAlive() || !Objects.equals(node, nodeExecutable)) {
            close();
            loadedSpec = null;
            node = nodeExecutable;
            process = new QuintProcess(launcher, nodeExecutable);
        }
    }

    /**
     * Parses and typechecks {@code file}, unless it is the currently loaded file.
     *
     * @param nodeExecutable an installed Node, or null for the embedded one
     * @throws SpecException with each syntax or type error
     */
    public LoadedSpec load(String file, @Nullable String nodeExecutable) {
        start(nodeExecutable);
        if (loadedSpec != null && loadedSpec.file().equals(file)) {
            return loadedSpec;
        }
        loadedSpec = null;
        // Loading Jackson's mapper takes as long as Quint does for a small spec, so the request must not wait for it.
        Future<?> _ =
                OrderedExecutor.spawn("quint-json", () -> Json.parseTree(Json.toJsonString(Map.of("op", List.of(0)))));
        String json = requireNonNull(process)
                .sendRequest("{\"op\":\"load\",\"root\":"
                        + quote(root.toAbsolutePath().toString()) + ",\"file\":" + quote(file) + "}");
        JsonNode response = parseResponse(json);
        if (response.hasNonNull("problems")) {
            throw new SpecException(formatErrors(response));
        }
        Map<String, String> hashes = new TreeMap<>();
        response.path("sources")
                .forEach(source -> hashes.put(
                        source.path("path").asString(""), source.path("sha256").asString("")));
        loadedSpec = new LoadedSpec(file, IrReader.read(response), hashes);
        return loadedSpec;
    }

    public JsonNode sendRequest(Map<String, Object> request) {
        return parseResponse(requireNonNull(process).sendRequest(Json.toJsonString(request)));
    }

    private static String quote(String text) {
        StringBuilder json = new StringBuilder("\"");
        JsonStringEncoder.getInstance().quoteAsString(text, json);
        return json.append('"').toString();
    }

    private JsonNode parseResponse(String line) {
        try {
            JsonNode response = Json.parseTree(line);
            if (response.hasNonNull("crash")) {
                String crash = response.path("crash").asString("");
                throw new SpecException(
                        crash.contains("call stack")
                                ? "The spec nests expressions too deeply for Quint. Split them into definitions."
                                : "Quint failed: " + crash);
            }
            return response;
        } catch (StreamConstraintsException e) {
            throw new SpecException("The spec exceeds a limit on size or nesting: " + e.getOriginalMessage(), e);
        } catch (JacksonException e) {
            throw new SpecException(
                    (node == null ? "Quint" : "The setting node is " + node + ", which")
                            + " returned a response that is not JSON: " + Strings.abbreviate(line, 200),
                    e);
        }
    }

    private static String formatErrors(JsonNode response) {
        SourceFiles sources = IrReader.readSources(response);
        Set<String> errors = new LinkedHashSet<>();
        response.path("problems").forEach(error -> errors.add(formatError(sources, error)));
        return String.join("\n", TraceFormatter.truncateLines(List.copyOf(errors), MAX_REPORTED_ERRORS));
    }

    public static String formatError(SourceFiles sources, JsonNode error) {
        // A type error ends with the whole expression that was being checked, which the source line shows better.
        String message = error.path("message")
                .asString("")
                .replaceAll("(?s)\n(Trying to infer|Generating constraints|Inferring effect).*", "");

        return sources.formatDiagnostic(
                IrReader.readLocation(error.path("at")),
                Strings.abbreviate(message.strip(), 1500).replace("\n", "\n  "));
    }

    /** Terminates the child process. May be called from any thread. */
    @Override
    public void close() {
        QuintProcess currentProcess = process;
        if (currentProcess != null) {
            currentProcess.close();
        }
    }
}
