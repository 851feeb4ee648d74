package com.example.booking;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.stream.Collectors;

/** Drives the service over HTTP, as a client would. */
public class ReservationAdapter implements ReservationSpec.Adapter {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private BookingServer server;

    @Override
    public void init(ReservationSpec.State initial) throws IOException {
        server = new BookingServer(Variants.routes(initial.stock()));
    }

    @Override
    public long reserve(String user) throws Exception {
        return send("POST", "/reservations", user).statusCode();
    }

    @Override
    public long cancel(long id) throws Exception {
        return send("DELETE", "/reservations/" + id, "").statusCode();
    }

    @Override
    public void observe(ReservationSpec.Check check) throws Exception {
        Map<Long, String> reservations = send("GET", "/reservations", "")
                .body()
                .lines()
                .map(line -> line.split(" ", 2))
                .collect(Collectors.toMap(words -> Long.valueOf(words[0]), words -> words[1]));
        check.stock(Long.parseLong(send("GET", "/stock", "").body())).reservations(reservations);
    }

    @Override
    public void close() {
        server.close();
    }

    private HttpResponse<String> send(String method, String path, String body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(server.uri().resolve(path))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build();
        return CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
    }
}
