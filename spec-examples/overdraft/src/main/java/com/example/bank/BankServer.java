package com.example.bank;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.sql.SQLException;
import java.util.NoSuchElementException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the accounts on a free loopback port. Bodies are plain text. */
public final class BankServer implements AutoCloseable {
    private static final Pattern TRANSACTION_PATH = Pattern.compile("/accounts/(\\w+)/(deposits|withdrawals)");
    private static final Pattern AMOUNT = Pattern.compile("[1-9]\\d{0,8}");

    private final ExecutorService executor = Executors.newCachedThreadPool();
    private final Accounts accounts;
    private final HttpServer server;

    private record Response(int status, String body) {}

    public BankServer(Accounts accounts) throws IOException {
        this.accounts = accounts;
        // Without TCP_NODELAY, each small response waits about 40 ms for a delayed acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0, "/", this::handleExchange);
        // The default executor handles one request at a time.
        server.setExecutor(executor);
        server.start();
    }

    public URI getUri() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    @Override
    public void close() {
        server.stop(0);
        executor.close();
    }

    private void handleExchange(HttpExchange exchange) throws IOException {
        try (exchange) {
            Response response;
            try {
                response = routeRequest(
                        exchange.getRequestMethod(),
                        exchange.getRequestURI().getPath(),
                        new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            } catch (NoSuchElementException e) {
                response = new Response(404, e.getMessage());
            } catch (SQLException e) {
                response = new Response(500, "Database error, SQLSTATE " + e.getSQLState());
            }
            byte[] body = response.body().getBytes(UTF_8);
            exchange.sendResponseHeaders(response.status(), body.length == 0 ? -1 : body.length);
            if (body.length > 0) {
                exchange.getResponseBody().write(body);
            }
        }
    }

    private Response routeRequest(String method, String path, String body) throws SQLException {
        if (method.equals("GET") && path.equals("/accounts")) {
            return new Response(
                    200,
                    accounts.listBalances().entrySet().stream()
                            .map(entry -> entry.getKey() + " " + entry.getValue() + "\n")
                            .collect(joining()));
        }
        Matcher transaction = TRANSACTION_PATH.matcher(path);
        if (!method.equals("POST") || !transaction.matches()) {
            return new Response(404, "No route for " + method + " " + path);
        }
        if (!AMOUNT.matcher(body).matches()) {
            return new Response(400, "The body must be an amount from 1 to 999999999");
        }
        String account = transaction.group(1);
        long amount = Long.parseLong(body);
        if (transaction.group(2).equals("deposits")) {
            accounts.deposit(account, amount);
            return new Response(204, "");
        }
        return new Response(accounts.withdraw(account, amount) ? 204 : 409, "");
    }
}
