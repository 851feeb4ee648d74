package com.example.orders;

import com.example.orders.OrdersSpec.Status;
import dev.quintmbt.junit.Ids;
import dev.quintmbt.junit.Refusal;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.springframework.web.client.HttpClientErrorException;
import org.springframework.web.client.RestClient;

/** Drives the shop over HTTP, as a client would, and moves its clock. */
class OrdersAdapter implements OrdersSpec.Adapter {
    private final Ids<Long, UUID> ids = new Ids<>("order");
    private final RestClient http;
    private final ManualClock clock;

    OrdersAdapter(RestClient http, ManualClock clock) {
        this.http = http;
        this.clock = clock;
    }

    @Override
    public void init(OrdersSpec.State initial) {}

    @Override
    public void place(long id, long amount) {
        Order placed =
                http.post().uri("/orders?amount={amount}", amount).retrieve().body(Order.class);
        ids.bind(id, placed.id());
    }

    @Override
    public void pay(long id) {
        post("/orders/{id}/payment", id);
    }

    @Override
    public void refund(long id) {
        post("/orders/{id}/refund", id);
    }

    @Override
    public void elapse(long minutes) {
        clock.advance(Duration.ofMinutes(minutes));
    }

    @Override
    public void observe(OrdersSpec.Check check) {
        check.orders(orders()).revenue(http.get().uri("/revenue").retrieve().body(Long.class));
    }

    /** The revenue comes from the ledger, which lags behind. */
    @Override
    public Duration settleTime() {
        return Duration.ofSeconds(1);
    }

    @Override
    public Duration stepTimeout() {
        return Duration.ofSeconds(30);
    }

    /** The shop's orders, in the spec's terms. */
    Map<Long, OrdersSpec.Order> orders() {
        Map<Long, OrdersSpec.Order> orders = new HashMap<>();
        for (Order order : http.get().uri("/orders").retrieve().body(Order[].class)) {
            orders.put(
                    ids.spec(order.id()), new OrdersSpec.Order(order.amount(), statusOf(order), order.minutesLeft()));
        }
        return orders;
    }

    /** An order that was never placed gets an id that the shop has not seen. */
    private void post(String path, long id) {
        try {
            http.post().uri(path, ids.code(id, UUID::randomUUID)).retrieve().toBodilessEntity();
        } catch (HttpClientErrorException.NotFound | HttpClientErrorException.Conflict e) {
            throw new Refusal(e);
        }
    }

    private static Status statusOf(Order order) {
        return switch (order.status()) {
            case OPEN -> Status.Open;
            case EXPIRED -> Status.Expired;
            case PAID -> Status.Paid;
            case REFUNDED -> Status.Refunded;
        };
    }
}
