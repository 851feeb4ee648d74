package com.example.bank;

import static java.util.stream.Collectors.toMap;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.example.bank.BankSpec.Decision;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.SQLException;

/** Drives the service over HTTP. Several threads call one adapter, so it keeps no state of a call in a field. */
public class BankAdapter implements BankSpec.Adapter {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    // Each run of a scenario has a new adapter, so all adapters share these until the JVM exits.
    private static TestDatabase database;
    private static BankServer server;

    @Override
    public void init(BankSpec.State initial) throws IOException, SQLException {
        if (server == null) {
            database = new TestDatabase();
            server = new BankServer(Variants.createAccounts(database.getDataSource()));
        }
        database.resetAccounts(initial.balances());
    }

    @Override
    public void deposit(String account, long amount) throws Exception {
        HttpResponse<String> response =
                sendRequest("POST", "/accounts/" + account + "/deposits", String.valueOf(amount));
        assertEquals(204, response.statusCode(), response.body());
    }

    @Override
    public Decision withdraw(String account, long amount) throws Exception {
        HttpResponse<String> response =
                sendRequest("POST", "/accounts/" + account + "/withdrawals", String.valueOf(amount));
        return switch (response.statusCode()) {
            case 204 -> Decision.Approved;
            case 409 -> Decision.Declined;
            default -> throw new AssertionError("Unexpected status " + response.statusCode() + ": " + response.body());
        };
    }

    @Override
    public void observe(BankSpec.Check check) throws Exception {
        HttpResponse<String> response = sendRequest("GET", "/accounts", "");
        assertEquals(200, response.statusCode(), response.body());
        check.balances(response.body()
                .lines()
                .map(line -> line.split(" ", 2))
                .collect(toMap(fields -> fields[0], fields -> Long.valueOf(fields[1]))));
    }

    private static HttpResponse<String> sendRequest(String method, String path, String body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(server.getUri().resolve(path))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build();
        return CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
    }
}
