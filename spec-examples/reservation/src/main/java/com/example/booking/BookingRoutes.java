package com.example.booking;

import static java.util.stream.Collectors.joining;

import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The service's HTTP interface. Bodies are plain text. */
public class BookingRoutes {
    private static final Pattern RESERVATION = Pattern.compile("/reservations/(\\d{1,18})");

    private final Inventory inventory;

    public record Response(int status, String body) {}

    public BookingRoutes(Inventory inventory) {
        this.inventory = inventory;
    }

    public Response answer(String method, String path, String body) {
        Matcher reservation = RESERVATION.matcher(path);
        if (method.equals("DELETE") && reservation.matches()) {
            return new Response(inventory.cancel(Long.parseLong(reservation.group(1))) ? 204 : 404, "");
        }
        return switch (method + " " + path) {
            case "POST /reservations" -> reserve(body);
            case "GET /stock" -> new Response(200, String.valueOf(inventory.stock()));
            case "GET /reservations" ->
                new Response(
                        200,
                        inventory.reservations().entrySet().stream()
                                .map(entry -> entry.getKey() + " " + entry.getValue() + "\n")
                                .collect(joining()));
            default -> new Response(404, "");
        };
    }

    private Response reserve(String user) {
        OptionalLong id = inventory.reserve(user);
        return id.isPresent() ? new Response(201, String.valueOf(id.getAsLong())) : new Response(409, "");
    }
}
