package dev.quintmbt.pipeline.report;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.io.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** One tab of a headless Chromium process, controlled through the DevTools protocol on the loopback interface. */
final class HeadlessBrowser implements AutoCloseable {
    private static final long TIMEOUT_SECONDS = 120;
    private static final String ENDPOINT_PREFIX = "DevTools listening on ";

    private final Process process;
    private final HttpClient client =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    private final WebSocket socket;
    private final Map<Integer, CompletableFuture<JsonNode>> responses = new ConcurrentHashMap<>();
    private final Map<String, String> session = new HashMap<>();
    private volatile CompletableFuture<JsonNode> loadEvent = new CompletableFuture<>();

    HeadlessBrowser(Path profileDirectory) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + profileDirectory,
                "--remote-debugging-port=0"));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        command.add("about:blank");
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        socket = await(client.newWebSocketBuilder().buildAsync(readEndpoint(), new MessageListener()));
        String target = send("Target.createTarget", Map.of("url", "about:blank"))
                .get("targetId")
                .asString();
        send(
                "Browser.grantPermissions",
                Map.of("permissions", List.of("clipboardReadWrite", "clipboardSanitizedWrite")));
        session.put(
                "sessionId",
                send("Target.attachToTarget", Map.of("targetId", target, "flatten", true))
                        .get("sessionId")
                        .asString());
        send("Page.enable", Map.of());
        send("Emulation.setFocusEmulationEnabled", Map.of("enabled", true));
    }

    /** Keeps reading after the endpoint, since a full pipe would block the browser. */
    private URI readEndpoint() {
        CompletableFuture<URI> endpoint = new CompletableFuture<>();
        Thread.startVirtualThread(() -> {
            StringBuilder output = new StringBuilder();
            process.inputReader().lines().forEach(line -> {
                output.append(line).append('\n');
                if (line.startsWith(ENDPOINT_PREFIX)) {
                    endpoint.complete(URI.create(line.substring(ENDPOINT_PREFIX.length())));
                }
            });
            endpoint.completeExceptionally(new IllegalStateException("Chromium exited:\n" + output));
        });
        return await(endpoint);
    }

    void setWindowSize(int width, int height) {
        send(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Loads {@code url} as a new document, even if only its fragment differs from the current one. */
    void load(String url) {
        for (String each : List.of("about:blank", url)) {
            loadEvent = new CompletableFuture<>();
            send("Page.navigate", Map.of("url", each));
            await(loadEvent);
        }
    }

    /** Evaluates the JavaScript {@code expression}, and awaits its value if that is a promise. */
    JsonNode evaluate(String expression) {
        JsonNode result = send(
                "Runtime.evaluate",
                Map.of("expression", expression, "awaitPromise", true, "returnByValue", true, "userGesture", true));
        assertThat(result.get("exceptionDetails")).as(expression).isNull();
        return result.path("result").path("value");
    }

    /** Runs the JavaScript {@code statement}, and waits until the page has handled the navigation that it starts. */
    void navigate(String statement) {
        evaluate("new Promise(resolve => { addEventListener('hashchange', resolve, {once: true}); " + statement
                + " }).then(() => true)");
    }

    /** Returns the rendered text of each element that matches the CSS {@code selector}, on one line. */
    List<String> listTexts(String selector) {
        return evaluate("[...document.querySelectorAll(" + Json.toJsonString(selector)
                        + ")].map(element => element.innerText ?? element.textContent)")
                .valueStream()
                .map(text -> text.asString().strip().replaceAll("\\s+", " "))
                .toList();
    }

    private JsonNode send(String method, Map<String, Object> parameters) {
        int id = responses.size();
        CompletableFuture<JsonNode> response = new CompletableFuture<>();
        responses.put(id, response);
        Map<String, Object> request = new HashMap<>(session);
        request.putAll(Map.of("id", id, "method", method, "params", parameters));
        await(socket.sendText(Json.toJsonString(request), true));
        assertThat(await(response).get("error")).as(method).isNull();
        return await(response).get("result");
    }

    private static <T> T await(CompletableFuture<T> future) {
        return future.orTimeout(TIMEOUT_SECONDS, SECONDS).join();
    }

    @Override
    public void close() {
        session.clear();
        await(socket.sendText(Json.toJsonString(Map.of("id", -1, "method", "Browser.close")), true));
        await(process.onExit());
        client.shutdownNow();
    }

    private final class MessageListener implements WebSocket.Listener {
        private final StringBuilder text = new StringBuilder();

        @Override
        public CompletionStage<?> onText(WebSocket webSocket, CharSequence data, boolean isLast) {
            text.append(data);
            if (isLast) {
                JsonNode message = Json.parseTree(text.toString());
                text.setLength(0);
                if (message.path("method").asString("").equals("Page.loadEventFired")) {
                    loadEvent.complete(message);
                }
                Optional.ofNullable(responses.get(message.path("id").asInt(-1)))
                        .ifPresent(response -> response.complete(message));
            }
            webSocket.request(1);
            return null;
        }
    }
}
